package org.philog.policy;

import java.util.List;

/** One row of a relation that the file given to {@code --rules} outputs. */
public final class Row {
  private final String relation;
  private final List<Object> values;

  public Row(String relation, List<Object> values) {
    this.relation = relation;
    this.values = List.copyOf(values);
  }

  public String getRelation() {
    return relation;
  }

  /** Symbols and identifiers are strings; numbers are longs or doubles. */
  public List<Object> getValues() {
    return values;
  }

  /** A column as text, counted from 0. */
  public String text(int column) {
    return values.get(column).toString();
  }

  /** A numeric column, counted from 0. */
  public double number(int column) {
    return ((Number) values.get(column)).doubleValue();
  }
}
