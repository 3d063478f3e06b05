package org.philog.analysis;

import org.philog.engine.core.Kind;
import org.philog.engine.schema.Declaration;
import org.philog.extractor.Output;
import org.philog.ir.Constant;
import org.philog.ir.Type;
import org.philog.ir.Value;

/**
 * Takes a provider's rows, a column at a time: {@code out.put(header).put(10).end()}. Duplicates
 * are dropped. A value that does not suit its column is an {@link IllegalArgumentException}.
 */
public final class RowWriter {
  private final Declaration relation;
  private final Output out;
  private int column;

  RowWriter(Declaration relation, Output out) {
    this.relation = relation;
    this.out = out;
  }

  /** For a {@code number} or {@code unsigned} column. */
  public RowWriter put(long number) {
    advance(Kind.NUMBER);
    out.put(number);
    return this;
  }

  /** Writes a value's identifier. A global is {@code @g}. */
  public RowWriter put(Value value) {
    advance(Kind.SYMBOL);
    out.put(value);
    return this;
  }

  public RowWriter put(Type type) {
    return put(type.toString());
  }

  /** Control characters are escaped as LLVM does it, so a newline becomes {@code \0A}. */
  public RowWriter put(String text) {
    advance(Kind.SYMBOL);
    out.put(text);
    return this;
  }

  /** Writes a constant with its type. A global is {@code ptr @g}. */
  public RowWriter putConstant(Constant constant) {
    advance(Kind.SYMBOL);
    out.putConstant(constant);
    return this;
  }

  /** For a {@code float} column. */
  public RowWriter putFloat(double number) {
    advance(Kind.FLOAT);
    out.putFloat(number);
    return this;
  }

  /** Ends the row. */
  public void end() {
    if (column != relation.columns().size()) {
      throw new IllegalArgumentException(column + " values for " + relation.signature());
    }
    column = 0;
    out.end();
  }

  private void advance(Kind given) {
    if (column == relation.columns().size()) {
      throw new IllegalArgumentException("too many values for " + relation.signature());
    }
    Table.requireKind(relation, column++, given);
  }
}
