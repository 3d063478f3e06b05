package org.philog.cli.filetest;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.philog.analysis.Analysis;
import org.philog.analysis.Row;
import org.philog.analysis.Table;
import org.philog.cli.filetest.Directive.Kind;
import org.philog.engine.schema.Declaration;

/** Judges the rows that rules derive. */
final class GoalChecker {
  private static final int ROWS_SHOWN = 20;

  private GoalChecker() {}

  /** Checks a QUERY with its ROWs, a HOLDS or a NEVER. */
  static void check(Analysis analysis, Directive goal, List<Directive> rows)
      throws UnmetExpectation {
    Set<String> found = texts(analysis.query(goal.text()));
    if (goal.kind() == Kind.HOLDS) {
      if (found.isEmpty()) {
        throw new UnmetExpectation(goal, "does not hold: " + goal.text());
      }
      return;
    }
    Set<String> missing = new LinkedHashSet<>();
    for (Directive row : rows) {
      missing.add(normalized(row.text()));
    }
    Set<String> extra = new LinkedHashSet<>(found);
    extra.removeAll(missing);
    missing.removeAll(found);
    if (!missing.isEmpty() || !extra.isEmpty()) {
      String cause = goal.kind() == Kind.NEVER ? "holds: " : "other rows for: ";
      throw new UnmetExpectation(
          goal, cause + goal.text() + listed("missing", missing) + listed("unexpected", extra));
    }
  }

  /** Describes each of the {@code violation_} relations among these that has rows. */
  static List<String> violations(Analysis analysis, List<Declaration> relations) {
    List<String> names = new ArrayList<>();
    for (Declaration relation : relations) {
      String name = relation.name();
      if (name.startsWith("violation_", name.lastIndexOf('.') + 1)) {
        names.add(name);
      }
    }
    analysis.derive(names);
    List<String> broken = new ArrayList<>();
    for (String name : names) {
      if (!analysis.relation(name).isEmpty()) {
        broken.add(name + " has rows" + listed("row", texts(analysis.relation(name))));
      }
    }
    return broken;
  }

  private static Set<String> texts(Table table) {
    Set<String> texts = new LinkedHashSet<>();
    for (Row row : table.sorted()) {
      texts.add(normalized(String.join(" | ", row.texts())));
    }
    return texts;
  }

  /** Lets rows be aligned in columns. */
  private static String normalized(String row) {
    return row.replaceAll("\\s*\\|\\s*", " | ").strip();
  }

  private static String listed(String label, Set<String> rows) {
    StringBuilder text = new StringBuilder();
    rows.stream()
        .filter(row -> !row.isEmpty())
        .limit(ROWS_SHOWN)
        .forEach(row -> text.append("\n  ").append(label).append(": ").append(row));
    return text
        + (rows.size() > ROWS_SHOWN ? "\n  and " + (rows.size() - ROWS_SHOWN) + " more" : "");
  }
}
