package org.philog.policy.compare;

import java.util.List;

/** A table of text. The columns from {@code firstNumber} up to {@code endOfNumbers} are numbers. */
public record Grid(
    List<String> columns, int firstNumber, int endOfNumbers, List<List<String>> rows) {
  static final Grid EMPTY = new Grid(List.of(), 0, 0, List.of());

  public boolean isNumeric(int column) {
    return firstNumber <= column && column < endOfNumbers;
  }
}
