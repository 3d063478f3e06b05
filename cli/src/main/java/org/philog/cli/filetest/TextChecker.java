package org.philog.cli.filetest;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.philog.cli.filetest.Directive.Kind;

/** Matches CHECK directives against a module's lines, in the manner of LLVM's FileCheck. */
final class TextChecker {
  /** {@code {{regex}}}, {@code [[NAME:regex]]} or {@code [[NAME]]}. */
  private static final Pattern HOLE =
      Pattern.compile("\\{\\{(.+?)\\}\\}(?!\\})|\\[\\[([A-Za-z]\\w*)(?::(.+?))?\\]\\](?!\\])");

  private static final int LINES_SHOWN = 25;

  private final List<String> lines = new ArrayList<>();
  private final Map<String, String> captures = new HashMap<>();

  /** The first line that is not yet matched or passed. */
  private int cursor;

  /** Comment lines are dropped, since the directives themselves are among them. */
  TextChecker(String text) {
    text.lines()
        .map(TextChecker::squeezed)
        .filter(line -> !line.isEmpty() && !line.startsWith(";"))
        .forEach(lines::add);
  }

  /** Labels cut the text into parts, and each other check must match within its own part. */
  void check(List<Directive> checks) throws UnmetExpectation {
    int first = 0;
    for (int n = 0; n <= checks.size(); n++) {
      if (n == checks.size()) {
        checkPart(checks.subList(first, n), lines.size());
      } else if (checks.get(n).kind() == Kind.CHECK_LABEL) {
        int label = require(checks.get(n), lines.size());
        checkPart(checks.subList(first, n), label);
        cursor = label + 1;
        first = n + 1;
      }
    }
  }

  private void checkPart(List<Directive> checks, int end) throws UnmetExpectation {
    List<Directive> forbidden = new ArrayList<>();
    for (Directive check : checks) {
      if (check.kind() == Kind.CHECK_NOT) {
        forbidden.add(check);
        continue;
      }
      int found = require(check, check.kind() == Kind.CHECK ? end : Math.min(end, cursor + 1));
      requireAbsent(forbidden, found);
      forbidden.clear();
      cursor = found + 1;
    }
    requireAbsent(forbidden, end);
  }

  private int require(Directive check, int end) throws UnmetExpectation {
    int found = find(check, end);
    if (found < 0) {
      List<String> next = lines.subList(cursor, Math.min(lines.size(), cursor + LINES_SHOWN));
      String where =
          check.kind() == Kind.CHECK_NEXT ? "the next line does not match" : "no match for";
      throw new UnmetExpectation(
          check,
          where + ": " + check.text() + "\n  looking from:\n    " + String.join("\n    ", next));
    }
    return found;
  }

  private void requireAbsent(List<Directive> forbidden, int end) throws UnmetExpectation {
    for (Directive check : forbidden) {
      int found = find(check, end);
      if (found >= 0) {
        throw new UnmetExpectation(check, "'" + check.text() + "' is in: " + lines.get(found));
      }
    }
  }

  private int find(Directive check, int end) throws UnmetExpectation {
    List<String> defined = new ArrayList<>();
    Pattern pattern = compile(check, defined);
    for (int n = cursor; n < end; n++) {
      Matcher match = pattern.matcher(lines.get(n));
      if (match.find()) {
        for (int group = 0; group < defined.size(); group++) {
          captures.put(defined.get(group), match.group("hole" + group));
        }
        return n;
      }
    }
    return -1;
  }

  private Pattern compile(Directive check, List<String> defined) throws UnmetExpectation {
    String text = squeezed(check.text());
    if (text.isEmpty()) {
      throw new UnmetExpectation(check, "the pattern is empty");
    }
    StringBuilder regex = new StringBuilder();
    int from = 0;
    for (Matcher hole = HOLE.matcher(text); hole.find(); from = hole.end()) {
      regex.append(Pattern.quote(text.substring(from, hole.start())));
      String name = hole.group(2);
      if (name == null) {
        regex.append("(?:").append(hole.group(1)).append(')');
      } else if (hole.group(3) != null) {
        regex
            .append("(?<hole")
            .append(defined.size())
            .append('>')
            .append(hole.group(3))
            .append(')');
        defined.add(name);
      } else if (defined.contains(name)) {
        regex.append("\\k<hole").append(defined.lastIndexOf(name)).append('>');
      } else if (captures.containsKey(name)) {
        regex.append(Pattern.quote(captures.get(name)));
      } else {
        throw new UnmetExpectation(check, "no earlier check captured [[" + name + "]]");
      }
    }
    try {
      return Pattern.compile(regex + Pattern.quote(text.substring(from)));
    } catch (PatternSyntaxException e) {
      throw new UnmetExpectation(check, "bad regular expression: " + e.getDescription());
    }
  }

  private static String squeezed(String line) {
    return line.strip().replaceAll("[ \t]+", " ");
  }
}
