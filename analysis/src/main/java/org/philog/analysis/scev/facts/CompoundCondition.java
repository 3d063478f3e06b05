package org.philog.analysis.scev.facts;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.flow.Flow;
import org.philog.analysis.scev.flow.Site;
import org.philog.ir.Binary;
import org.philog.ir.Branch;
import org.philog.ir.IntConstant;
import org.philog.ir.Opcode;
import org.philog.ir.Phi;
import org.philog.ir.Select;
import org.philog.ir.Value;

/**
 * A condition made of others: it equals {@code outcome} just when each part has its own.
 *
 * @param lazy a part may be poison, or not computed, where an earlier one decides
 */
public record CompoundCondition(List<Part> parts, boolean outcome, boolean lazy) {
  private static final int MAX_PHI_INPUTS = 8;

  public record Part(Value condition, boolean outcome) {}

  /** Reads an "and", an "or" or a "not", written with bits, with a select or with branches. */
  public static @Nullable CompoundCondition of(Flow flow, Value condition) {
    if (condition instanceof Binary binary) {
      if (binary.opcode() == Opcode.XOR && binary.right() instanceof IntConstant flips) {
        return new CompoundCondition(List.of(new Part(binary.left(), flips.isZero())), true, false);
      }
      boolean isAnd = binary.opcode() == Opcode.AND;
      return isAnd || binary.opcode() == Opcode.OR
          ? new CompoundCondition(
              List.of(new Part(binary.left(), isAnd), new Part(binary.right(), isAnd)),
              isAnd,
              false)
          : null;
    }
    if (condition instanceof Select select) {
      if (select.ifFalse() instanceof IntConstant otherwise) {
        return choice(select.condition(), true, select.ifTrue(), otherwise.isZero());
      }
      return select.ifTrue() instanceof IntConstant otherwise
          ? choice(select.condition(), false, select.ifFalse(), otherwise.isZero())
          : null;
    }
    return condition instanceof Phi phi ? ofShortCircuit(flow, phi) : null;
  }

  private static CompoundCondition choice(Value test, boolean side, Value chosen, boolean outcome) {
    return new CompoundCondition(
        List.of(new Part(test, side), new Part(chosen, outcome)), outcome, true);
  }

  /** A chain of branches, each of which may skip to the phi with the same constant. */
  private static @Nullable CompoundCondition ofShortCircuit(Flow flow, Phi phi) {
    int last = 0;
    while (last < phi.incomingCount() && phi.incomingValue(last) instanceof IntConstant) {
      last++;
    }
    int count = phi.incomingCount();
    if (last == count
        || count < 2
        || count > MAX_PHI_INPUTS
        || !(phi.incomingValue(last == 0 ? 1 : 0) instanceof IntConstant skipped)) {
      return null;
    }
    Site site = flow.site(phi.incomingBlock(last));
    List<Part> parts =
        new ArrayList<>(List.of(new Part(phi.incomingValue(last), skipped.isZero())));
    if (site == null || site.block().successors().size() != 1) {
      return null;
    }
    while (parts.size() < count) {
      Site before = site.dominator();
      if (before == null
          || site.block().equals(phi.block())
          || !(site.decider() instanceof Branch branch)
          || !branch.successors().contains(phi.block())
          || !phi.valueFrom(branch.block()).equals(skipped)) {
        return null;
      }
      parts.add(0, new Part(branch.condition(), branch.ifTrue().equals(site.block())));
      site = before;
    }
    Site join = flow.home(phi);
    return join != null && site.equals(join.dominator())
        ? new CompoundCondition(parts, skipped.isZero(), true)
        : null;
  }
}
