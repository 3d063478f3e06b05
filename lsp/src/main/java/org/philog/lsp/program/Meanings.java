package org.philog.lsp.program;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.philog.engine.check.Category;
import org.philog.engine.check.Symbol;
import org.philog.engine.schema.Column;
import org.philog.lsp.syntax.Call;
import org.philog.lsp.syntax.Role;
import org.philog.lsp.syntax.Statement;
import org.philog.lsp.syntax.Word;

/** What the words of a file mean in one program. The file may be newer than the program. */
public final class Meanings {
  private final Program program;
  private final List<String> hosts;

  /** A long file spells few names, and one look-up may go through every symbol. */
  private final Map<Lookup, List<Symbol>> resolved = new ConcurrentHashMap<>();

  private record Lookup(Category category, String path, String component, boolean mayBeAnywhere) {}

  /** A column of a relation, or a field of a branch. */
  public record Slot(Symbol owner, int index) {
    public Column column() {
      return owner.columns().get(index);
    }
  }

  Meanings(Program program, List<String> hosts) {
    this.hosts = hosts;
    this.program = program;
  }

  /**
   * The paths of the components that a statement stands in: one, unless its file is included twice.
   */
  public List<String> components(Statement statement) {
    String own = statement.component();
    return hosts.stream()
        .map(host -> host.isEmpty() || own.isEmpty() ? host + own : host + "." + own)
        .toList();
  }

  /** Whether the name is a variable or a column, which only its statement knows. */
  public boolean isLocal(Word word) {
    return word.role() == Role.LOCAL
        && parameter(word) == null
        && !isMacro(word)
        && symbols(word).isEmpty();
  }

  /** Where the name of anything but a local is declared. */
  public Set<Place> declarations(SourceFile file, Word word) {
    Word parameter = parameter(word);
    if (parameter != null) {
      return Set.of(new Place(file, parameter));
    }
    Set<Place> places = new LinkedHashSet<>();
    symbols(word).stream().map(program::declaration).filter(Objects::nonNull).forEach(places::add);
    if (places.isEmpty() && word.role() != Role.NONE) {
      places.addAll(program.macros().getOrDefault(word.text(), List.of()));
    }
    if (places.isEmpty() && word.role() != Role.ARGUMENT && word.role() != Role.LOCAL) {
      places.addAll(program.unseen(word));
    }
    return places;
  }

  /** What the engine knows under this name. Empty for a local, a parameter or a macro. */
  public List<Symbol> symbols(Word word) {
    if (parameter(word) != null || (isMacro(word) && !word.declares())) {
      return List.of();
    }
    Statement statement = word.statement();
    for (Category category : categories(word)) {
      // A macro may be used in any component, and a component may be inherited.
      boolean mayBeAnywhere =
          word.role() != Role.LOCAL
              && (statement.macro() != null || category == Category.COMPONENT);
      List<Symbol> found =
          resolved.computeIfAbsent(
              new Lookup(category, word.path(), statement.component(), mayBeAnywhere),
              lookup -> resolve(lookup, word));
      if (!found.isEmpty() && !(word.role() == Role.LOCAL && found.get(0).isLibrary())) {
        return found;
      }
    }
    return List.of();
  }

  private List<Symbol> resolve(Lookup lookup, Word word) {
    List<Symbol> found =
        components(word.statement()).stream()
            .flatMap(
                component ->
                    program.symbols().resolve(lookup.category, lookup.path, component).stream())
            .distinct()
            .toList();
    return found.isEmpty() && lookup.mayBeAnywhere
        ? program.symbols().anywhere(lookup.category, word.text())
        : found;
  }

  private List<Category> categories(Word word) {
    return switch (word.role()) {
      case RELATION, TYPE, BRANCH, COMPONENT, INSTANCE, FUNCTOR ->
          List.of(Category.valueOf(word.role().name()));
      case ARGUMENT -> List.of(Category.TYPE, Category.COMPONENT, Category.BRANCH);
      // A macro can be given the name of anything, or stand for one.
      case LOCAL ->
          isGivenToMacro(word)
                  || (word.statement().macro() != null && word.statement().words().size() == 1)
              ? List.of(Category.values())
              : List.of();
      case MACRO, NONE -> List.of();
    };
  }

  private boolean isGivenToMacro(Word word) {
    Call call = word.call();
    return call != null && call.callee() != null && isMacro(call.callee());
  }

  private boolean isMacro(Word word) {
    return program.macros().containsKey(word.text());
  }

  /** A component's parameter stands for a type, a branch or a component; a macro's for anything. */
  private static @Nullable Word parameter(Word word) {
    Word parameter = word.role() == Role.NONE ? null : word.statement().parameter(word.text());
    boolean isOfMacro = parameter != null && parameter.statement().keyword().equals("#define");
    return isOfMacro
            || (Set.of(Role.TYPE, Role.BRANCH, Role.COMPONENT, Role.ARGUMENT).contains(word.role())
                && word.pathStart() == word.start())
        ? parameter
        : null;
  }

  /** The column whose argument is being written in a call. */
  public Optional<Slot> slot(@Nullable Call call) {
    if (call == null || call.callee() == null || call.callee().declares()) {
      return Optional.empty();
    }
    return symbols(call.callee()).stream()
        .findFirst()
        .filter(owner -> call.argument() < owner.columns().size())
        .map(owner -> new Slot(owner, call.argument()));
  }

  /** The columns in which a variable stands, those in its rule's body first. */
  public Stream<Slot> slots(Word variable) {
    Word arrow = variable.statement().arrow();
    return variable.statement().words().stream()
        .filter(word -> word.role() == Role.LOCAL && word.text().equals(variable.text()))
        .sorted(Comparator.comparing(word -> arrow != null && word.start() < arrow.start()))
        .flatMap(word -> slot(word.call()).stream());
  }
}
