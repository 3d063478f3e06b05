package org.philog.engine.table;

import org.philog.engine.store.Order;

/**
 * How a join reads a table.
 *
 * <p>It reads stored entries. Those are whole rows, or, with a set column, keys that each have a
 * set of that column's values.
 *
 * @param setColumn -1 to read whole rows
 * @param keyColumns the relation's columns whose values are given, in ascending order
 * @param sortColumn the column by which the rows of a key are sorted, or -1
 */
public record Access(
    Table table, Version version, int setColumn, int[] keyColumns, int sortColumn, Order order) {
  /** The ways to reach entries. */
  public enum Method {
    SCAN,
    INDEX,
    FIND
  }

  public Access(Table table, Version version, int setColumn, int[] keyColumns) {
    this(table, version, setColumn, keyColumns, -1, Order.SIGNED);
  }

  public boolean readsSets() {
    return setColumn >= 0;
  }

  /** How many rows a scan would go through. */
  public long rows() {
    return version == Version.DELTA ? table.deltaSize() : table.size();
  }

  /** How many columns an entry has. */
  public int width() {
    return table.arity() - (readsSets() ? 1 : 0);
  }

  /** Where a column of the relation lies in an entry. */
  public int place(int column) {
    return readsSets() && column > setColumn ? column - 1 : column;
  }

  /** Whether a lookup can find a row that is stored, but newer than those to be read. */
  public boolean mayMeetNewerRows() {
    return !readsSets()
        && (method() == Method.FIND
            ? !table.isFinished()
            : method() == Method.INDEX && version == Version.OLD);
  }

  public Method method() {
    if (version == Version.DELTA
        || (keyColumns.length == 0 && sortColumn < 0 && !(readsSets() && width() == 0))) {
      return Method.SCAN;
    }
    return keyColumns.length == width() ? Method.FIND : Method.INDEX;
  }
}
