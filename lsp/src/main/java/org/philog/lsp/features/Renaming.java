package org.philog.lsp.features;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.jsonrpc.CancelChecker;
import org.philog.engine.syntax.Lexer;
import org.philog.lsp.features.Navigation.Span;
import org.philog.lsp.program.Checker;
import org.philog.lsp.program.Place;
import org.philog.lsp.program.Program;
import org.philog.lsp.program.Refusal;
import org.philog.lsp.program.SourceFile;
import org.philog.lsp.syntax.Role;
import org.philog.lsp.syntax.Word;
import org.philog.lsp.text.Text;

/**
 * Renames a name wherever it means the same. The programs are checked with the change first, and it
 * is refused if it brings an error, or makes any name mean something else.
 */
public final class Renaming {
  private Renaming() {}

  /** The name under the cursor, if it can be renamed. */
  public static Range prepare(Cursor cursor, Checker checker) {
    return cursor.file().range(renamable(cursor, checker));
  }

  private static Word renamable(Cursor cursor, Checker checker) {
    Word word = cursor.word();
    if (word == null || word.role() == Role.NONE) {
      throw new Refusal("there is no name here");
    }
    boolean isLocal = cursor.meanings().isLocal(word);
    Set<Place> declarations =
        isLocal
            ? Set.of(new Place(cursor.file(), word))
            : cursor.meanings().declarations(cursor.file(), word);
    if (declarations.isEmpty()) {
      throw new Refusal(word.text() + " is not declared");
    }
    for (Place declaration : declarations) {
      if (checker.isLibraryCopy(declaration.file().path())) {
        throw new Refusal(word.text() + " is the library's, and cannot be renamed");
      } else if (!declaration.word().text().equals(word.text())) {
        throw new Refusal(word.text() + " is declared by the macro " + declaration.word().text());
      }
    }
    return word;
  }

  /** The edits, by file. */
  public static Map<Path, List<TextEdit>> rename(
      Cursor cursor, String name, Checker checker, CancelChecker request) {
    Word word = renamable(cursor, checker);
    if (!name.matches("[A-Za-z_?][\\w?]*") || Lexer.KEYWORDS.contains(name)) {
      throw new Refusal(
          name + (Lexer.KEYWORDS.contains(name) ? " is a reserved word" : " is not a name"));
    }
    boolean isLocal = cursor.meanings().isLocal(word);
    List<Program> programs =
        isLocal ? List.of(cursor.program()) : Navigation.programs(cursor, word, checker, request);
    List<Place> places = uses(cursor, word, programs);
    Map<Path, List<Place>> byFile =
        places.stream()
            .collect(
                Collectors.groupingBy(
                    place -> place.file().path(), TreeMap::new, Collectors.toList()));
    Map<Path, SourceFile> edited = new HashMap<>();
    byFile.forEach((path, own) -> edited.put(path, renamed(own, name)));
    List<Program> after = new ArrayList<>();
    for (Program program : programs) {
      request.checkCanceled();
      after.add(checker.with(program, edited));
      requireNoNewError(program, after.get(after.size() - 1));
    }
    long earlier =
        places.stream()
            .filter(
                place ->
                    place.file().path().equals(cursor.file().path())
                        && place.word().start() < word.start())
            .count();
    Cursor moved =
        new Cursor(
            after.get(0),
            edited.getOrDefault(cursor.file().path(), cursor.file()),
            word.start() + (int) earlier * (name.length() - word.text().length()));
    Word changed = moved.word();
    if (changed == null || uses(moved, changed, after).size() != places.size()) {
      throw new Refusal(name + " already means something else here");
    }
    Map<Span, String> texts = new LinkedHashMap<>();
    places.forEach(place -> texts.put(Span.of(place), name));
    programs.forEach(program -> texts.putAll(ExternalUses.edits(program, word, places, name)));
    Map<Path, List<TextEdit>> edits = new TreeMap<>();
    texts.forEach(
        (span, text) ->
            edits
                .computeIfAbsent(span.file(), unused -> new ArrayList<>())
                .add(new TextEdit(span.range(), text)));
    return edits;
  }

  private static List<Place> uses(Cursor cursor, Word word, List<Program> programs) {
    return cursor.meanings().isLocal(word)
        ? Navigation.locals(cursor, word)
        : Navigation.uses(cursor, word, programs);
  }

  /** The places are of one file, and in its order. */
  private static SourceFile renamed(List<Place> places, String name) {
    SourceFile file = places.get(0).file();
    String content = file.text().content();
    StringBuilder text = new StringBuilder();
    int copied = 0;
    for (Place place : places) {
      text.append(content, copied, place.word().start()).append(name);
      copied = place.word().end();
    }
    return new SourceFile(
        file.path(), new Text(text.append(content, copied, content.length()).toString()));
  }

  private static void requireNoNewError(Program before, Program after) {
    if (after.errors().size() > before.errors().size()) {
      Set<String> known =
          before.errors().stream()
              .map(error -> error.start().file() + error.start().line())
              .collect(Collectors.toSet());
      throw new Refusal(
          "renaming would bring an error: "
              + after.errors().stream()
                  .min(
                      Comparator.comparing(
                          error -> known.contains(error.start().file() + error.start().line())))
                  .orElseThrow());
    }
  }
}
