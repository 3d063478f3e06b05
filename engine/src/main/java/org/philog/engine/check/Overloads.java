package org.philog.engine.check;

import org.philog.engine.syntax.Expr;

/**
 * The kinds that a built-in functor takes and gives, as sets of {@link Slot}'s bits.
 *
 * @param first the kinds of the first operand
 * @param others the kinds of the others
 * @param uniform whether the operands and the result are all of one kind
 */
record Overloads(int fewest, int most, int first, int others, int result, boolean uniform) {
  static Overloads of(String functor) {
    return switch (functor) {
      case "+" -> uniform(2, 2, Slot.PRIMITIVE);
      case "-", "*", "/", "^" -> uniform(1, 2, Slot.NUMERIC);
      case "min", "max" -> uniform(2, Integer.MAX_VALUE, Slot.PRIMITIVE);
      case "range" -> uniform(2, 3, Slot.NUMERIC);
      case "cat" -> uniform(1, Integer.MAX_VALUE, Slot.SYMBOL);
      case "autoinc" -> uniform(0, 0, Slot.NUMBER);
      case Expr.ITERATION -> uniform(0, 0, Slot.UNSIGNED);
      case "ord" -> conversion(Slot.ANY, Slot.NUMBER);
      case "strlen" -> conversion(Slot.SYMBOL, Slot.NUMBER);
      case "to_number" -> conversion(Slot.PRIMITIVE, Slot.NUMBER);
      case "to_unsigned" -> conversion(Slot.PRIMITIVE, Slot.UNSIGNED);
      case "to_float" -> conversion(Slot.PRIMITIVE, Slot.FLOAT);
      case "to_string" -> conversion(Slot.PRIMITIVE, Slot.SYMBOL);
      case "substr" -> new Overloads(3, 3, Slot.SYMBOL, Slot.NUMBER, Slot.SYMBOL, false);
      default -> uniform(1, 2, Slot.INTEGER); // The remainder, and the operators on bits and truth.
    };
  }

  boolean takes(int operands) {
    return operands >= fewest && operands <= most;
  }

  int operand(int index) {
    return index == 0 ? first : others;
  }

  private static Overloads uniform(int fewest, int most, int kinds) {
    return new Overloads(fewest, most, kinds, kinds, kinds, true);
  }

  private static Overloads conversion(int from, int to) {
    return new Overloads(1, 1, from, from, to, false);
  }
}
