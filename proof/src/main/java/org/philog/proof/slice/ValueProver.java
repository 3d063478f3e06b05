package org.philog.proof.slice;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Call;
import org.philog.ir.Constant;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.Value;
import org.philog.ir.text.IrReader;
import org.philog.proof.Prover;
import org.philog.proof.Verdict;

/**
 * Proves that one value may take another's place. It tries slices of a growing {@link Reach}, and
 * keeps each verdict under the slice's text, so a rule that fires often is proved a few times. It
 * serves one module, on one thread.
 */
public final class ValueProver implements AutoCloseable {
  /** The time for a wider slice. Each edit may need its own, and has a counterexample already. */
  private static final Duration IN_CONTEXT = Duration.ofSeconds(3);

  private static final int MOST_KEPT = 100_000;

  /** Verdicts by slice, for all modules and threads of this process. */
  private static final Map<String, Verdict> DECIDED = new ConcurrentHashMap<>();

  private final Prover prover = new Prover(Prover.USUAL_LIMIT);
  private final Spelling spelling = new Spelling();

  /** What was not decided. A later module tries again, since the solver may have been at fault. */
  private final Map<String, Verdict> undecided = new HashMap<>();

  private int proofs;

  /**
   * Whether {@code replacement} refines the reachable {@code original}. Its instructions that are
   * in no block would go where the original is, or after the phis; its other values must dominate
   * there.
   */
  public Verdict prove(Instruction original, Value replacement, Premises premises) {
    Instruction unknown = firstUnmodelled(replacement, new HashSet<>());
    if (unknown != null) {
      return Verdict.unknown(describe(unknown) + " is not modelled");
    }
    for (Claim claim : Claim.of(original, replacement, premises)) {
      Verdict verdict = prove(claim, premises);
      if (!verdict.equals(Verdict.CORRECT)) {
        return replacement instanceof Constant && replacement == premises.constant(original)
            ? Verdict.CORRECT
            : verdict;
      }
    }
    return Verdict.CORRECT;
  }

  private Verdict prove(Claim claim, Premises premises) {
    Verdict last = Verdict.CORRECT;
    for (Reach reach : Reach.values()) {
      Slice slice = new Slice(claim, reach, premises, spelling);
      Verdict verdict =
          decide(slice.text(), reach == Reach.PATTERN ? Prover.USUAL_LIMIT : IN_CONTEXT);
      if (verdict.kind() == Verdict.Kind.WRONG) {
        last =
            slice.explainsOriginal()
                ? new Verdict(Verdict.Kind.WRONG, slice.inOwnNames(verdict.detail()))
                : Verdict.unknown(
                    "too little is known of what " + describe(claim.place()) + " gives");
      } else if (verdict.kind() == Verdict.Kind.CORRECT || reach == Reach.PATTERN) {
        return verdict;
      } else {
        // A wider slice is no easier.
        return Verdict.unknown(verdict.detail() + "; out of its context, " + last.detail());
      }
    }
    return last;
  }

  private Verdict decide(String slice, Duration limit) {
    Verdict verdict = DECIDED.getOrDefault(slice, undecided.get(slice));
    if (verdict == null) {
      List<Function> pair = IrReader.parse(slice).definitions();
      verdict = prover.prove(pair.get(0), pair.get(1), limit);
      if (DECIDED.size() >= MOST_KEPT) {
        DECIDED.clear();
      }
      (verdict.kind() == Verdict.Kind.UNKNOWN ? undecided : DECIDED).put(slice, verdict);
      proofs++;
    }
    return verdict;
  }

  private static @Nullable Instruction firstUnmodelled(Value value, Set<Value> seen) {
    if (!(value instanceof Instruction instruction) || instruction.isPlaced() || !seen.add(value)) {
      return null;
    }
    Instruction found = Selection.isModelled(instruction) ? null : instruction;
    for (Value operand : instruction.operands()) {
      found = found != null ? found : firstUnmodelled(operand, seen);
    }
    return found;
  }

  private static String describe(Instruction instruction) {
    return instruction instanceof Call call
        ? "a call of " + call.callee().reference()
        : "this " + instruction.opcode().keyword();
  }

  /** How many slices had no verdict yet. */
  public int proofs() {
    return proofs;
  }

  @Override
  public void close() {
    prover.close();
  }
}
