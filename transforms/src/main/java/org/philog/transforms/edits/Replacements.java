package org.philog.transforms.edits;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.philog.ir.AggregateAccess;
import org.philog.ir.Block;
import org.philog.ir.Compare;
import org.philog.ir.Constant;
import org.philog.ir.Effects;
import org.philog.ir.Flag;
import org.philog.ir.GetElementPtr;
import org.philog.ir.Instruction;
import org.philog.ir.Phi;
import org.philog.ir.Type;
import org.philog.ir.Use;
import org.philog.ir.Value;
import org.philog.ir.edit.Promises;
import org.philog.ir.edit.Substitution;
import org.philog.proof.Verdict;
import org.philog.proof.slice.ValueProver;
import org.philog.transforms.terms.Code;

/**
 * {@code replace}. Of the terms for one instruction, the first that is valid and proved wins.
 *
 * <p>Each is proved against the module as the round found it. They still hold together, since every
 * new value refines an old one, and an operation on refined values is refined.
 */
final class Replacements implements Editor, AutoCloseable {
  /** After so many proofs of a rule have run out of time, its other edits are not tried. */
  private static final int MOST_TIME_OUTS = 6;

  private static final String FIXED_USE = "LLVM demands that one of its uses stays as it is";

  private final Lineage lineage;
  private final Map<String, Integer> timeOuts = new HashMap<>();
  private @Nullable ValueProver prover;

  Replacements(Lineage lineage) {
    this.lineage = lineage;
  }

  @Override
  public void judge(List<Edit> edits, Round round) {
    Map<Instruction, Edit> winners = new HashMap<>();
    LibraryPremises premises = round.isTrusted ? null : new LibraryPremises(round);
    for (Edit edit : edits) {
      Instruction original = edit.instruction();
      Edit winner = winners.get(original);
      if (!round.isReachable(original)
          || (original.hasResult() && !original.hasUses() && !Effects.isRemovable(original))) {
        edit.drop();
      } else if (winner != null) {
        edit.yieldTo(winner);
      } else if (round.readTerm(edit) && isValid(edit, round)) {
        if (isUnchanged(original, edit.code())) {
          edit.drop();
        } else if (premises == null || edit.survives(doubt(edit, premises, round))) {
          winners.put(original, edit);
        }
      }
    }
  }

  private static boolean isValid(Edit edit, Round round) {
    Instruction original = edit.instruction();
    Code code = edit.code();
    Type type = code.result().type();
    if (type != original.type() || type.isVoid()) {
      edit.refuse(
          "the term is ill-typed: it gives " + type + ", and the instruction " + original.type());
    } else if (original.isTerminator() && !code.instructions().isEmpty()) {
      edit.refuse("no code can follow a terminator");
    } else if (!Substitution.mayReplace(original, code.result()) || feedsPad(original)) {
      edit.refuse(FIXED_USE);
    }
    Instruction next = original.next();
    return edit.isOpen()
        && round.findPlace(edit, next == null || original instanceof Phi ? original : next)
        && edit.survives(code.faultBefore(edit.place(), round.dominators(original)));
  }

  /** New code would come after such a use. */
  private static boolean feedsPad(Instruction original) {
    return original instanceof Phi
        && original.block().isExceptionPad()
        && original.block().firstNonPhi().operands().contains(original);
  }

  private static boolean isUnchanged(Instruction original, Code code) {
    if (code.instructions().size() != 1) {
      return code.result() == original;
    }
    Instruction only = code.instructions().get(0);
    return only.opcode() == original.opcode()
        && only.flags() == (original.flags() & ~Flag.TAIL.mask())
        && only.operands().equals(original.operands())
        && !(only instanceof Compare test && test.predicate() != ((Compare) original).predicate())
        && !(only instanceof GetElementPtr step
            && step.sourceType() != ((GetElementPtr) original).sourceType())
        && !(only instanceof AggregateAccess access
            && !access.indices().equals(((AggregateAccess) original).indices()));
  }

  /** Why the replacement is not proved; null if it is. */
  private @Nullable String doubt(Edit edit, LibraryPremises premises, Round round) {
    if (timeOuts.getOrDefault(edit.rule, 0) >= MOST_TIME_OUTS) {
      return "unknown: z3 ran out of time on "
          + MOST_TIME_OUTS
          + " edits of this rule, so this one was not tried";
    }
    if (prover == null) {
      prover = new ValueProver();
    }
    int before = prover.proofs();
    Verdict verdict = prover.prove(edit.instruction(), edit.code().result(), premises);
    if (prover.proofs() > before) {
      round.context.count("proofs", prover.proofs() - before);
      round.context.checkLimits();
      if (verdict.isTimeOut()) {
        timeOuts.merge(edit.rule, 1, Integer::sum);
      }
    }
    return verdict.equals(Verdict.CORRECT) ? null : verdict.kind().word() + ": " + verdict.detail();
  }

  @Override
  public void make(List<Edit> edits, Round round) {
    for (Edit edit : edits) {
      Instruction original = edit.instruction();
      Code code = edit.code().withInputs(round::current);
      if (code.result() == original
          || (original instanceof Phi && followsPhis(code, original.block()))) {
        edit.drop();
      } else if (edit.survives(
          Substitution.mayReplace(original, code.result()) ? null : FIXED_USE)) {
        replace(original, code, round);
        edit.made();
      }
    }
  }

  /**
   * Whether code uses what has just replaced a phi of the block. The next round puts them in order.
   */
  private static boolean followsPhis(Code code, Block block) {
    for (Value input : code.inputs()) {
      if (input instanceof Instruction instruction
          && !(input instanceof Phi)
          && instruction.block() == block
          && !instruction.opcode().isExceptionPad()) {
        return true;
      }
    }
    return false;
  }

  private void replace(Instruction original, Code code, Round round) {
    Value result = code.result();
    boolean staysInUse = code.inputs().contains(original);
    List<Use> uses = staysInUse ? original.uses() : List.of();
    if (!code.instructions().isEmpty()) {
      Instruction place =
          original instanceof Phi ? original.block().insertionPoint() : original.next();
      code.placeBefore(Objects.requireNonNull(place), original.debugLocation());
      lineage.replaced(original, code.instructions());
    }
    // The proof may rest on what the callers pass.
    if (!round.isTrusted && result instanceof Constant constant && constant.mentionsGlobal()) {
      Promises.admitGlobalMemory(original.function());
    }
    if (staysInUse) {
      for (Use use : uses) {
        use.set(result);
      }
    } else {
      original.replaceAllUsesWith(result);
      if (Effects.isRemovable(original)) {
        original.erase();
        if (!code.instructions().isEmpty()) {
          result.setName(original.name());
        }
      }
    }
    round.noteReplacement(original, result);
  }

  @Override
  public void close() {
    if (prover != null) {
      prover.close();
    }
  }
}
