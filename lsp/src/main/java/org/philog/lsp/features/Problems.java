package org.philog.lsp.features;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.philog.engine.source.Diagnostic.Severity;
import org.philog.engine.syntax.Token.Sort;
import org.philog.lsp.program.Meanings;
import org.philog.lsp.program.Program;
import org.philog.lsp.program.SourceFile;
import org.philog.lsp.syntax.Call;
import org.philog.lsp.syntax.Role;
import org.philog.lsp.syntax.Syntax;
import org.philog.lsp.syntax.Word;
import org.philog.lsp.text.Text;

/** A program's errors and warnings in the protocol's terms, and the edits that may mend them. */
public final class Problems {
  private static final int MOST_PER_FILE = 500;

  /** One of them, in the file where the editor shows it. */
  private record Problem(SourceFile file, Diagnostic shown, List<String> fixes) {}

  private Problems() {}

  private static List<Problem> of(Program program) {
    List<Problem> problems = new ArrayList<>();
    Map<Path, Integer> counts = new HashMap<>();
    for (org.philog.engine.source.Diagnostic found : program.diagnostics()) {
      SourceFile file = program.file(found.start());
      boolean isOwn = file != null && program.file(file.path()) != null;
      // An error in a file that cannot be shown, such as a macro's option, goes to the main one.
      file = isOwn ? file : program.file(program.root());
      if (file != null && counts.merge(file.path(), 1, Integer::sum) <= MOST_PER_FILE) {
        Text text = file.text();
        Range range =
            isOwn
                ? text.range(text.offset(found.start()), text.offset(found.end()))
                : text.range(0, 0);
        DiagnosticSeverity severity =
            found.severity() == Severity.ERROR
                ? DiagnosticSeverity.Error
                : DiagnosticSeverity.Warning;
        problems.add(
            new Problem(
                file,
                new Diagnostic(range, isOwn ? found.cause() : found.toString(), severity, "philog"),
                isOwn ? found.fixes() : List.of()));
      }
    }
    return problems;
  }

  /** By the files that have any. */
  public static Map<Path, List<Diagnostic>> byFile(Program program) {
    return of(program).stream()
        .collect(
            Collectors.groupingBy(
                problem -> problem.file.path(),
                Collectors.mapping(Problem::shown, Collectors.toList())));
  }

  /** Says why a file that looks clean has not been checked. */
  public static Diagnostic unchecked(Program program) {
    Range top = new Range(new Position(0, 0), new Position(0, 0));
    return new Diagnostic(
        top,
        "these rules are not checked until this is mended: " + program.errors().get(0),
        DiagnosticSeverity.Information,
        "philog");
  }

  /** The fixes for the problems on the lines of a range. */
  public static List<CodeAction> fixes(Program program, SourceFile file, String uri, Range lines) {
    List<CodeAction> actions = new ArrayList<>();
    for (Problem problem : of(program)) {
      Range range = problem.shown.getRange();
      if (problem.file.equals(file)
          && range.getEnd().getLine() >= lines.getStart().getLine()
          && range.getStart().getLine() <= lines.getEnd().getLine()) {
        edits(program, problem)
            .forEach(
                (title, edit) -> {
                  CodeAction action = new CodeAction(title);
                  action.setKind(CodeActionKind.QuickFix);
                  action.setDiagnostics(List.of(problem.shown));
                  action.setEdit(new WorkspaceEdit(Map.of(uri, List.of(edit))));
                  actions.add(action);
                });
      }
    }
    return actions;
  }

  private static Map<String, TextEdit> edits(Program program, Problem problem) {
    Map<String, TextEdit> edits = new LinkedHashMap<>();
    Text text = problem.file.text();
    Syntax syntax = problem.file.syntax();
    String cause = problem.shown.getMessage().getLeft();
    int start = text.offset(problem.shown.getRange().getStart());
    int end = text.offset(problem.shown.getRange().getEnd());
    int from = start < end && "$@".indexOf(text.content().charAt(start)) >= 0 ? start + 1 : start;
    String written = text.content().substring(from, end);
    for (String fix : problem.fixes) {
      // What a macro wrote is reported at the macro's name, which is not the word to replace.
      if (cause.matches("(?s).*(?<![\\w?])" + Pattern.quote(written) + "(?![\\w?]).*")
          || fix.startsWith("as(" + written + ",")) {
        edits.put("Change " + written + " to " + fix, new TextEdit(text.range(from, end), fix));
      }
    }
    Word previous = syntax.before(start);
    if (previous != null && cause.matches("(?s)expected (',' or '\\.'|'\\.' or ':-').*")) {
      edits.put(
          "Add the missing full stop",
          new TextEdit(text.range(previous.end(), previous.end()), "."));
    }
    Word word = syntax.at(start + 1);
    if (word != null
        && word.statement().isRule()
        && cause.matches("(?s)unknown relation " + Pattern.quote(word.text()) + "(;.*)?")) {
      int above = text.lineStart(word.statement().start());
      String indent = text.content().substring(above, word.statement().start());
      String declaration =
          declaration(program.meanings(problem.file.path()), word)
              + text.lineBreak()
              + (indent.isBlank() ? indent : "");
      edits.put(
          "Declare " + word.text(),
          new TextEdit(
              text.range(word.statement().start(), word.statement().start()), declaration));
    }
    return edits;
  }

  /** Each column takes the name and the type of the atom's argument, as far as that has them. */
  private static String declaration(Meanings meanings, Word relation) {
    Map<Integer, String> columns = new TreeMap<>();
    Set<String> names = new HashSet<>();
    for (Word word : relation.statement().words()) {
      Call call = word.call();
      if (call != null
          && relation.equals(call.callee())
          && !word.is("(")
          && !word.is(",")
          && !columns.containsKey(call.argument())) {
        boolean isNamed = word.role() == Role.LOCAL && names.add(word.text());
        String type =
            meanings
                .slots(word)
                .findFirst()
                .map(slot -> slot.column().type().toString())
                .orElse(word.sort() == Sort.STRING ? "symbol" : "number");
        columns.put(
            call.argument(),
            (isNamed ? word.text() : "column" + (call.argument() + 1)) + ": " + type);
      }
    }
    return ".decl " + relation.text() + "(" + String.join(", ", columns.values()) + ")";
  }
}
