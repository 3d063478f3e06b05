package org.philog.lsp.features;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.philog.engine.check.Category;
import org.philog.engine.check.Symbol;
import org.philog.lsp.program.Meanings.Slot;
import org.philog.lsp.program.Place;
import org.philog.lsp.program.Program;
import org.philog.lsp.syntax.Statement;

/** Signatures and docs, as Markdown. */
final class Descriptions {
  private static final int LONGEST_QUOTE = 1500;
  private static final int MOST_KEYWORDS = 80;

  /** What the first word of a doc promises. */
  private static final Map<String, String> TRUST =
      Map.of(
          "Exact.", "**Exact**: just the true rows",
          "Must.", "**Must**: only true rows, but some may be missing, so do not negate it",
          "May.", "**May**: every true row and perhaps more, so its negation is safe",
          "Heuristic.", "**Heuristic**: rows may be wrong or missing");

  private Descriptions() {}

  static String code(String text) {
    // A fence is longer than any run of backticks inside it.
    String fence =
        "`"
            .repeat(
                Math.max(
                    3,
                    Pattern.compile("`+")
                        .matcher(text)
                        .results()
                        .mapToInt(run -> run.group().length() + 1)
                        .max()
                        .orElse(0)));
    return fence + "datalog\n" + text + "\n" + fence;
  }

  /** Each reads {@code name: Type}. */
  static List<String> parameters(Symbol symbol) {
    return symbol.columns().stream()
        .map(column -> (column.name().isEmpty() ? "" : column.name() + ": ") + column.type())
        .toList();
  }

  static String signature(String name, Symbol symbol) {
    String sigil =
        symbol.category() == Category.BRANCH
            ? "$"
            : symbol.category() == Category.FUNCTOR ? "@" : "";
    return sigil + name + "(" + String.join(", ", parameters(symbol)) + ")";
  }

  /** A declaration as it was written, and the comment above it. */
  static String quoted(Place place) {
    Statement statement = place.word().statement();
    int end =
        statement.keyword().equals(".comp")
            ? statement.words().get(statement.words().size() - 1).start()
            : statement.end();
    String text = place.file().text().content().substring(statement.start(), end).strip();
    return paragraphs(
        code(text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + " ..." : text),
        comment(place));
  }

  /** A relation's doc with its example apart, and what kind of relation it is. */
  static String doc(Program program, Symbol symbol) {
    Place place = program.declaration(symbol);
    String comment = place == null ? "" : comment(place);
    if (symbol.category() != Category.RELATION) {
      return comment;
    }
    String[] parts = comment.split("(?m)(^|\\s)Example: ", 2);
    String[] words = parts[0].split("\\s+", 2);
    boolean statesTrust = TRUST.containsKey(words[0]) && words.length == 2;
    return paragraphs(
        statesTrust ? words[1] : parts[0],
        parts.length > 1
            ? "Example:\n" + code(parts[1].strip()).replaceFirst("datalog", "text")
            : "",
        (statesTrust ? TRUST.get(words[0]) + ". " : "") + kind(symbol));
  }

  private static String kind(Symbol relation) {
    Set<String> marks = relation.marks();
    return Stream.of(
            marks.contains("provided")
                ? "Java fills it."
                : relation.isLibrary() ? "The library's rules derive it." : "",
            marks.contains("view") ? "It is a view, which is expanded at each use." : "",
            marks.contains("extensible") && relation.isLibrary()
                ? "You may add rows to `" + relation.name() + "`."
                : "",
            relation.isPrivate() ? "It is private, and may change." : "")
        .filter(sentence -> !sentence.isEmpty())
        .collect(Collectors.joining(" "));
  }

  /** Empty if the column may hold any text. */
  static String keywords(Program program, Slot slot) {
    List<String> known = program.keywords(slot.owner(), slot.index());
    return known.isEmpty() || known.size() > MOST_KEYWORDS
        ? ""
        : "`" + slot.column().name() + "` is one of `" + String.join("`, `", known) + "`.";
  }

  private static String comment(Place place) {
    return place.file().syntax().commentAbove(place.word().statement());
  }

  static String paragraphs(String... parts) {
    return Stream.of(parts)
        .filter(part -> !part.isBlank())
        .map(String::strip)
        .collect(Collectors.joining("\n\n"));
  }

  static MarkupContent markdown(String text) {
    return new MarkupContent(MarkupKind.MARKDOWN, text);
  }
}
