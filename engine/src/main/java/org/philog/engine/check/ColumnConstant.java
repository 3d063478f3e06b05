package org.philog.engine.check;

import org.philog.engine.core.Location;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Names;

/**
 * A string or a numeral that a user's rule puts in a column, or compares with one.
 *
 * @param owner the full name of the column's relation, or {@code $} and that of its branch
 * @param index the place of the column in its owner
 * @param isInHead whether the rule gives the constant, rather than look for it
 * @param rule the full name of the rule's head
 */
public record ColumnConstant(
    String owner,
    int index,
    Column column,
    String text,
    boolean isInHead,
    String rule,
    Location location) {
  /** Reads {@code column name of opcode}. */
  public String place() {
    return owner.startsWith("$")
        ? "field " + column.name() + " of $" + Names.shortName(owner.substring(1))
        : "column " + column.name() + " of " + Names.shortName(owner);
  }
}
