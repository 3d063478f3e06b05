package org.philog.engine.eval;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Location;
import org.philog.engine.plan.Plan;
import org.philog.engine.table.Table;

/**
 * Time and new rows by rule, with the last plan of each, and the size and layout of each relation.
 */
final class Profile {
  /** The totals of one way to run a rule. Its time includes planning, compiling and indexing. */
  static final class Entry {
    private final String title;
    private long nanos;
    private long rows;
    private long runs;
    long steps;
    int sweeps;
    int droppedPlans;
    boolean interpreted;
    @Nullable Plan plan;

    Entry(String title) {
      this.title = title;
    }

    void add(long elapsedNanos, long newRows) {
      nanos += elapsedNanos;
      rows += newRows;
      runs++;
    }
  }

  private final Map<String, Entry> entries = new LinkedHashMap<>();
  private final StringBuilder relations = new StringBuilder();

  synchronized Entry entry(Location location, String relation, String variant) {
    return entries.computeIfAbsent(
        location + " " + relation + (variant.isEmpty() ? "" : " (" + variant + ")"), Entry::new);
  }

  synchronized void addRelation(Table table) {
    String layout = table.setColumn() < 0 ? "rows" : "sets of column " + table.setColumn();
    relations.append(
        String.format(
            Locale.ROOT, "%12d  %s, as %s\n", table.size(), table.relation().name(), layout));
  }

  /** The slowest rules come first. */
  synchronized String report() {
    if (relations.isEmpty() && entries.isEmpty()) {
      return "";
    }
    List<Entry> sorted = new ArrayList<>(entries.values());
    sorted.sort(Comparator.comparingLong(entry -> -entry.nanos));
    StringBuilder text = new StringBuilder("        ms     new rows     runs        steps  rule\n");
    for (Entry entry : sorted) {
      text.append(
          String.format(
              Locale.ROOT,
              "%10.1f %12d %8d %12d  %s\n",
              entry.nanos / 1e6,
              entry.rows,
              entry.runs,
              entry.steps,
              entry.title
                  + (entry.interpreted ? ", interpreted" : "")
                  + (entry.sweeps == 0 ? "" : ", " + entry.sweeps + " as sweeps")
                  + (entry.droppedPlans == 0 ? "" : ", plans dropped: " + entry.droppedPlans)));
      if (entry.plan != null) {
        text.append(entry.plan.toString().indent(49));
      }
    }
    return text.append("\n        rows  relation\n").append(relations).toString();
  }
}
