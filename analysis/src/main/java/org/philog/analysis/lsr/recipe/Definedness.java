package org.philog.analysis.lsr.recipe;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.philog.analysis.scev.flow.Flow;
import org.philog.analysis.scev.flow.Site;
import org.philog.ir.Alloca;
import org.philog.ir.Argument;
import org.philog.ir.Branch;
import org.philog.ir.Call;
import org.philog.ir.Constant;
import org.philog.ir.Instruction;
import org.philog.ir.MemoryAccess;
import org.philog.ir.Opcode;
import org.philog.ir.Phi;
import org.philog.ir.Switch;
import org.philog.ir.Value;

/** Finds values that are neither poison nor undef by the end of one block. */
public final class Definedness {
  private static final int MAX_FOLLOWED = 24;

  private final Flow flow;
  private final Site place;
  private final Map<Value, Boolean> known = new HashMap<>();

  public Definedness(Flow flow, Site place) {
    this.flow = flow;
    this.place = place;
  }

  /** False means "not proved". */
  public boolean holds(Value value) {
    Boolean defined = known.get(value);
    if (defined == null) {
      defined = holdsAt(value, place) || (value instanceof Phi phi && holdsOnEachEdge(phi));
      known.put(value, defined);
    }
    return defined;
  }

  private boolean holdsOnEachEdge(Phi phi) {
    for (int i = 0; i < phi.incomingCount(); i++) {
      Site from = flow.site(phi.incomingBlock(i));
      if (from != null && !holdsAt(phi.incomingValue(i), from)) {
        return false;
      }
    }
    return true;
  }

  private boolean holdsAt(Value value, Site site) {
    if (value instanceof Constant) {
      return !value.isUndefOrPoison();
    }
    return isPromised(value) || wouldHaveBeenFatal(value, site);
  }

  private static boolean isPromised(Value value) {
    if (value instanceof Argument argument) {
      return argument.attributes().has("noundef");
    }
    if (value instanceof Call call) {
      return call.resultAttributes().has("noundef");
    }
    return value instanceof Instruction instruction
        && (instruction instanceof Alloca
            || instruction.opcode() == Opcode.FREEZE
            || instruction.metadata("noundef") != null);
  }

  /** Whether every path to the end of the site branches on the value or reads memory by it. */
  private boolean wouldHaveBeenFatal(Value value, Site site) {
    List<Value> tainted = new ArrayList<>(List.of(value));
    for (int i = 0; i < tainted.size() && i < MAX_FOLLOWED; i++) {
      Value source = tainted.get(i);
      for (Instruction user : source.users()) {
        Site home = flow.home(user);
        if (home == null || !home.dominates(site)) {
          continue;
        }
        if (user instanceof Branch
            || user instanceof Switch
            || (user instanceof MemoryAccess access && access.pointer().equals(source))) {
          return true;
        }
        if (passesPoisonOn(user, source)) {
          tainted.add(user);
        }
      }
    }
    return false;
  }

  private static boolean passesPoisonOn(Instruction user, Value source) {
    Opcode opcode = user.opcode();
    return opcode.isIntegerBinary()
        || opcode.isCast()
        || opcode == Opcode.ICMP
        || opcode == Opcode.GETELEMENTPTR
        || (opcode == Opcode.SELECT && user.operand(0).equals(source));
  }
}
