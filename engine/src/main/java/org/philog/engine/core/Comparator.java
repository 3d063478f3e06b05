package org.philog.engine.core;

/** A test of two values, implemented by a static method of {@code Comparisons}. */
public enum Comparator {
  EQUAL("=", "equal"),
  NOT_EQUAL("!=", "notEqual"),
  LESS("<", "less"),
  LESS_OR_EQUAL("<=", "lessOrEqual"),
  UNSIGNED_LESS("<", "unsignedLess"),
  UNSIGNED_LESS_OR_EQUAL("<=", "unsignedLessOrEqual"),
  FLOAT_EQUAL("=", "floatEqual"),
  FLOAT_NOT_EQUAL("!=", "floatNotEqual"),
  FLOAT_LESS("<", "floatLess"),
  FLOAT_LESS_OR_EQUAL("<=", "floatLessOrEqual"),
  SYMBOL_LESS("<", "symbolLess", true),
  SYMBOL_LESS_OR_EQUAL("<=", "symbolLessOrEqual", true),
  MATCH("match", "match", true),
  NOT_MATCH("!match", "notMatch", true),
  CONTAINS("contains", "contains", true),
  NOT_CONTAINS("!contains", "notContains", true);

  private final String spelling;
  private final String method;
  private final boolean readsText;

  Comparator(String spelling, String method) {
    this(spelling, method, false);
  }

  Comparator(String spelling, String method, boolean readsText) {
    this.spelling = spelling;
    this.method = method;
    this.readsText = readsText;
  }

  public String spelling() {
    return spelling;
  }

  /** The method's name. It takes two {@code long}s, or two {@code String}s if it reads text. */
  public String method() {
    return method;
  }

  public boolean readsText() {
    return readsText;
  }
}
