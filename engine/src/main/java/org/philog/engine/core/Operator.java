package org.philog.engine.core;

/**
 * A built-in functor, implemented by a static method of {@code Functors}.
 *
 * <p>A signature lists the operands, a colon and the result: {@code n} is a {@code long}, {@code f}
 * a {@code double} and {@code t} a {@code String}. Compiled rules convert at the edges of an
 * expression only, so text in the middle of one never enters the symbol table.
 */
public enum Operator {
  ADD("+", "add", "nn:n"),
  SUBTRACT("-", "subtract", "nn:n"),
  MULTIPLY("*", "multiply", "nn:n"),
  DIVIDE("/", "divide", "nn:n", true),
  REMAINDER("%", "remainder", "nn:n", true),
  UNSIGNED_DIVIDE("/", "unsignedDivide", "nn:n", true),
  UNSIGNED_REMAINDER("%", "unsignedRemainder", "nn:n", true),
  POWER("^", "power", "nn:n"),
  UNSIGNED_POWER("^", "unsignedPower", "nn:n"),
  MIN("min", "min", "nn:n"),
  MAX("max", "max", "nn:n"),
  UNSIGNED_MIN("min", "unsignedMin", "nn:n"),
  UNSIGNED_MAX("max", "unsignedMax", "nn:n"),
  BIT_AND("band", "bitAnd", "nn:n"),
  BIT_OR("bor", "bitOr", "nn:n"),
  BIT_XOR("bxor", "bitXor", "nn:n"),
  SHIFT_LEFT("bshl", "shiftLeft", "nn:n"),
  SHIFT_RIGHT("bshr", "shiftRight", "nn:n"),
  UNSIGNED_SHIFT_RIGHT("bshru", "unsignedShiftRight", "nn:n"),
  LOGICAL_AND("land", "logicalAnd", "nn:n"),
  LOGICAL_OR("lor", "logicalOr", "nn:n"),
  LOGICAL_XOR("lxor", "logicalXor", "nn:n"),
  NEGATE("-", "negate", "n:n"),
  BIT_NOT("bnot", "bitNot", "n:n"),
  LOGICAL_NOT("lnot", "logicalNot", "n:n"),
  FLOAT_ADD("+", "floatAdd", "ff:f"),
  FLOAT_SUBTRACT("-", "floatSubtract", "ff:f"),
  FLOAT_MULTIPLY("*", "floatMultiply", "ff:f"),
  FLOAT_DIVIDE("/", "floatDivide", "ff:f"),
  FLOAT_POWER("^", "floatPower", "ff:f"),
  FLOAT_MIN("min", "floatMin", "ff:f"),
  FLOAT_MAX("max", "floatMax", "ff:f"),
  FLOAT_NEGATE("-", "floatNegate", "f:f"),
  NUMBER_TO_FLOAT("to_float", "numberToFloat", "n:f"),
  UNSIGNED_TO_FLOAT("to_float", "unsignedToFloat", "n:f"),
  FLOAT_TO_NUMBER("to_number", "floatToNumber", "f:n"),
  FLOAT_TO_UNSIGNED("to_unsigned", "floatToUnsigned", "f:n"),
  NUMBER_TO_TEXT("to_string", "numberToText", "n:t"),
  UNSIGNED_TO_TEXT("to_string", "unsignedToText", "n:t"),
  FLOAT_TO_TEXT("to_string", "floatToText", "f:t"),
  TEXT_TO_NUMBER("to_number", "textToNumber", "t:n", true),
  TEXT_TO_UNSIGNED("to_unsigned", "textToUnsigned", "t:n", true),
  TEXT_TO_FLOAT("to_float", "textToFloat", "t:f", true),
  CONCATENATE("cat", "concatenate", "tt:t"),
  LENGTH("strlen", "length", "t:n"),
  SUBSTRING("substr", "substring", "tnn:t"),
  TEXT_MIN("min", "textMin", "tt:t"),
  TEXT_MAX("max", "textMax", "tt:t"),
  ORDINAL("ord", "same", "n:n"),
  UNSIGNED_TO_NUMBER("to_number", "same", "n:n"),
  NUMBER_TO_UNSIGNED("to_unsigned", "same", "n:n"),
  AS_NUMBER("as number", "same", "n:n"),
  AS_UNSIGNED("as unsigned", "same", "n:n"),
  AS_FLOAT("as float", "same", "n:n"),
  AS_SYMBOL("as symbol", "same", "n:n"),
  NEXT_COUNT("autoinc", "nextCount", ":n");

  private final String spelling;
  private final String method;
  private final String signature;
  private final boolean canFail;

  Operator(String spelling, String method, String signature) {
    this(spelling, method, signature, false);
  }

  Operator(String spelling, String method, String signature, boolean canFail) {
    this.spelling = spelling;
    this.method = method;
    this.signature = signature;
    this.canFail = canFail;
  }

  public String spelling() {
    return spelling;
  }

  public String method() {
    return method;
  }

  public String signature() {
    return signature;
  }

  /** Whether some operands stop the run, so that a rule's guards must come first. */
  public boolean canFail() {
    return canFail;
  }
}
