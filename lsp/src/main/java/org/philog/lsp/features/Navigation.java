package org.philog.lsp.features;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.jsonrpc.CancelChecker;
import org.philog.engine.syntax.Token.Sort;
import org.philog.lsp.program.Checker;
import org.philog.lsp.program.Place;
import org.philog.lsp.program.Program;
import org.philog.lsp.program.SourceFile;
import org.philog.lsp.syntax.Role;
import org.philog.lsp.syntax.Word;

/** Finds where a name is declared, and where it is used. */
public final class Navigation {
  private Navigation() {}

  /** A word of a file, in a form that is the same in every program that has the file. */
  public record Span(Path file, Range range) {
    static Span of(Place place) {
      return new Span(place.file().path(), place.file().range(place.word()));
    }
  }

  public static List<Span> definitions(Cursor cursor, Checker checker) {
    Word word = cursor.word();
    if (word == null) {
      return List.of();
    } else if (word.sort() == Sort.STRING && word.statement().keyword().endsWith("include")) {
      Range top = new Range(new Position(0, 0), new Position(0, 0));
      return checker
          .included(cursor.file().path(), word.text())
          .map(file -> new Span(file, top))
          .stream()
          .toList();
    } else if (cursor.meanings().isLocal(word)) {
      // A variable gets its value in the body.
      Word arrow = word.statement().arrow();
      return locals(cursor, word).stream()
          .min(Comparator.comparing(place -> arrow != null && place.word().start() < arrow.start()))
          .map(Span::of)
          .stream()
          .toList();
    }
    return cursor.meanings().declarations(cursor.file(), word).stream().map(Span::of).toList();
  }

  public static List<Span> references(
      Cursor cursor, boolean withDeclarations, Checker checker, CancelChecker request) {
    Word word = cursor.word();
    if (word == null) {
      return List.of();
    }
    List<Place> found =
        cursor.meanings().isLocal(word)
            ? locals(cursor, word)
            : uses(cursor, word, programs(cursor, word, checker, request));
    return found.stream()
        .filter(place -> withDeclarations || !place.word().declares())
        .map(Span::of)
        .toList();
  }

  static List<Place> locals(Cursor cursor, Word word) {
    return word.statement().words().stream()
        .filter(each -> each.role() == Role.LOCAL && each.text().equals(word.text()))
        .map(each -> new Place(cursor.file(), each))
        .toList();
  }

  /** The programs that can see what a name means. Several may share one file. */
  static List<Program> programs(Cursor cursor, Word word, Checker checker, CancelChecker request) {
    List<Program> programs = new ArrayList<>(List.of(cursor.program()));
    for (Place declaration : cursor.meanings().declarations(cursor.file(), word)) {
      checker.addSharers(declaration.file().path(), word.text(), programs, request);
    }
    return programs;
  }

  /**
   * The words that mean what this one does. A word in a component may mean another declaration in
   * each instance, and then all of those count as one.
   */
  static List<Place> uses(Cursor cursor, Word word, List<Program> programs) {
    Map<Span, Place> namesakes = new LinkedHashMap<>();
    Map<Span, Set<Span>> meant = new HashMap<>();
    for (Program program : programs) {
      for (SourceFile file : program.files()) {
        for (Word each :
            file.text().content().contains(word.text()) ? file.syntax().words() : List.<Word>of()) {
          if (each.isName() && each.text().equals(word.text())) {
            Span span = Span.of(new Place(file, each));
            namesakes.put(span, new Place(file, each));
            meant
                .computeIfAbsent(span, unused -> new HashSet<>())
                .addAll(declarations(program, file, each));
          }
        }
      }
    }
    Set<Span> wanted = new HashSet<>(declarations(cursor.program(), cursor.file(), word));
    for (boolean grew = true; grew; ) {
      grew = false;
      for (Set<Span> declarations : meant.values()) {
        grew |= !Collections.disjoint(declarations, wanted) && wanted.addAll(declarations);
      }
    }
    namesakes
        .keySet()
        .removeIf(span -> Collections.disjoint(meant.getOrDefault(span, Set.of()), wanted));
    return List.copyOf(namesakes.values());
  }

  private static List<Span> declarations(Program program, SourceFile file, Word word) {
    return program.meanings(file.path()).declarations(file, word).stream().map(Span::of).toList();
  }
}
