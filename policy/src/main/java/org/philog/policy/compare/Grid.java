package org.philog.policy.compare;

import java.util.List;
import java.util.stream.IntStream;

/** A table of text. */
public record Grid(List<String> columns, List<List<String>> rows) {
  static final Grid EMPTY = new Grid(List.of(), List.of());

  /** Those of these columns that the grid has, in this order. */
  public Grid select(List<String> wanted) {
    List<String> kept = wanted.stream().filter(columns::contains).toList();
    return new Grid(
        kept,
        rows.stream()
            .map(row -> kept.stream().map(column -> row.get(columns.indexOf(column))).toList())
            .toList());
  }

  /** For each column, whether it has only numbers and gaps. */
  public List<Boolean> numeric() {
    return IntStream.range(0, columns.size()).mapToObj(this::isNumeric).toList();
  }

  private boolean isNumeric(int column) {
    return rows.stream().anyMatch(row -> !row.get(column).isEmpty())
        && rows.stream().allMatch(row -> row.get(column).matches("[\\d.]*"));
  }
}
