package org.philog.cli.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One result of a scan or a goal, in a form that holds no IR.
 *
 * @param path the steps that lead to the place, in order
 * @param fingerprint tells the finding from all others, and outlives edits elsewhere
 */
public record Finding(
    Rule rule,
    String text,
    SourcePlace place,
    List<Note> path,
    List<Note> related,
    @Nullable String fingerprint) {

  /** The level is error, warning or note. */
  public record Rule(String id, String level, String summary, String help) {
    /** A rule of which only the name is known. */
    public static Rule named(String id) {
      return new Rule(id, "warning", id, "Reported by the rule " + id + ".");
    }
  }

  public record Note(SourcePlace place, String text) {}

  public Finding withFingerprint(String given) {
    return new Finding(rule, text, place, path, related, given);
  }
}
