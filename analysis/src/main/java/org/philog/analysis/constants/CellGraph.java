package org.philog.analysis.constants;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Facts;
import org.philog.analysis.Row;
import org.philog.analysis.RowWriter;
import org.philog.analysis.Table;
import org.philog.ir.Value;

/** The lattice's cells, numbered, each with those that its bounds are computed from. */
final class CellGraph {
  static final List<String> NEEDS = List.of("may_flow", "cell_operation", "constant_bounds");

  /** How a cell's bounds come about. */
  enum Kind {
    /** They are given, or are those of a comparison, which widen at most once. */
    SOURCE,
    /** The hull of all that flows in. */
    MERGE,
    /** They may lie outside those of the operands, so that a cycle could creep. */
    ARITHMETIC,
    /** Those of the first operand, cut down by the second. */
    FILTER,
    /** All numbers on one side of the operand. */
    HALF_LINE
  }

  final int[][] inputs;
  final Kind[] kinds;

  /** The numbers of the constants among the cells. */
  final Map<Integer, Long> literals = new HashMap<>();

  /** The row that defines each cell, which is in a column that depends on its kind. */
  private final @Nullable Row[] definitions;

  /** By symbol, one more than its cell's number. */
  private int[] numbers = new int[1024];

  private int count;

  CellGraph(Facts facts) {
    Table flows = facts.relation("may_flow");
    Table operations = facts.relation("cell_operation");
    int most = 2 * flows.size() + 3 * operations.size();
    int[] from = new int[flows.size() + 2 * operations.size()];
    int[] to = new int[from.length];
    Kind[] found = new Kind[most];
    definitions = new Row[most];
    int edges = 0;
    for (Row row : flows) {
      int cell = number(row, 1);
      found[cell] = Kind.MERGE;
      definitions[cell] = row;
      from[edges] = number(row, 0);
      to[edges++] = cell;
    }
    Map<Long, Kind> kindOfOperation = new HashMap<>();
    for (Row row : operations) {
      Kind kind = kindOfOperation.get(row.symbol(1));
      if (kind == null) {
        kind = kindOf(row.text(1));
        kindOfOperation.put(row.symbol(1), kind);
      }
      int cell = number(row, 0);
      found[cell] = kind;
      definitions[cell] = row;
      for (int column = 3; column <= 4 && kind != Kind.SOURCE; column++) {
        from[edges] = number(row, column);
        to[edges++] = cell;
      }
    }
    kinds = Arrays.copyOf(found, count);
    for (int cell = 0; cell < count; cell++) {
      kinds[cell] = kinds[cell] == null ? Kind.SOURCE : kinds[cell];
    }
    inputs = group(from, to, edges);
    for (Row row : facts.relation("constant_bounds")) {
      long symbol = row.symbol(0);
      if (row.number(1) == row.number(2) && symbol < numbers.length && numbers[(int) symbol] != 0) {
        literals.put(numbers[(int) symbol] - 1, row.number(1));
      }
    }
  }

  private static Kind kindOf(String operation) {
    return switch (operation) {
      case "eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge" -> Kind.SOURCE;
      case "meet", "differ", "sext", "bitcast" -> Kind.FILTER;
      default -> operation.startsWith("all ") ? Kind.HALF_LINE : Kind.ARITHMETIC;
    };
  }

  private int number(Row row, int column) {
    int symbol = Math.toIntExact(row.symbol(column));
    if (symbol >= numbers.length) {
      numbers = Arrays.copyOf(numbers, 2 * symbol);
    }
    if (numbers[symbol] == 0) {
      numbers[symbol] = ++count;
    }
    return numbers[symbol] - 1;
  }

  /** Keeps the order of the edges, so an operation has its left operand first. */
  private int[][] group(int[] from, int[] to, int edges) {
    int[] unfilled = new int[count];
    for (int edge = 0; edge < edges; edge++) {
      unfilled[to[edge]]++;
    }
    int[][] groups = new int[count][];
    for (int cell = 0; cell < count; cell++) {
      groups[cell] = new int[unfilled[cell]];
    }
    for (int edge = edges - 1; edge >= 0; edge--) {
      groups[to[edge]][--unfilled[to[edge]]] = from[edge];
    }
    return groups;
  }

  /** Writes a merge or an operation as the next column. */
  RowWriter put(int cell, RowWriter out) {
    Row row = requireNonNull(definitions[cell]);
    int column = kinds[cell] == Kind.MERGE ? 1 : 0;
    // Going from a value's text back to its symbol would index all the names of its function.
    Value value = row.valueOrNull(column);
    return value != null ? out.put(value) : out.put(row.text(column));
  }
}
