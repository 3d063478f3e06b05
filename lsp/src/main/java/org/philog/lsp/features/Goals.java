package org.philog.lsp.features;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.Command;
import org.philog.engine.check.Category;
import org.philog.engine.check.Symbol;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Names;
import org.philog.lsp.goals.Evaluator;
import org.philog.lsp.program.Program;
import org.philog.lsp.program.SourceFile;
import org.philog.lsp.syntax.Call;
import org.philog.lsp.syntax.Role;
import org.philog.lsp.syntax.Statement;
import org.philog.lsp.syntax.Word;
import org.philog.lsp.text.Text;

/** Finds the goals that the text at the cursor stands for. */
public final class Goals {
  /** Takes a file's URI, and a goal or a position. */
  public static final String RUN = "philog.runGoal";

  private static final Pattern COMMENTED = Pattern.compile("\uFEFF?\\s*//+\\s*\\?-(.*)");
  private static final int LONGEST_TITLE = 60;

  private Goals() {}

  /** The likeliest first: the selection, a {@code // ?-} line, the rule's body, the relation. */
  public static List<String> at(Cursor cursor, int selectionEnd) {
    Text text = cursor.file().text();
    if (selectionEnd > cursor.offset()) {
      String selected = text.content().substring(cursor.offset(), selectionEnd).strip();
      if (selected.contains("(") && !selected.contains(":-") && !selected.startsWith(".")) {
        return List.of(selected.replaceFirst(",$", ""));
      }
    }
    Matcher comment =
        COMMENTED.matcher(
            text.content()
                .substring(text.lineStart(cursor.offset()), text.endOfLine(cursor.offset())));
    if (comment.matches()) {
      return List.of(comment.group(1).strip());
    }
    Word word = cursor.file().syntax().before(cursor.offset() + 1);
    if (word == null || text.lineStart(cursor.offset()) > word.statement().end()) {
      return List.of();
    }
    Statement statement = word.statement();
    Word arrow = statement.arrow();
    List<String> goals = new ArrayList<>();
    Call call = word.call() == null ? null : word.call().named();
    Word relation =
        word.role() == Role.RELATION ? word : call != null ? call.callee() : statement.subject();
    for (Symbol symbol :
        relation == null ? List.<Symbol>of() : cursor.meanings().symbols(relation)) {
      if (symbol.category() == Category.RELATION && symbol.isReachable()) {
        goals.add(allRows(cursor.program(), symbol));
      }
    }
    // The names in a component mean something only through an instance.
    if (arrow != null
        && statement.macro() == null
        && cursor.meanings().components(statement).contains("")
        && arrow.end() < statement.end()) {
      goals.add(
          cursor.offset() >= arrow.start() ? 0 : goals.size(),
          text.content().substring(arrow.end(), statement.end()).strip());
    }
    return goals;
  }

  static String allRows(Program program, Symbol relation) {
    String shortName = Names.shortName(relation.name());
    boolean isKnown =
        !relation.isPrivate()
            && program.symbols().resolve(Category.RELATION, shortName, "").contains(relation);
    return relation.columns().stream()
        .map(Column::name)
        .map(name -> name.matches("[\\w?]+") ? name : "iteration")
        .collect(Collectors.joining(", ", (isKnown ? shortName : relation.name()) + "(", ")"));
  }

  public static Command command(String uri, String goal) {
    String line = goal.replaceAll("\\s+", " ");
    return new Command(
        "Run " + (line.length() > LONGEST_TITLE ? line.substring(0, LONGEST_TITLE) + " ..." : line),
        RUN,
        List.of(uri, goal));
  }

  /** A lens over each relation that a file declares. Resolving one counts its rows. */
  public static List<CodeLens> lenses(Program program, SourceFile file, String uri) {
    List<CodeLens> lenses = new ArrayList<>();
    for (Word word : file.syntax().words()) {
      for (Symbol relation :
          word.declares() && word.role() == Role.RELATION
              ? program.meanings(file.path()).symbols(word)
              : List.<Symbol>of()) {
        if (relation.isReachable()) {
          lenses.add(new CodeLens(file.range(word), null, List.of(uri, relation.name())));
        }
      }
    }
    return lenses;
  }

  public static CompletableFuture<Command> counted(
      Program program, String uri, String name, Evaluator evaluator) {
    return program.symbols().resolve(Category.RELATION, name, "").stream()
        .findFirst()
        .map(
            relation ->
                evaluator
                    .count(program, relation)
                    .thenApply(
                        rows ->
                            new Command(
                                Names.shortName(name)
                                    + ": "
                                    + (rows.isEmpty()
                                        ? "not counted while there are errors"
                                        : rows),
                                RUN,
                                List.of(uri, allRows(program, relation)))))
        .orElse(CompletableFuture.completedFuture(new Command("", "")));
  }
}
