package org.philog.transforms.lsr;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.philog.analysis.lsr.recipe.Recipe;
import org.philog.analysis.scev.flow.Loop;
import org.philog.ir.Block;
import org.philog.ir.Builder;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.IntType;
import org.philog.ir.Opcode;
import org.philog.ir.Phi;
import org.philog.ir.PointerType;
import org.philog.ir.Poison;
import org.philog.ir.Predicate;
import org.philog.ir.Types;
import org.philog.ir.Value;

/**
 * Turns recipes into instructions, each in the preheader that its recipe names. They carry no
 * flags, so they make no poison. Where pointers are typed, the results point to bytes.
 */
final class Expander {
  private final LoopForms forms;
  private final Types types;
  private final Map<Recipe, Value> expanded = new HashMap<>();

  Expander(LoopForms forms) {
    this.forms = forms;
    types = forms.flow().function().module().types();
  }

  Value expand(Recipe recipe) {
    Value value = expanded.get(recipe);
    if (value == null) {
      value = make(recipe);
      expanded.put(recipe, value);
    }
    return value;
  }

  private Value make(Recipe recipe) {
    if (recipe.action() == Recipe.Action.CONSTANT) {
      return IntConstant.of(types.integer(recipe.width()), recipe.constant());
    }
    if (recipe.action() == Recipe.Action.REUSE) {
      for (Instruction part : recipe.relaxed()) {
        Poison.dropFlags(part);
      }
      return recipe.value();
    }
    Value left = expand(recipe.operands().get(0));
    Value right = expand(recipe.operands().get(recipe.operands().size() - 1));
    Builder at = ahead(recipe.loop());
    IntType type = types.integer(recipe.width());
    return switch (recipe.action()) {
      case FREEZE -> at.freeze(left, "lsr.frozen");
      case ADD -> at.binary(Opcode.ADD, left, right, "lsr.sum");
      case SUBTRACT -> at.binary(Opcode.SUB, left, right, "lsr.difference");
      case MULTIPLY -> multiply(at, left, right);
      case DIVIDE -> at.binary(Opcode.UDIV, left, right, "lsr.quotient");
      case OFFSET -> add(at, left, right, "lsr.base");
      case TRUNCATE -> at.cast(Opcode.TRUNC, left, type, "lsr.narrow");
      case ZERO_EXTEND -> at.cast(Opcode.ZEXT, left, type, "lsr.wide");
      case SIGN_EXTEND -> at.cast(Opcode.SEXT, left, type, "lsr.wide");
      case PTR_TO_INT -> at.cast(Opcode.PTRTOINT, left, type, "lsr.bits");
      case SMAX -> choose(at, Predicate.SGT, left, right);
      case UMAX -> choose(at, Predicate.UGT, left, right);
      case SMIN -> choose(at, Predicate.SLT, left, right);
      case UMIN -> choose(at, Predicate.ULT, left, right);
      case RECURRENCE -> {
        Phi variable = startVariable(recipe.loop(), left, "lsr.outer");
        for (Block latch : forms.latches(recipe.loop())) {
          increment(variable, right, latch);
        }
        yield variable;
      }
      case REUSE, CONSTANT -> throw new IllegalStateException("no operation: " + recipe.action());
    };
  }

  /** Puts instructions at the end of a loop's preheader. */
  Builder ahead(Loop loop) {
    return Builder.before(forms.preheader(loop).terminator());
  }

  /** A phi that still lacks its values on the back edges. */
  Phi startVariable(Loop loop, Value start, String name) {
    // Edges are split first: a phi that is not complete must not be there to see it.
    forms.latches(loop);
    Value first = asBytes(ahead(loop), start);
    Phi variable = Builder.atEnd(loop.header().block()).phi(first.type(), name);
    variable.addIncoming(first, forms.preheader(loop));
    return variable;
  }

  /** Steps a variable at the end of a latch. */
  Instruction increment(Phi variable, Value step, Block latch) {
    Instruction next =
        add(Builder.before(latch.terminator()), variable, step, variable.name() + ".next");
    for (Block successor : latch.successors()) {
      if (successor.equals(variable.block())) {
        variable.addIncoming(next, latch);
      }
    }
    return next;
  }

  /** The sum of two numbers, or of a pointer and a number of bytes in either order. */
  static Instruction add(Builder at, Value left, Value right, String name) {
    if (right.type().isPointer()) {
      return add(at, right, left, name);
    }
    if (left.type().isPointer()) {
      return at.getElementPtr(
          left.type().types().integer(Byte.SIZE), asBytes(at, left), List.of(right), name);
    }
    return at.binary(left.type().isFloat() ? Opcode.FADD : Opcode.ADD, left, right, name);
  }

  static Value multiply(Builder at, Value left, Value right) {
    if (right instanceof IntConstant factor && Long.bitCount(factor.longValue()) == 1) {
      Value shift =
          IntConstant.of(factor.intType(), Long.numberOfTrailingZeros(factor.longValue()));
      return factor.isOne() ? left : at.binary(Opcode.SHL, left, shift, "lsr.scaled");
    }
    return at.binary(Opcode.MUL, left, right, "lsr.scaled");
  }

  static Value asBytes(Builder at, Value value) {
    return value.type() instanceof PointerType pointer
        ? at.cast(
            Opcode.BITCAST, value, pointer.types().bytePointer(pointer.addressSpace()), "lsr.bytes")
        : value;
  }

  private static Value choose(Builder at, Predicate wins, Value left, Value right) {
    return at.select(at.compare(wins, left, right, "lsr.order"), left, right, "lsr.extreme");
  }
}
