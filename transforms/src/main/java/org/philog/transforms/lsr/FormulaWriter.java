package org.philog.transforms.lsr;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.lsr.model.Use;
import org.philog.analysis.lsr.search.Formula;
import org.philog.analysis.lsr.search.Register;
import org.philog.ir.Builder;
import org.philog.ir.Compare;
import org.philog.ir.IntConstant;
import org.philog.ir.IntType;
import org.philog.ir.Opcode;
import org.philog.ir.Type;
import org.philog.ir.Types;
import org.philog.ir.Value;

/**
 * Writes formulae as instructions. They go right before their users, with the constant last, since
 * a code generator forms addresses only from what it sees in one block.
 */
final class FormulaWriter {
  private final Types types;

  /** What each register holds during an iteration. */
  final Map<Register, Value> values = new HashMap<>();

  /** What each variable holds after its increment. */
  final Map<Register, Value> nextValues = new HashMap<>();

  FormulaWriter(Types types) {
    this.types = types;
  }

  /** All of a formula but its constant; null if that is nothing. */
  @Nullable Value variablePart(Builder at, Use use, Formula formula) {
    List<Value> terms = new ArrayList<>();
    if (formula.global() != null) {
      terms.add(formula.global());
    }
    Use.Place previous = formula.previous();
    if (previous != null) {
      terms.add(previous.user().operand(previous.operand()));
    }
    for (Register base : formula.bases()) {
      terms.add(read(at, use, formula, base));
    }
    boolean subtracts = formula.scale() == -1 && !terms.isEmpty() && !use.value().isPointer();
    Value sum = null;
    for (Value term : terms) {
      sum = sum == null ? term : Expander.add(at, sum, term, "lsr.part");
    }
    if (formula.scaled() == null) {
      return sum;
    }
    Value index = scaled(at, use, formula, subtracts ? 1 : formula.scale());
    if (sum == null) {
      return index;
    }
    return subtracts
        ? at.binary(Opcode.SUB, sum, index, "lsr.use")
        : Expander.add(at, sum, index, "lsr.use");
  }

  /** Adds the constant to a variable part, and gives the result the type that its user expects. */
  Value finish(Builder at, Formula formula, @Nullable Value part, long offset, Type type) {
    IntConstant constant = constant(formula, formula.offset() + offset);
    if (part == null) {
      return constant;
    }
    Value sum = constant.isZero() ? part : Expander.add(at, part, constant, "lsr.use");
    return at.cast(Opcode.BITCAST, sum, type, "lsr.typed");
  }

  Value value(Builder at, Use use, Formula formula) {
    return finish(at, formula, variablePart(at, use, formula), 0, use.first().value().type());
  }

  Compare comparison(Builder at, Use use, Formula formula) {
    Value left = scaled(at, use, formula, formula.scale());
    Value limit =
        formula.bases().isEmpty()
            ? constant(formula, formula.offset())
            : at.cast(Opcode.BITCAST, held(use, formula.bases().get(0)), left.type(), "lsr.typed");
    return at.compare(requireNonNull(formula.predicate()), left, limit, "lsr.test");
  }

  private Value scaled(Builder at, Use use, Formula formula, long scale) {
    Value index = read(at, use, formula, requireNonNull(formula.scaled()));
    Register factor = formula.factor();
    if (factor != null) {
      index = Expander.multiply(at, index, held(use, factor));
    }
    return scale == 1 ? index : Expander.multiply(at, index, constant(formula, scale));
  }

  private Value read(Builder at, Use use, Formula formula, Register register) {
    Value value = held(use, register);
    IntType type = types.integer(formula.width());
    if (!value.type().isPointer()) {
      return at.cast(Opcode.TRUNC, value, type, "lsr.narrow");
    }
    boolean stays = use.value().isPointer() || formula.predicate() != null;
    return stays ? value : at.cast(Opcode.PTRTOINT, value, type, "lsr.bits");
  }

  private Value held(Use use, Register register) {
    boolean next = use.isIncremented() && register.isVariable();
    return requireNonNull((next ? nextValues : values).get(register));
  }

  private IntConstant constant(Formula formula, long number) {
    return IntConstant.of(types.integer(formula.width()), number);
  }
}
