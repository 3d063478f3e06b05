package org.philog.extractor;

import java.util.Arrays;
import org.philog.engine.eval.RowSink;
import org.philog.ir.Constant;
import org.philog.ir.Function;
import org.philog.ir.Type;
import org.philog.ir.Value;

/** Takes the rows of one relation, a column at a time: {@code out.put(block).put(3).end()}. */
public final class Output {
  private final Symbols symbols;
  private final RowSink sink;

  /** Grows during the first row, to the relation's arity. */
  private long[] row = {};

  private int column;

  public Output(Symbols symbols, RowSink sink) {
    this.symbols = symbols;
    this.sink = sink;
  }

  public Output put(long number) {
    if (column == row.length) {
      row = Arrays.copyOf(row, column + 1);
    }
    row[column++] = number;
    return this;
  }

  /** A global goes in as {@code @g}. */
  public Output put(Value value) {
    return put(symbols.of(value));
  }

  public Output put(Type type) {
    return put(symbols.of(type));
  }

  public Output put(String text) {
    return put(symbols.of(text));
  }

  /** A global goes in as {@code ptr @g}. */
  public Output putConstant(Constant constant) {
    return put(symbols.ofConstant(constant));
  }

  public Output putFloat(double number) {
    return put(Double.doubleToRawLongBits(number));
  }

  public void end() {
    sink.add(row);
    column = 0;
  }

  /** Writes a row of one column, if the condition holds. */
  void rowIf(boolean condition, Value value) {
    if (condition) {
      put(value).end();
    }
  }

  /** The symbol of a function's first block. The others follow in order. */
  long firstBlock(Function function) {
    return symbols.entities().firstBlock(function);
  }
}
