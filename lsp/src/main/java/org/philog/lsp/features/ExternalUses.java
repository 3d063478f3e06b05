package org.philog.lsp.features;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.philog.engine.check.Category;
import org.philog.engine.check.Symbol;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Names;
import org.philog.engine.schema.Type;
import org.philog.engine.syntax.Strings;
import org.philog.engine.syntax.Token.Sort;
import org.philog.lsp.features.Navigation.Span;
import org.philog.lsp.program.Meanings;
import org.philog.lsp.program.Place;
import org.philog.lsp.program.Program;
import org.philog.lsp.program.Refusal;
import org.philog.lsp.syntax.Role;
import org.philog.lsp.syntax.Statement;
import org.philog.lsp.syntax.Word;

/**
 * The uses of a name that no check sees: in pragmas, in the names and the rows of fact files, and
 * in Java. A renaming takes them along, or is refused.
 */
final class ExternalUses {
  private static final Pattern LISTED = Pattern.compile("[\\w?.]+");
  private static final Set<String> LISTING_PRAGMAS =
      Set.of("inline-exclude", "magic-transform", "magic-transform-exclude", "suppress-warnings");

  private final Program program;
  private final Word word;
  private final Set<Symbol> renamed;
  private final Map<Span, String> edits = new LinkedHashMap<>();

  private ExternalUses(Program program, Word word, List<Place> places) {
    this.program = program;
    this.word = word;
    renamed =
        places.stream()
            .filter(place -> program.file(place.file().path()) != null)
            .flatMap(place -> symbols(place).stream())
            .collect(Collectors.toSet());
  }

  /** The further edits that a program needs when {@code word} gets a new name at these places. */
  static Map<Span, String> edits(Program program, Word word, List<Place> places, String name) {
    ExternalUses uses = new ExternalUses(program, word, places);
    if (uses.renames(Category.FUNCTOR)) {
      throw new Refusal(word.text() + " is the name of a Java method, and cannot be renamed here");
    }
    uses.followInputs();
    uses.followPragmas(name);
    return uses.edits;
  }

  private void followInputs() {
    Set<String> written = new HashSet<>();
    for (Place place : words(".input", each -> each.role() == Role.RELATION)) {
      Map<String, String> options = options(place.word().statement());
      String medium = options.getOrDefault("IO", "file");
      boolean goesByName =
          !options.containsKey("name")
              && (medium.equals("sqlite")
                  || (medium.endsWith("file") && !options.containsKey("filename")));
      for (Symbol relation : symbols(place)) {
        written.add(relation.name());
        requireSameRows(relation, medium.startsWith("json"));
        if (goesByName && relation.isReachable() && getsNewName(relation)) {
          keepName(place, relation);
        }
      }
    }
    // What is left is read by a macro's directive, or has the qualifier `input`.
    for (Symbol relation : program.inputs()) {
      if (!written.contains(relation.name())) {
        requireSameRows(relation, false);
        if (getsNewName(relation)) {
          throw otherFile(relation);
        }
      }
    }
  }

  /** Gives the option {@code name} to a directive, which must then serve no other relation. */
  private void keepName(Place place, Symbol relation) {
    Statement directive = place.word().statement();
    Meanings meanings = program.meanings(place.file().path());
    List<Word> words = directive.words();
    if (!meanings.components(directive).equals(List.of(""))
        || directive.macro() != null
        || words.stream().filter(each -> each.role() == Role.RELATION).count() > 1) {
      throw otherFile(relation);
    }
    String option = "name=" + Strings.quote(Names.shortName(relation.name()));
    Word bracket = words.stream().filter(each -> each.is("(")).findFirst().orElse(null);
    int at = (bracket == null ? place.word() : bracket).end();
    edits.put(
        new Span(place.file().path(), place.file().text().range(at, at)),
        bracket == null ? "(" + option + ")" : option + (options(directive).isEmpty() ? "" : ", "));
  }

  private static Refusal otherFile(Symbol relation) {
    return new Refusal(
        Names.shortName(relation.name())
            + " would be read from another file; first give it an .input of its own, outside components and macros");
  }

  /** Rows spell their branches, and in JSON may spell their columns and fields. */
  private void requireSameRows(Symbol relation, boolean isJson) {
    boolean isColumn = isJson && word.role() == Role.LOCAL && !word.statement().isRule();
    Deque<Column> columns = new ArrayDeque<>(relation.columns());
    Set<Type> seen = new HashSet<>();
    while (!columns.isEmpty()) {
      Column column = columns.remove();
      Type type = column.type().root();
      if ((isColumn && column.name().equals(word.text())) || hasRenamedBranch(type)) {
        throw new Refusal(
            "the rows that "
                + Names.shortName(relation.name())
                + " reads may spell "
                + word.text());
      } else if (seen.add(type)) {
        columns.addAll(type.fields());
        type.branches().forEach(branch -> columns.addAll(branch.fields()));
      }
    }
  }

  /** A branch of a component's type may be written with its instance. */
  private boolean hasRenamedBranch(Type type) {
    return !type.branches().isEmpty()
        && (renames(Category.BRANCH)
            ? renamed.stream()
                .anyMatch(branch -> type.branch(Names.shortName(branch.name())) != null)
            : renames(Category.INSTANCE) && renamedIn(type.name()).findAny().isPresent());
  }

  private void followPragmas(String name) {
    for (Place place : words(".pragma", ExternalUses::listsRelations)) {
      int start = place.word().start();
      String list = place.file().text().content().substring(start, place.word().end());
      for (MatchResult listed : LISTED.matcher(list).results().toList()) {
        for (Symbol symbol : renamedIn(listed.group()).toList()) {
          int end = start + listed.start() + symbol.name().length();
          edits.put(
              new Span(
                  place.file().path(), place.file().text().range(end - word.text().length(), end)),
              name);
        }
      }
    }
  }

  private static boolean listsRelations(Word value) {
    List<Word> words = value.statement().words();
    return words.size() == 3
        && words.get(2).equals(value)
        && value.sort() == Sort.STRING
        && LISTING_PRAGMAS.contains(words.get(1).text());
  }

  private boolean renames(Category category) {
    return renamed.stream().anyMatch(symbol -> symbol.category() == category);
  }

  private boolean getsNewName(Symbol relation) {
    return renamedIn(relation.name()).findAny().isPresent();
  }

  /** What is renamed of a full name: the relation itself, or an instance around it. */
  private Stream<Symbol> renamedIn(String relation) {
    return renamed.stream()
        .filter(
            symbol ->
                symbol.category() == Category.INSTANCE
                    ? relation.startsWith(symbol.name() + ".")
                    : symbol.category() == Category.RELATION && relation.equals(symbol.name()));
  }

  private List<Symbol> symbols(Place place) {
    return program.meanings(place.file().path()).symbols(place.word());
  }

  /** Some words of all the program's directives of one kind. */
  private List<Place> words(String keyword, Predicate<Word> fits) {
    return program.files().stream()
        .filter(file -> file.text().content().contains(keyword))
        .flatMap(
            file ->
                file.syntax().words().stream()
                    .filter(each -> each.statement().keyword().equals(keyword) && fits.test(each))
                    .map(each -> new Place(file, each)))
        .toList();
  }

  private static Map<String, String> options(Statement directive) {
    Map<String, String> options = new LinkedHashMap<>();
    List<Word> words = directive.words();
    for (int at = 1; at + 1 < words.size(); at++) {
      if (words.get(at).is("=")) {
        options.put(words.get(at - 1).text(), words.get(at + 1).text());
      }
    }
    return options;
  }
}
