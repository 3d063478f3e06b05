package org.philog.policy.drools;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.drools.drl.parser.ParserError;
import org.kie.internal.builder.KnowledgeBuilderResult;
import org.kie.memorycompiler.CompilationProblem;
import org.philog.transforms.choice.PolicyException;

/**
 * Turns Drools' errors into {@code file:line:column: error: cause}. Many come without a line, or
 * with one in generated Java. Those are placed on the line of the policy that shares most words
 * with the faulty code.
 */
final class Diagnostics {
  private static final int MOST_ERRORS = 5;
  private static final Pattern WORD = Pattern.compile("[\\w$]+");
  private static final Pattern COMMENT = Pattern.compile("(?s)(\"[^\"\n]*\")|//[^\n]*|/\\*.*?\\*/");

  /** Its line counts from a brace that Drools puts on a line before the action. */
  private static final Pattern IN_ACTION =
      Pattern.compile(
          "Unable to parse consequence.*?\\(line (\\d+),col \\d+\\) (Parse error\\. )?");

  private final PolicySource source;
  private final List<String> lines;

  Diagnostics(PolicySource source) {
    this.source = source;
    this.lines = withoutComments(source.text()).lines().toList();
  }

  /** Throws if Drools found errors. */
  void check(Iterable<? extends KnowledgeBuilderResult> errors) {
    Set<String> messages = new LinkedHashSet<>();
    for (KnowledgeBuilderResult error : errors) {
      String cause = tidy(error.getMessage());
      int line = error.getLines().length > 0 ? error.getLines()[0] : 0;
      if (error instanceof ParserError syntax) {
        // What follows a syntax error is mostly its echo.
        int row = line > 0 ? line : lines.size();
        throw new PolicyException(source.error(row, syntax.getCol() + 1, cause));
      }
      Matcher inAction = IN_ACTION.matcher(cause);
      if (line > 0 && inAction.lookingAt()) {
        line = firstLineOfAction(line) + Integer.parseInt(inAction.group(1)) - 2;
        cause = "syntax error in the action: " + cause.substring(inAction.end());
      }
      messages.add(line > 0 ? source.error(line, indent(line), cause) : place(cause, cause, ""));
    }
    raise(messages);
  }

  /** Throws if the Java that was generated from the policy has errors. */
  void checkJava(CompilationProblem[] errors, Map<String, String> java) {
    Set<String> messages = new LinkedHashSet<>();
    for (CompilationProblem error : errors) {
      String text = java.getOrDefault(error.getFileName(), "");
      String line = text.lines().skip(Math.max(0, error.getStartLine() - 1)).findFirst().orElse("");
      // The Eclipse compiler's "columns" count from the start of the file.
      int from = error.getStartColumn();
      int to = error.getEndColumn() + 1;
      String culprit =
          0 <= from && from < to && to <= text.length() ? text.substring(from, to) : "";
      messages.add(place(tidy(error.getMessage()), line, culprit));
    }
    raise(messages);
  }

  /** The error for an exception by which Drools refuses a policy. */
  PolicyException unplaced(Exception failure) {
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    String cause = tidy(root.getMessage() == null ? root.toString() : root.getMessage());
    return new PolicyException(place(cause, cause, ""));
  }

  private String place(String cause, String code, String culprit) {
    Set<String> wanted = words(code);
    Set<String> faulty = words(culprit);
    List<Set<String>> all = lines.stream().map(Diagnostics::words).toList();
    int best = 0;
    double bestScore = 0;
    for (int i = 0; i < lines.size(); i++) {
      double score = 0;
      for (String word : all.get(i)) {
        if (wanted.contains(word)) {
          // A word that few lines have says more.
          long spread = all.stream().filter(other -> other.contains(word)).count();
          score += (faulty.contains(word) ? 10.0 : 1.0) / spread;
        }
      }
      if (score > bestScore) {
        best = i + 1;
        bestScore = score;
      }
    }
    if (best == 0) {
      return source.error(0, 0, cause);
    }
    int column = culprit.isEmpty() ? 0 : lines.get(best - 1).indexOf(culprit) + 1;
    return source.error(best, column > 0 ? column : indent(best), cause);
  }

  private int firstLineOfAction(int heading) {
    boolean inAction = false;
    for (int line = heading; line <= lines.size(); line++) {
      String[] parts = lines.get(line - 1).replaceAll("\"[^\"]*\"", "s").split("\\bthen\\b", -1);
      inAction |= parts.length > 1;
      if (inAction && !parts[parts.length - 1].isBlank()) {
        return line;
      }
    }
    return heading;
  }

  private int indent(int line) {
    String text = line <= lines.size() ? lines.get(line - 1) : "";
    return text.length() - text.stripLeading().length() + 1;
  }

  /** The words of some code, with {@code getCost} spelled as {@code cost}. */
  private static Set<String> words(String code) {
    Set<String> words = new HashSet<>();
    for (Matcher word = WORD.matcher(code); word.find(); ) {
      words.add(word.group().replaceFirst("^(get|is)(?=[A-Z])", "").toLowerCase(Locale.ROOT));
    }
    words.removeAll(List.of("org", "philog", "policy", "rule", "import"));
    return words;
  }

  private static String withoutComments(String text) {
    return COMMENT
        .matcher(text)
        .replaceAll(
            found ->
                found.group(1) != null
                    ? Matcher.quoteReplacement(found.group())
                    : found.group().replaceAll("[^\n]", " "));
  }

  private static String tidy(String message) {
    return message
        .replaceFirst("(?s)Problem stacktrace.*", "")
        .replaceFirst("(?s)expected one of .*\";\".*", "expected \";\" or an operator")
        .replaceFirst("(?s), expected one of .{80,}", "")
        .replaceFirst("^\\[ERR \\d+] Line \\d+:-?\\d+ ", "")
        .replaceAll("(class )?org\\.philog\\.policy\\.(compiled\\.\\w+\\.)?", "")
        .replaceAll("\\s+", " ")
        .strip();
  }

  private static void raise(Set<String> messages) {
    if (!messages.isEmpty()) {
      List<String> first = new ArrayList<>(messages);
      throw new PolicyException(
          String.join("\n", first.subList(0, Math.min(MOST_ERRORS, first.size()))));
    }
  }
}
