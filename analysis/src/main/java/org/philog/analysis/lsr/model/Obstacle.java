package org.philog.analysis.lsr.model;

/** Why a loop has no solution. */
public enum Obstacle {
  NO_VARIABLE("no induction variable"),
  UNSAFE_START("its start or step cannot be computed ahead of it"),
  FIXED_EDGE("an edge to its header cannot be split"),
  EXCEPTION_PAD("an exception pad leaves no room for new code"),
  TOO_MANY_USES("too many uses"),
  NO_FORMULA("a use has no formula");

  private final String text;

  Obstacle(String text) {
    this.text = text;
  }

  public String text() {
    return text;
  }
}
