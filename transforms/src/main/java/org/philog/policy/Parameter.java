package org.philog.policy;

import java.math.BigDecimal;

/** One {@code --param NAME=VALUE}. A rule may insert its own, as a default. */
public final class Parameter {
  private final String name;
  private final String text;
  private final double number;

  public Parameter(String name, String text) {
    this.name = name;
    this.text = text;
    this.number = parse(text);
  }

  public Parameter(String name, double number) {
    this.name = name;
    this.text = Double.toString(number);
    this.number = number;
  }

  public String getName() {
    return name;
  }

  public String getText() {
    return text;
  }

  /** NaN, with which every comparison fails, if the text is not a number. */
  public double getNumber() {
    return number;
  }

  private static double parse(String text) {
    try {
      return new BigDecimal(text.strip()).doubleValue();
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }
}
