package org.philog.engine.check;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Names;
import org.philog.engine.syntax.Statement;

/**
 * What names mean in a program, for tools. A place in the program is given as the path of the
 * component around it, such as {@code Outer.Inner}, and is empty at the top. An index never
 * changes, so any threads may use it.
 */
public final class SymbolIndex {
  private final Map<Category, Map<String, Symbol>> symbols = new EnumMap<>(Category.class);
  private final String top;

  /** For each instance of each component, the prefixes under which a name is sought. */
  private final Map<String, Set<List<String>>> prefixes = new HashMap<>();

  /** The components into whose bodies each file is included. */
  private final Map<String, Set<String>> hosts = new HashMap<>();

  private SymbolIndex(Namespace namespace) {
    top = namespace.top().prefix();
    for (Category category : Category.values()) {
      symbols.put(category, new LinkedHashMap<>());
    }
    Components components = namespace.components();
    components.instantiateUnused().forEach(this::add);
    components.instances().forEach((name, at) -> add(new Symbol(Category.INSTANCE, name, at)));
    components
        .scopes()
        .forEach(
            (path, scopes) ->
                prefixes.put(
                    path,
                    scopes.stream()
                        .map(SymbolIndex::prefixes)
                        .collect(Collectors.toCollection(LinkedHashSet::new))));
    namespace.types().symbols().forEach(this::add);
    for (DeclaredRelation relation : namespace.relations()) {
      Statement.RelationDecl syntax = relation.syntax();
      List<Column> columns = namespace.types().shown(syntax.columns(), relation.scope());
      add(
          new Symbol(
              Category.RELATION, relation.name(), syntax.location(), columns, syntax.marks()));
    }
    for (Scoped<Statement.FunctorDecl> functor : namespace.functors().values()) {
      List<Column> parameters =
          namespace.signature(functor).stream()
              .limit(functor.statement().parameters().size())
              .map(type -> new Column("", type))
              .toList();
      add(
          new Symbol(
              Category.FUNCTOR,
              functor.statement().name(),
              functor.statement().location(),
              parameters,
              Set.of()));
    }
  }

  private SymbolIndex(SymbolIndex own, SymbolIndex library) {
    top = own.top;
    prefixes.putAll(own.prefixes);
    hosts.putAll(own.hosts);
    for (Category category : Category.values()) {
      symbols.put(category, new LinkedHashMap<>(own.all(category)));
      all(category).putAll(library.all(category));
    }
  }

  /** Call it last: it adds instances, and so perhaps errors, to the namespace. */
  public static SymbolIndex of(Namespace namespace) {
    return new SymbolIndex(namespace);
  }

  /** This index of a program, with the library's names behind its own. */
  public SymbolIndex over(SymbolIndex library) {
    return new SymbolIndex(this, library);
  }

  private void add(String path, Statement.Component component) {
    add(new Symbol(Category.COMPONENT, top + path, component.location()));
    for (Statement statement : component.body()) {
      String file = statement.location().file();
      if (!file.equals(component.location().file())) {
        hosts.computeIfAbsent(file, unused -> new LinkedHashSet<>()).add(path);
      }
    }
  }

  /** The files that are included into the bodies of components, each with those components. */
  public Map<String, Set<String>> hosts() {
    return hosts;
  }

  private void add(Symbol symbol) {
    all(symbol.category()).put(symbol.name(), symbol);
  }

  private Map<String, Symbol> all(Category category) {
    return Objects.requireNonNull(symbols.get(category));
  }

  private static List<String> prefixes(Scope innermost) {
    List<String> found = new ArrayList<>();
    for (Scope scope = innermost; scope != null; scope = scope.parent()) {
      found.add(scope.prefix());
    }
    return found;
  }

  private Set<List<String>> prefixes(Category category, String component) {
    if (category != Category.COMPONENT) {
      return prefixes.getOrDefault(component, Set.of(List.of(top)));
    }
    List<String> outward = new ArrayList<>();
    for (int end = component.length(); end > 0; end = component.lastIndexOf('.', end - 1)) {
      outward.add(top + component.substring(0, end) + ".");
    }
    outward.add(top);
    return Set.of(outward);
  }

  /** What a name means. Instances of one component may disagree, so there can be several. */
  public List<Symbol> resolve(Category category, String written, String component) {
    List<Symbol> found = new ArrayList<>();
    for (List<String> outward : prefixes(category, component)) {
      Stream.concat(
              outward.stream().map(prefix -> prefix + written),
              Stream.of(Names.LIBRARY + Names.shortName(written)))
          .map(all(category)::get)
          .filter(Objects::nonNull)
          .findFirst()
          .ifPresent(found::add);
    }
    return found;
  }

  /** What a word means wherever it means anything. Empty if it is declared in several places. */
  public List<Symbol> anywhere(Category category, String word) {
    String ending = "." + word;
    List<Symbol> found =
        all(category).values().stream()
            .filter(symbol -> !isForeign(symbol) && symbol.name().endsWith(ending))
            .toList();
    return found.stream().map(Symbol::location).distinct().count() == 1 ? found : List.of();
  }

  /** What a rule in this component can name, by its shortest name there; the nearest come first. */
  public Map<String, Symbol> visible(Category category, String component) {
    Map<String, Symbol> visible = new LinkedHashMap<>();
    for (String prefix : prefixes(category, component).iterator().next()) {
      for (Symbol symbol : all(category).values()) {
        if (symbol.name().startsWith(prefix)
            && !isForeign(symbol)
            && symbol.name().indexOf(Variables.MARK, prefix.length()) < 0) {
          visible.putIfAbsent(symbol.name().substring(prefix.length()), symbol);
        }
      }
    }
    for (Symbol symbol : all(category).values()) {
      if (isForeign(symbol) && symbol.isReachable() && !symbol.isPrivate()) {
        String name = Names.shortName(symbol.name());
        visible.put(visible.containsKey(name) ? symbol.name() : name, symbol);
      }
    }
    return visible;
  }

  private boolean isForeign(Symbol symbol) {
    return top.isEmpty() && symbol.isLibrary();
  }
}
