package org.philog.engine.lower;

import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Comparator;
import org.philog.engine.core.Fold;
import org.philog.engine.core.Kind;
import org.philog.engine.core.Operator;

/** Picks among the overloads of functors, comparisons and folds, given the operands' kind. */
final class Operators {
  private Operators() {}

  /** The operator on two operands. */
  static Operator binary(String functor, Kind kind) {
    return switch (functor) {
      case "+" -> pick(kind, Operator.ADD, Operator.ADD, Operator.FLOAT_ADD, Operator.CONCATENATE);
      case "-" -> kind == Kind.FLOAT ? Operator.FLOAT_SUBTRACT : Operator.SUBTRACT;
      case "*" -> kind == Kind.FLOAT ? Operator.FLOAT_MULTIPLY : Operator.MULTIPLY;
      case "/" -> pick(kind, Operator.DIVIDE, Operator.UNSIGNED_DIVIDE, Operator.FLOAT_DIVIDE);
      case "%" -> pick(kind, Operator.REMAINDER, Operator.UNSIGNED_REMAINDER);
      case "^" -> pick(kind, Operator.POWER, Operator.UNSIGNED_POWER, Operator.FLOAT_POWER);
      case "min" ->
          pick(kind, Operator.MIN, Operator.UNSIGNED_MIN, Operator.FLOAT_MIN, Operator.TEXT_MIN);
      case "max" ->
          pick(kind, Operator.MAX, Operator.UNSIGNED_MAX, Operator.FLOAT_MAX, Operator.TEXT_MAX);
      case "band" -> Operator.BIT_AND;
      case "bor" -> Operator.BIT_OR;
      case "bxor" -> Operator.BIT_XOR;
      case "bshl" -> Operator.SHIFT_LEFT;
      case "bshr" -> pick(kind, Operator.SHIFT_RIGHT, Operator.UNSIGNED_SHIFT_RIGHT);
      case "bshru" -> Operator.UNSIGNED_SHIFT_RIGHT;
      case "land" -> Operator.LOGICAL_AND;
      case "lor" -> Operator.LOGICAL_OR;
      case "lxor" -> Operator.LOGICAL_XOR;
      case "cat" -> Operator.CONCATENATE;
      default -> throw new IllegalArgumentException(functor);
    };
  }

  /** The operator on one operand, or null where the functor changes nothing. */
  static @Nullable Operator unary(String functor, Kind kind) {
    return switch (functor) {
      case "-" -> kind == Kind.FLOAT ? Operator.FLOAT_NEGATE : Operator.NEGATE;
      case "bnot" -> Operator.BIT_NOT;
      case "lnot" -> Operator.LOGICAL_NOT;
      case "ord" -> Operator.ORDINAL;
      case "strlen" -> Operator.LENGTH;
      case "to_number" ->
          kind == Kind.NUMBER
              ? null
              : other(
                  kind,
                  Kind.NUMBER,
                  Operator.UNSIGNED_TO_NUMBER,
                  Operator.FLOAT_TO_NUMBER,
                  Operator.TEXT_TO_NUMBER);
      case "to_unsigned" ->
          kind == Kind.UNSIGNED
              ? null
              : other(
                  kind,
                  Kind.UNSIGNED,
                  Operator.NUMBER_TO_UNSIGNED,
                  Operator.FLOAT_TO_UNSIGNED,
                  Operator.TEXT_TO_UNSIGNED);
      case "to_float" ->
          kind == Kind.FLOAT
              ? null
              : other(
                  kind,
                  Kind.FLOAT,
                  Operator.NUMBER_TO_FLOAT,
                  Operator.UNSIGNED_TO_FLOAT,
                  Operator.TEXT_TO_FLOAT);
      case "to_string" ->
          kind == Kind.SYMBOL
              ? null
              : pick(
                  kind, Operator.NUMBER_TO_TEXT, Operator.UNSIGNED_TO_TEXT, Operator.FLOAT_TO_TEXT);
      case "cat" -> null;
      default -> throw new IllegalArgumentException(functor);
    };
  }

  /** Reads the same bits as a value of a primitive kind. */
  static Operator cast(Kind to) {
    return pick(
        to, Operator.AS_NUMBER, Operator.AS_UNSIGNED, Operator.AS_FLOAT, Operator.AS_SYMBOL);
  }

  /** For {@code >} and {@code >=} the caller swaps the operands. Records compare as numbers. */
  static Comparator comparator(String operator, Kind operands) {
    Kind kind = operands == Kind.RECORD ? Kind.NUMBER : operands;
    return switch (operator) {
      case "=" -> kind == Kind.FLOAT ? Comparator.FLOAT_EQUAL : Comparator.EQUAL;
      case "!=" -> kind == Kind.FLOAT ? Comparator.FLOAT_NOT_EQUAL : Comparator.NOT_EQUAL;
      case "<", ">" ->
          pick(
              kind,
              Comparator.LESS,
              Comparator.UNSIGNED_LESS,
              Comparator.FLOAT_LESS,
              Comparator.SYMBOL_LESS);
      case "<=", ">=" ->
          pick(
              kind,
              Comparator.LESS_OR_EQUAL,
              Comparator.UNSIGNED_LESS_OR_EQUAL,
              Comparator.FLOAT_LESS_OR_EQUAL,
              Comparator.SYMBOL_LESS_OR_EQUAL);
      case "match" -> Comparator.MATCH;
      case "!match" -> Comparator.NOT_MATCH;
      case "contains" -> Comparator.CONTAINS;
      case "!contains" -> Comparator.NOT_CONTAINS;
      default -> throw new IllegalArgumentException(operator);
    };
  }

  static Fold fold(String name, Kind kind) {
    return switch (name) {
      case "count" -> Fold.Builtin.COUNT;
      case "mean" -> Fold.Builtin.MEAN;
      case "sum" -> kind == Kind.FLOAT ? Fold.Builtin.FLOAT_SUM : Fold.Builtin.SUM;
      case "min" ->
          pick(
              kind,
              Fold.Builtin.MIN,
              Fold.Builtin.UNSIGNED_MIN,
              Fold.Builtin.FLOAT_MIN,
              Fold.Builtin.SYMBOL_MIN);
      case "max" ->
          pick(
              kind,
              Fold.Builtin.MAX,
              Fold.Builtin.UNSIGNED_MAX,
              Fold.Builtin.FLOAT_MAX,
              Fold.Builtin.SYMBOL_MAX);
      default -> throw new IllegalArgumentException(name);
    };
  }

  /** The overloads are in the order of the kinds. */
  @SafeVarargs
  private static <T> T pick(Kind kind, T... overloads) {
    return overloads[kind.ordinal()];
  }

  /** The overloads are in the order of the kinds, with none for {@code skipped}. */
  private static Operator other(Kind kind, Kind skipped, Operator... overloads) {
    return overloads[kind.ordinal() - (kind.ordinal() > skipped.ordinal() ? 1 : 0)];
  }
}
