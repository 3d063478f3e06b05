package org.philog.analysis;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Kind;
import org.philog.ir.Argument;
import org.philog.ir.Block;
import org.philog.ir.Constant;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.Type;
import org.philog.ir.Value;

/**
 * One row of a {@link Table}. Columns count from 0. Asking for a column as what it is not is an
 * {@link IllegalArgumentException}.
 */
public final class Row {
  private final Table table;
  private final int row;

  Row(Table table, int row) {
    this.table = table;
    this.row = row;
  }

  /** A {@code number}, or the bits of an {@code unsigned}. */
  public long number(int column) {
    return table.cell(row, column, Kind.NUMBER);
  }

  /** A {@code float}. */
  public double real(int column) {
    return Double.longBitsToDouble(table.cell(row, column, Kind.FLOAT));
  }

  /** A small number for a symbol. Within one analysis, two are equal just if the symbols are. */
  public long symbol(int column) {
    return table.cell(row, column, Kind.SYMBOL);
  }

  /**
   * Internal. For a column of any kind of number, bits whose signed order is that of the values.
   */
  public long rank(int column) {
    return table.rank(row, column);
  }

  /** Any column, as it is printed. */
  public String text(int column) {
    return table.text(row, column);
  }

  /** Internal. A record, or a value of an algebraic type. */
  public Compound compound(int column) {
    return table.compound(row, column);
  }

  /** All columns, as they are printed. */
  public List<String> texts() {
    List<String> texts = new ArrayList<>();
    for (int column = 0; column < table.arity(); column++) {
      texts.add(text(column));
    }
    return texts;
  }

  /** What an identifier names. Both {@code @g} and {@code ptr @g} give the global. */
  public Value value(int column) {
    return as(Value.class, column);
  }

  /** As {@link #value}, but null for text that names nothing in the module. */
  public @Nullable Value valueOrNull(int column) {
    return table.symbols().value(table.cell(row, column, Kind.SYMBOL));
  }

  public Function function(int column) {
    return as(Function.class, column);
  }

  public Argument argument(int column) {
    return as(Argument.class, column);
  }

  /** A block, or a loop's header. */
  public Block block(int column) {
    return as(Block.class, column);
  }

  public Instruction instruction(int column) {
    return as(Instruction.class, column);
  }

  public Constant constant(int column) {
    return as(Constant.class, column);
  }

  public Type type(int column) {
    Type type = table.symbols().type(table.cell(row, column, Kind.SYMBOL));
    if (type == null) {
      throw new IllegalArgumentException(text(column) + " is not a type");
    }
    return type;
  }

  /** What an identifier names, as any class of the IR, such as {@code Call}. */
  public <T extends Value> T as(Class<T> kind, int column) {
    Value value = valueOrNull(column);
    if (value == null || !kind.isInstance(value)) {
      throw new IllegalArgumentException(text(column) + " is no " + kind.getSimpleName());
    }
    return kind.cast(value);
  }

  /** The columns, separated by tabs. */
  @Override
  public String toString() {
    return String.join("\t", texts());
  }
}
