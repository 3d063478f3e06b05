package org.philog.cli.filetest;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One comment line of a test, such as {@code ; HOLDS: loop(_)}. */
record Directive(Kind kind, String text, int line, int column) {
  private static final Pattern LINE = Pattern.compile("(?:;+|//+)\\s*([A-Z][A-Z_-]{2,}):(.*)");

  /** Capitalized words that people start plain comments with. */
  private static final Set<String> REMARKS = Set.of("NOTE", "TODO", "FIXME");

  enum Kind {
    OPTIONS,
    RULE,
    QUERY,
    ROW,
    HOLDS,
    NEVER,
    OPT,
    CHECK,
    CHECK_NEXT,
    CHECK_NOT,
    CHECK_LABEL,
    UNCHANGED,
    ERROR,
    WARNING,
    /** Reported, since a misspelt expectation would otherwise pass. */
    UNKNOWN;

    String spelling() {
      return name().replace('_', '-');
    }

    boolean isCheck() {
      return name().startsWith("CHECK");
    }
  }

  /** The directives among a file's lines, each of which is a comment and nothing else. */
  static List<Directive> read(List<String> lines) {
    List<Directive> directives = new ArrayList<>();
    for (int n = 0; n < lines.size(); n++) {
      String line = lines.get(n).replace("\uFEFF", "");
      Matcher found = LINE.matcher(line.strip());
      if (found.matches() && !REMARKS.contains(found.group(1))) {
        Kind kind = kind(found.group(1));
        String text = kind == Kind.UNKNOWN ? found.group(1) : found.group(2).strip();
        directives.add(new Directive(kind, text, n + 1, line.indexOf(found.group(1)) + 1));
      }
    }
    return directives;
  }

  private static Kind kind(String word) {
    for (Kind kind : Kind.values()) {
      if (kind.spelling().equals(word)) {
        return kind;
      }
    }
    return Kind.UNKNOWN;
  }
}
