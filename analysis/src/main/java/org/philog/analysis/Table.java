package org.philog.analysis;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import java.util.function.Consumer;
import org.philog.engine.core.Kind;
import org.philog.engine.eval.Rows;
import org.philog.engine.io.ValueText;
import org.philog.engine.schema.Declaration;
import org.philog.engine.value.Values;
import org.philog.extractor.Symbols;
import org.philog.ir.Value;

/**
 * The rows of a relation or a goal, as a list that cannot change. Their order is the same on every
 * run for the module's entities, which come as in its text, and for numbers.
 *
 * <p>After the module is changed, rows still give the values that they gave before.
 */
public final class Table extends AbstractList<Row> implements RandomAccess {
  /** The most values, rows times columns, that one table holds. */
  private static final long MOST_CELLS = Integer.MAX_VALUE - 8;

  private final Declaration relation;
  private final Symbols symbols;
  private final Values values;
  private final int arity;
  private final long[] cells;
  private final int[] order;

  Table(Declaration relation, Rows rows, Symbols symbols, Values values) {
    this.relation = relation;
    this.symbols = symbols;
    this.values = values;
    arity = relation.columns().size();
    if (rows.size() * arity > MOST_CELLS) {
      throw new OutOfMemoryError(relation.shortName() + " has too many rows for a table");
    }
    cells = new long[(int) rows.size() * arity];
    rows.forEach(
        new Consumer<>() {
          private int filled;

          @Override
          public void accept(long[] row) {
            System.arraycopy(row, 0, cells, filled, arity);
            filled += arity;
          }
        });
    order = RowOrder.of(cells, arity, (int) rows.size());
  }

  private Table(Table table, int[] order) {
    relation = table.relation;
    symbols = table.symbols;
    values = table.values;
    arity = table.arity;
    cells = table.cells;
    this.order = order;
  }

  /** The columns' names. For a goal, its variables in the order of their first use. */
  public List<String> columns() {
    List<String> names = new ArrayList<>();
    for (int column = 0; column < arity; column++) {
      names.add(relation.columns().get(column).name());
    }
    return names;
  }

  /** Whether a column holds numbers of any kind, rather than text. */
  public boolean isNumeric(int column) {
    return kind(column) != Kind.SYMBOL && !relation.columns().get(column).type().isCompound();
  }

  /** The relation's name, without the library's prefix. */
  public String name() {
    return relation.shortName();
  }

  /** Whether a column holds floats. */
  public boolean isFloat(int column) {
    return kind(column) == Kind.FLOAT;
  }

  /** Whether a column holds symbols, such as identifiers, rather than numbers or records. */
  public boolean isSymbol(int column) {
    return kind(column) == Kind.SYMBOL;
  }

  @Override
  public int size() {
    return order.length;
  }

  @Override
  public Row get(int index) {
    return new Row(this, order[index]);
  }

  /** The same rows as people expect them: numbers by value and the rest by text. */
  public Table sorted() {
    long[] keys = cells.clone();
    for (int column = 0; column < arity; column++) {
      if (!isNumeric(column)) {
        rankByText(keys, column);
      }
      for (int at = column; isNumeric(column) && at < keys.length; at += arity) {
        keys[at] = RowOrder.signedKey(kind(column), keys[at]);
      }
    }
    return new Table(this, RowOrder.of(keys, arity, order.length));
  }

  private void rankByText(long[] keys, int column) {
    Map<Long, String> texts = new LinkedHashMap<>();
    for (int row = 0; row < order.length; row++) {
      if (!texts.containsKey(cell(row, column))) {
        texts.put(cell(row, column), text(row, column));
      }
    }
    List<Map.Entry<Long, String>> distinct = new ArrayList<>(texts.entrySet());
    // Map.Entry's own comparator is a lambda, and the first of those slows the start.
    distinct.sort(
        new Comparator<>() {
          @Override
          public int compare(Map.Entry<Long, String> first, Map.Entry<Long, String> second) {
            return first.getValue().compareTo(second.getValue());
          }
        });
    Map<Long, Integer> ranks = new LinkedHashMap<>();
    for (Map.Entry<Long, String> entry : distinct) {
      ranks.put(entry.getKey(), ranks.size());
    }
    for (int at = column; at < keys.length; at += arity) {
      keys[at] = ranks.getOrDefault(keys[at], 0);
    }
  }

  /** The rows for each value in a column. */
  public Map<Value, List<Row>> groupBy(int column) {
    Map<Value, List<Row>> groups = new LinkedHashMap<>();
    for (Row row : this) {
      List<Row> group = groups.get(row.value(column));
      if (group == null) {
        group = new ArrayList<>(2);
        groups.put(row.value(column), group);
      }
      group.add(row);
    }
    return Collections.unmodifiableMap(groups);
  }

  int arity() {
    return arity;
  }

  Symbols symbols() {
    return symbols;
  }

  long cell(int row, int column, Kind expected) {
    requireKind(relation, column, expected);
    return cell(row, column);
  }

  private long cell(int row, int column) {
    return cells[row * arity + column];
  }

  long rank(int row, int column) {
    return RowOrder.signedKey(kind(column), cell(row, column));
  }

  String text(int row, int column) {
    return ValueText.render(relation.columns().get(column).type(), cell(row, column), values);
  }

  Compound compound(int row, int column) {
    return new Compound(relation.columns().get(column).type(), cell(row, column), symbols, values);
  }

  private Kind kind(int column) {
    return relation.columns().get(column).type().kind();
  }

  /** Unsigned columns count as numbers. */
  static void requireKind(Declaration relation, int column, Kind expected) {
    Kind kind = relation.columns().get(column).type().kind();
    if ((kind == Kind.UNSIGNED ? Kind.NUMBER : kind) != expected) {
      throw new IllegalArgumentException(
          "column " + column + " of " + relation.signature() + " is not a " + expected);
    }
  }

  /** The rows as the engine holds them, in this table's order. */
  Rows raw() {
    return new Rows() {
      @Override
      public long size() {
        return order.length;
      }

      @Override
      public void forEach(Consumer<long[]> action) {
        for (int row : order) {
          action.accept(Arrays.copyOfRange(cells, row * arity, (row + 1) * arity));
        }
      }
    };
  }
}
