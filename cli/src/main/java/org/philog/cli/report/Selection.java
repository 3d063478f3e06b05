package org.philog.cli.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Row;
import org.philog.analysis.Table;
import org.philog.cli.console.UsageException;
import org.philog.engine.schema.Column;
import org.philog.engine.source.Suggestions;

/** {@code --sort} and {@code --limit}. They hold over the rows of all modules together. */
public final class Selection {
  private static final String DESCENDING = ":desc";
  private static final String ASCENDING = ":asc";

  /** Stands for the column that names the module. */
  private static final int MODULE = -1;

  private record Key(int column, boolean isNumeric, boolean isDescending) {}

  /** A number as bits that sort as signed, or else text. */
  private record Cell(long rank, String text) {}

  /** What is printed for a row, with the cells that place it. */
  private record Entry<T>(List<Cell> cells, T shown) {}

  private final List<Key> keys = new ArrayList<>();
  private final int limit;

  /**
   * @param sorts each reads {@code COLUMN} or {@code COLUMN:desc}
   * @param moduleColumn null unless a column names the module
   */
  public Selection(
      List<String> sorts, int limit, List<Column> columns, @Nullable String moduleColumn) {
    this.limit = limit;
    List<String> names = columns.stream().map(Column::name).toList();
    for (String sort : sorts) {
      boolean hasDirection = sort.endsWith(DESCENDING) || sort.endsWith(ASCENDING);
      String name = hasDirection ? sort.substring(0, sort.lastIndexOf(':')) : sort;
      int column = names.indexOf(name);
      if (column < 0 && !name.equals(moduleColumn)) {
        throw new UsageException(
            "--sort takes COLUMN or COLUMN:desc, and the goal has no column '"
                + name
                + "'"
                + (names.isEmpty() ? "" : ", only " + String.join(", ", names))
                + Suggestions.forName(name, names));
      }
      keys.add(
          new Key(
              column,
              column != MODULE && Answer.isNumeric(columns.get(column)),
              sort.endsWith(DESCENDING)));
    }
  }

  /** The best rows so far. Rows that tie stay in the order in which they were added. */
  public final class Best<T> {
    private final List<Entry<T>> entries = new ArrayList<>();
    private long total;

    public void addAll(Best<T> later) {
      entries.addAll(later.entries);
      total += later.total;
      if (entries.size() > limit) {
        trim(entries);
      }
    }

    public List<T> rows() {
      trim(entries);
      return entries.stream().map(Entry::shown).toList();
    }

    /** How many rows there were before the limit. */
    public long total() {
      return total;
    }
  }

  public <T> Best<T> none() {
    return new Best<>();
  }

  /** Selects from one module's rows. {@code shown} gives what to print for the row at an index. */
  public <T> Best<T> of(String module, Table rows, IntFunction<T> shown) {
    List<Entry<Integer>> places = new ArrayList<>();
    for (int at = 0; at < rows.size() && (at < limit || !keys.isEmpty()); at++) {
      Row row = rows.get(at);
      places.add(new Entry<>(keys.stream().map(key -> cell(key, row, module)).toList(), at));
    }
    trim(places);
    Best<T> best = new Best<>();
    best.total = rows.size();
    places.forEach(place -> best.entries.add(new Entry<>(place.cells, shown.apply(place.shown))));
    return best;
  }

  private static Cell cell(Key key, Row row, String module) {
    return key.isNumeric
        ? new Cell(row.rank(key.column), "")
        : new Cell(0, key.column == MODULE ? module : row.text(key.column));
  }

  private <T> void trim(List<Entry<T>> entries) {
    entries.sort(Comparator.comparing(Entry::cells, this::compare));
    entries.subList(Math.min(limit, entries.size()), entries.size()).clear();
  }

  private int compare(List<Cell> first, List<Cell> second) {
    for (int at = 0; at < keys.size(); at++) {
      int order = Long.compare(first.get(at).rank, second.get(at).rank);
      order = order != 0 ? order : first.get(at).text.compareTo(second.get(at).text);
      if (order != 0) {
        return keys.get(at).isDescending ? -order : order;
      }
    }
    return 0;
  }
}
