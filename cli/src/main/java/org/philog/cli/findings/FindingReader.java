package org.philog.cli.findings;

import java.io.File;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Row;
import org.philog.analysis.Session;
import org.philog.analysis.names.SourceExpressions;
import org.philog.cli.console.BadInputException;
import org.philog.cli.report.Finding;
import org.philog.cli.report.Finding.Note;
import org.philog.cli.report.Finding.Rule;
import org.philog.cli.report.SourceFiles;
import org.philog.cli.report.SourcePlace;
import org.philog.ir.Block;
import org.philog.ir.Call;
import org.philog.ir.Function;
import org.philog.ir.GlobalAlias;
import org.philog.ir.Value;

/** Puts the rows of {@code finding} for one module into the source's places and names. */
public final class FindingReader {
  private static final String FINDING = "philog.finding";
  private static final String STEP = "philog.finding_step";
  private static final String RULE = "philog.finding_rule";
  private static final String IDLE = "philog.idle_relation";

  public static final List<String> RELATIONS = List.of(FINDING, STEP, RULE);

  private static final String PLACEHOLDER = "{}";

  /** A finding, and the source function that it is in. */
  public record Placed(Finding finding, String function) {}

  private final Session session;
  private final SourcePlace module;
  private final SourceFiles lines;
  private final Map<String, Rule> rules = new LinkedHashMap<>();

  public FindingReader(Session session, File module, SourceFiles lines) {
    this.session = session;
    this.module = new SourcePlace(module, 0, 0);
    this.lines = lines;
    for (Row idle : session.relation(IDLE).sorted()) {
      session.leaveEmpty(idle.text(0));
    }
    session.derive(RELATIONS);
    for (Row row : session.relation(RULE).sorted()) {
      if (!List.of("error", "warning", "note").contains(row.text(1))) {
        throw new BadInputException(
            "finding_rule",
            "the level of " + row.text(0) + " must be error, warning or note, not " + row.text(1));
      }
      rules.putIfAbsent(row.text(0), new Rule(row.text(0), row.text(1), row.text(2), row.text(3)));
    }
  }

  public List<Rule> rules() {
    return List.copyOf(rules.values());
  }

  public List<Placed> findings() {
    Map<List<String>, TreeMap<Long, Row>> paths = new HashMap<>();
    for (Row step : session.relation(STEP).sorted()) {
      paths.computeIfAbsent(key(step), key -> new TreeMap<>()).putIfAbsent(step.number(3), step);
    }
    List<Placed> found = new ArrayList<>();
    for (Row row : session.relation(FINDING).sorted()) {
      Value at = row.valueOrNull(1);
      SourcePlace place = place(at);
      String text = fill(row.text(3), subject(row, lines.line(place)));
      List<Note> path = new ArrayList<>();
      for (Row step : paths.getOrDefault(key(row), new TreeMap<>()).values()) {
        addNote(step, path);
      }
      if (path.isEmpty()) {
        path.add(new Note(place, text));
      }
      Rule rule = rules.getOrDefault(row.text(0), Rule.named(row.text(0)));
      Function function = at == null ? null : at.enclosingFunction();
      String name = function == null ? null : SourceExpressions.of(function);
      found.add(
          new Placed(new Finding(rule, text, place, path, List.of(), null), String.valueOf(name)));
    }
    found.sort(Comparator.comparing(placed -> placed.finding().place()));
    return found;
  }

  /** A step that is a block stands at the branch that leads there, unless both share a line. */
  private void addNote(Row step, List<Note> path) {
    Value value = step.valueOrNull(4);
    if (value instanceof Block block && !block.predecessors().isEmpty()) {
      SourcePlace test = place(block.predecessors().get(0).terminator());
      long line = place(block).line();
      if (line != test.line()) {
        path.add(new Note(test, fill(step.text(5), "line " + line)));
      }
    } else {
      path.add(new Note(place(value), fill(step.text(5), callee(value))));
    }
  }

  private static List<String> key(Row row) {
    return row.texts().subList(0, 3);
  }

  /** Code that was inlined from a system header stands at the user's call. */
  private SourcePlace place(@Nullable Value value) {
    SourcePlace place = SourcePlace.of(value);
    for (SourcePlace call : SourcePlace.inlinedCalls(value)) {
      place = place == null || place.isInSystemHeader() ? call : place;
    }
    return place == null ? module : place;
  }

  private static String subject(Row row, String line) {
    Value value = row.valueOrNull(2);
    if (value == null) {
      return row.text(2);
    }
    String name =
        value instanceof Function function
            ? SourceExpressions.of(function)
            : SourceExpressions.of(value, line);
    if (name != null) {
      return "'" + name + "'";
    } else if (value instanceof Call) {
      return "the result of " + callee(value);
    }
    Function function = value.enclosingFunction();
    return function != null && function.subprogram() != null ? "a pointer" : row.text(2);
  }

  private static String callee(@Nullable Value value) {
    String name = null;
    if (value instanceof Call call) {
      // A constructor or destructor is often an alias of its twin.
      Value target = call.callee() instanceof GlobalAlias alias ? alias.target() : call.callee();
      name =
          target instanceof Function function
              ? SourceExpressions.of(function)
              : SourceExpressions.of(target, "");
    }
    // The slot of a virtual table has no name in the source.
    return name == null || name.contains("_vptr") || name.startsWith("*")
        ? "the call"
        : "'" + name + "'";
  }

  /** Words that open the sentence get its capital, which a quoted name does not take. */
  private static String fill(String sentence, String words) {
    String text = sentence.replace(PLACEHOLDER, words);
    boolean opens = sentence.startsWith(PLACEHOLDER) && words.matches("(a|the) .*");
    return opens ? Character.toUpperCase(text.charAt(0)) + text.substring(1) : text;
  }
}
