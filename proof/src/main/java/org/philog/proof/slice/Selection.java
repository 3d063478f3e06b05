package org.philog.proof.slice;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Block;
import org.philog.ir.Call;
import org.philog.ir.Constant;
import org.philog.ir.Flag;
import org.philog.ir.Instruction;
import org.philog.ir.Load;
import org.philog.ir.NumericIntrinsic;
import org.philog.ir.Opcode;
import org.philog.ir.Value;
import org.philog.proof.slice.Premises.Condition;

/**
 * Chooses the instructions and conditions that a slice copies. Every other value is an input, which
 * may be anything. So leaving something out can lose a proof, but never makes a false one.
 */
final class Selection {
  private static final int LONGEST_PATTERN = 8;
  private static final int MOST_COPIED = 48;
  private static final int MOST_CONDITIONS = 8;
  private static final int CONDITION_DEPTH = 3;

  /** The new code's operands, and the parts of what it replaces. */
  final Set<Instruction> copied = new HashSet<>();

  final List<Condition> conditions = new ArrayList<>();

  private final Claim claim;
  private final @Nullable Premises facts;
  private final Set<Value> named = new LinkedHashSet<>();
  private final Set<Value> involved = new HashSet<>();

  /** Those that only the replaced instruction sees, and once each time that it runs. */
  private final Set<Value> hidden = new HashSet<>();

  Selection(Claim claim, Reach reach, Premises premises) {
    this.claim = claim;
    facts = reach == Reach.INFORMED ? premises : null;
    collectNamed(claim.replacement(), new HashSet<>());
    Value original = resolved(claim.original());
    if (claim.replaces(original) && !named.contains(original)) {
      hide(original, LONGEST_PATTERN);
    }
    copyPathsToNamed(original, LONGEST_PATTERN, new HashMap<>());
    copy(List.of(original), reach.depth);
    copy(named, reach.depth - 1);
    if (reach.hasConditions()) {
      Block entered = claim.entered();
      if (entered != null) {
        addRelevant(premises.onEdge(claim.place().block(), entered));
      }
      addRelevant(premises.before(claim.place()));
    }
    if (reach != Reach.PATTERN) {
      copyChoicesOfNewCode(original);
    }
  }

  /**
   * Where only the new code sees a choice, the proof must hold for all that a copy could choose.
   */
  private void copyChoicesOfNewCode(Value original) {
    Set<Value> seenByOthers = new HashSet<>(List.of(original));
    for (Instruction instruction : copied) {
      inputsOf(instruction).forEach(operand -> seenByOthers.add(resolved(operand)));
    }
    for (Condition condition : conditions) {
      seenByOthers.addAll(List.of(resolved(condition.left()), resolved(condition.right())));
    }
    for (Value value : named) {
      if (value instanceof Instruction instruction
          && !seenByOthers.contains(value)
          && isModelled(instruction)
          && !hasUncopiedPoison(instruction)
          && instruction.metadata("fpmath") == null) {
        add(instruction);
      }
    }
  }

  /** The value that the slice has in the place of this one. */
  Value resolved(Value value) {
    return facts == null ? value : facts.known(value, claim.original() instanceof Load);
  }

  private void collectNamed(Value value, Set<Value> seen) {
    if (!(value instanceof Instruction instruction) || instruction.isPlaced()) {
      named.add(resolved(claim.translated(value)));
    } else if (seen.add(value)) {
      inputsOf(instruction).forEach(operand -> collectNamed(operand, seen));
    }
  }

  private void hide(Value value, int depth) {
    hidden.add(value);
    if (depth > 0 && value instanceof Instruction user && isModelled(user)) {
      for (Value operand : inputsOf(user)) {
        if (operand instanceof Instruction feeder
            && feeder.hasOneUse()
            && feeder.block() == user.block()
            && !named.contains(feeder)) {
          hide(feeder, depth - 1);
        }
      }
    }
  }

  private boolean copyPathsToNamed(Value value, int depth, Map<Value, Boolean> known) {
    Boolean leads = known.get(value);
    if (leads == null) {
      leads = named.contains(value) && !(value instanceof Constant);
      if (!leads && depth > 0 && mayCopy(value)) {
        for (Value operand : inputsOf((Instruction) value)) {
          leads |= copyPathsToNamed(resolved(operand), depth - 1, known);
        }
        if (leads) {
          add((Instruction) value);
        }
      }
      known.put(value, leads);
    }
    return leads;
  }

  /** Goes a level at a time, so that the limit cuts off what is farthest. */
  private void copy(Collection<Value> roots, int depth) {
    Collection<Value> level = roots;
    involved.addAll(roots);
    for (int step = 0; step < depth; step++) {
      Set<Value> next = new LinkedHashSet<>();
      for (Value value : level) {
        if (mayCopy(value) && copied.size() < MOST_COPIED) {
          add((Instruction) value);
          inputsOf((Instruction) value).forEach(operand -> next.add(resolved(operand)));
        }
      }
      level = next;
    }
  }

  private void add(Instruction instruction) {
    copied.add(instruction);
    involved.add(instruction);
    inputsOf(instruction).forEach(operand -> involved.add(resolved(operand)));
  }

  private void addRelevant(List<Condition> known) {
    for (Condition condition : known) {
      List<Value> sides = List.of(resolved(condition.left()), resolved(condition.right()));
      if (conditions.size() < MOST_CONDITIONS
          && sides.stream().anyMatch(side -> speaksOfSlice(side, CONDITION_DEPTH))) {
        conditions.add(condition);
        copy(sides, CONDITION_DEPTH);
      }
    }
  }

  private boolean speaksOfSlice(Value value, int depth) {
    if (value instanceof Constant) {
      return false;
    }
    return involved.contains(value)
        || (depth > 0
            && mayCopy(value)
            && inputsOf((Instruction) value).stream()
                .anyMatch(operand -> speaksOfSlice(resolved(operand), depth - 1)));
  }

  /**
   * A copy makes its own choices, as of a NaN's bits. That is the same thing only if nothing else
   * sees what the instruction chose.
   */
  private boolean mayCopy(Value value) {
    if (!(value instanceof Instruction instruction) || !isModelled(instruction)) {
      return false;
    }
    return hidden.contains(value) || (!makesChoice(instruction) && !hasUncopiedPoison(instruction));
  }

  /** Whether a slice can spell an instruction, and the prover is likely to know it. */
  static boolean isModelled(Instruction instruction) {
    return switch (instruction.opcode()) {
      case CALL -> NumericIntrinsic.isCalledBy(instruction);
      case INTTOPTR, ADDRSPACECAST, PTRTOADDR -> false;
      case FNEG,
          ICMP,
          FCMP,
          SELECT,
          FREEZE,
          GETELEMENTPTR,
          EXTRACTELEMENT,
          INSERTELEMENT,
          SHUFFLEVECTOR,
          EXTRACTVALUE,
          INSERTVALUE ->
          true;
      default -> instruction.opcode().isBinary() || instruction.opcode().isCast();
    };
  }

  private static boolean makesChoice(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    if (opcode == Opcode.FREEZE || (instruction.flags() & Flag.FAST) != 0) {
      return true;
    }
    return instruction.type().scalar().isFloat()
        && (opcode.isBinary()
            || opcode == Opcode.FPEXT
            || opcode == Opcode.FPTRUNC
            || (instruction instanceof Call call && !call.isIntrinsic("llvm.fabs")));
  }

  /** A copy has no attributes or metadata, so the new code could use poison that the copy lacks. */
  private static boolean hasUncopiedPoison(Instruction instruction) {
    if (!(instruction instanceof Call call)) {
      return false;
    }
    for (int n = 0; n < call.argumentCount(); n++) {
      if (!call.argumentAttributes(n).without("noundef").isEmpty()) {
        return true;
      }
    }
    return !call.resultAttributes().without("noundef").isEmpty() || call.metadata("range") != null;
  }

  static List<Value> inputsOf(Instruction instruction) {
    return instruction instanceof Call call ? call.arguments() : instruction.operands();
  }
}
