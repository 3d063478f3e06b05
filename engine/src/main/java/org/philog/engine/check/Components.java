package org.philog.engine.check;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Location;
import org.philog.engine.source.Diagnostics;
import org.philog.engine.syntax.Statement;
import org.philog.engine.syntax.Statement.Component;
import org.philog.engine.syntax.Statement.ComponentUse;
import org.philog.engine.syntax.Statement.Instance;

/** Instantiates components: declares their statements, and those they inherit, under a prefix. */
final class Components {
  private static final int DEEPEST = 200;
  private static final int MOST_COPIES = 100_000;

  /** A component, with the one that it is written in and the namespace of both. */
  private record Definition(Component syntax, @Nullable Definition outer, Namespace home) {
    String name() {
      return syntax.signature().name();
    }

    /** Its name after those of the components that it is written in: {@code Outer.Inner}. */
    String path() {
      return outer == null ? name() : outer.path() + "." + name();
    }
  }

  private final Namespace namespace;
  private final @Nullable Namespace library;
  private final Diagnostics diagnostics;
  private final Map<String, Definition> topLevel = new LinkedHashMap<>();
  private final List<Instance> topInstances = new ArrayList<>();

  /** The relations and components that each component declares itself. */
  private final IdentityHashMap<Component, Map<String, Statement>> contents =
      new IdentityHashMap<>();

  /** The scopes that each component was copied into, by its path. */
  private final Map<String, List<Scope>> scopes = new HashMap<>();

  private final Map<String, Location> instances = new LinkedHashMap<>();
  private int copies;

  Components(Namespace namespace, @Nullable Namespace library) {
    this.namespace = namespace;
    this.library = library;
    this.diagnostics = namespace.diagnostics();
  }

  void define(Component component) {
    String name = namespace.top().prefix() + component.signature().name();
    Definition earlier = topLevel.putIfAbsent(name, new Definition(component, null, namespace));
    if (earlier != null) {
      diagnostics.error(
          component.location(), Namespace.repeated("component", name, earlier.syntax.location()));
    }
  }

  boolean declares(String name) {
    return topLevel.containsKey(name);
  }

  Set<String> names() {
    return topLevel.keySet();
  }

  void instantiate(Instance instance, Scope top) {
    topInstances.add(instance);
    instances.put(top.prefix() + instance.name(), instance.location());
    copy(instance.component(), null, top, top.prefix() + instance.name() + ".", top, Set.of(), 0);
  }

  /**
   * Declares a component's content for the instance {@code prefix}, which stands in {@code parent}.
   * The use stands in {@code user}, where {@code site} gives the parameters their meaning.
   */
  private void copy(
      ComponentUse use,
      @Nullable Definition user,
      Scope site,
      String prefix,
      Scope parent,
      Set<String> overridden,
      int depth) {
    String name = site.argument(use.name());
    String outer = site.outerArgument(name);
    if (outer != null && find(name, user, new ArrayList<>()) == null) {
      name = outer;
    }
    Definition definition = used(use, name, user);
    if (definition == null || copies > MOST_COPIES) {
      return;
    }
    if (depth > DEEPEST || ++copies > MOST_COPIES) {
      diagnostics.error(
          use.location(),
          depth > DEEPEST
              ? "components inherit or instantiate each other more than " + DEEPEST + " deep"
              : "the program has more than " + MOST_COPIES + " instances of components");
      copies = MOST_COPIES + 1;
      return;
    }
    Map<String, String> arguments = new HashMap<>();
    for (int at = 0; at < use.arguments().size(); at++) {
      arguments.put(
          definition.syntax.signature().arguments().get(at),
          site.argument(use.arguments().get(at)));
    }
    Scope scope =
        new Scope(namespace, prefix, parent, arguments, definition.home.top().libraryText());
    if (definition.home == namespace) {
      scopes.putIfAbsent(definition.path(), new ArrayList<>());
      requireNonNull(scopes.get(definition.path())).add(scope);
    }
    Set<String> replaced = new HashSet<>(overridden);
    for (Statement statement : definition.syntax.body()) {
      if (statement instanceof Statement.Overriding overriding) {
        replaced.add(overriding.relation());
      }
    }
    for (ComponentUse base : definition.syntax.bases()) {
      copy(base, definition, scope, prefix, parent, replaced, depth + 1);
    }
    for (Statement statement : definition.syntax.body()) {
      if (statement instanceof Instance inner) {
        instances.put(prefix + inner.name(), inner.location());
        copy(
            inner.component(),
            definition,
            scope,
            prefix + inner.name() + ".",
            scope,
            Set.of(),
            depth + 1);
      } else if (!(statement instanceof Statement.Clause clause
          && overridden.contains(clause.head().relation()))) {
        namespace.declare(statement, scope);
      }
    }
  }

  /** The component that a use names. If there is none, or it does not fit, that is reported. */
  private @Nullable Definition used(ComponentUse use, String name, @Nullable Definition user) {
    Definition definition = find(name, user, new ArrayList<>());
    if (definition == null) {
      diagnostics.add(namespace.top().unknown(Category.COMPONENT, name, use.location()));
      return null;
    }
    int parameters = definition.syntax.signature().arguments().size();
    if (parameters != use.arguments().size()) {
      diagnostics.error(
          use.location(),
          "the component "
              + name
              + " takes "
              + parameters
              + " arguments, not "
              + use.arguments().size());
      return null;
    }
    return definition;
  }

  /** Looks in the user and what it inherits, then outward, and last in the library. */
  private @Nullable Definition find(
      String name, @Nullable Definition user, List<Component> searched) {
    for (Definition outer = user; outer != null; outer = outer.outer) {
      Definition member = member(name, outer, searched);
      if (member != null) {
        return member;
      }
    }
    String full = user == null ? null : user.home.top().resolve(Category.COMPONENT, name);
    full = full != null ? full : namespace.top().resolve(Category.COMPONENT, name);
    return full == null || declares(full)
        ? topLevel.get(full)
        : requireNonNull(library).components().topLevel.get(full);
  }

  private @Nullable Definition member(String name, Definition owner, List<Component> searched) {
    if (declared(owner.syntax, "component " + name) instanceof Component inner) {
      return new Definition(inner, owner, owner.home);
    }
    if (!enter(owner, searched)) {
      return null;
    }
    for (ComponentUse use : owner.syntax.bases()) {
      Definition base = find(use.name(), owner, new ArrayList<>(searched));
      Definition member = base == null ? null : member(name, base, searched);
      if (member != null) {
        return member;
      }
    }
    return null;
  }

  private static boolean enter(Definition definition, List<Component> seen) {
    for (Component component : seen) {
      if (component.location().toString().equals(definition.syntax.location().toString())
          && component.signature().name().equals(definition.name())) {
        return false;
      }
    }
    return seen.add(definition.syntax);
  }

  /** Checks every component, also one that has no instance. */
  void check() {
    for (Definition definition : new ArrayList<>(topLevel.values())) {
      check(definition, Set.of());
      checkNameIsFree(definition.name(), definition.syntax.location(), false);
    }
    for (Instance instance : topInstances) {
      checkNameIsFree(instance.name(), instance.location(), true);
    }
  }

  private void checkNameIsFree(String name, Location location, boolean isInstance) {
    String full = namespace.top().prefix() + name;
    if (namespace.declares(Category.RELATION, full)
        || namespace.declares(Category.TYPE, full)
        || (isInstance && declares(full))) {
      diagnostics.error(location, name + " already names a relation, a type or a component");
    }
  }

  private void check(Definition definition, Set<String> outerParameters) {
    Set<String> parameters = new HashSet<>(outerParameters);
    parameters.addAll(definition.syntax.signature().arguments());
    List<Component> ancestors = new ArrayList<>();
    addAncestors(definition, ancestors);
    if (!enter(definition, new ArrayList<>(ancestors))) {
      diagnostics.error(
          definition.syntax.location(),
          "the component " + definition.name() + " inherits from itself");
    }
    List<ComponentUse> uses = new ArrayList<>(definition.syntax.bases());
    boolean basesKnown = true;
    for (ComponentUse base : uses) {
      basesKnown &= !parameters.contains(base.name());
    }
    for (Statement statement : definition.syntax.body()) {
      if (statement instanceof Component inner) {
        check(new Definition(inner, definition, definition.home), parameters);
      } else if (statement instanceof Instance instance) {
        uses.add(instance.component());
      } else if (statement instanceof Statement.Overriding overriding) {
        checkOverride(overriding, definition.syntax, ancestors, basesKnown);
      }
    }
    for (ComponentUse use : uses) {
      if (!parameters.contains(use.name())) {
        used(use, use.name(), definition);
      }
    }
  }

  private void addAncestors(Definition definition, List<Component> ancestors) {
    for (ComponentUse use : definition.syntax.bases()) {
      Definition base = find(use.name(), definition, new ArrayList<>());
      if (base != null && enter(base, ancestors)) {
        addAncestors(base, ancestors);
      }
    }
  }

  private void checkOverride(
      Statement.Overriding overriding,
      Component own,
      List<Component> ancestors,
      boolean basesKnown) {
    for (Component ancestor : ancestors) {
      Statement.RelationDecl relation = declaration(ancestor, overriding.relation());
      if (relation != null) {
        if (!relation.qualifiers().contains("overridable")) {
          diagnostics.error(
              overriding.location(), relation.name() + " is not declared overridable");
        }
        return;
      }
    }
    String cause = "this component inherits no relation " + overriding.relation();
    if (declaration(own, overriding.relation()) != null) {
      diagnostics.error(overriding.location(), cause);
    } else if (basesKnown) {
      // Soufflé lets this pass.
      diagnostics.warning(overriding.location(), cause);
    }
  }

  private Statement.@Nullable RelationDecl declaration(Component component, String name) {
    return (Statement.RelationDecl) declared(component, "relation " + name);
  }

  private @Nullable Statement declared(Component component, String key) {
    Map<String, Statement> index = contents.get(component);
    if (index == null) {
      index = new HashMap<>();
      contents.put(component, index);
      for (Statement statement : component.body()) {
        if (statement instanceof Statement.RelationDecl relation) {
          index.putIfAbsent("relation " + relation.name(), relation);
        } else if (statement instanceof Component inner) {
          index.putIfAbsent("component " + inner.signature().name(), inner);
        }
      }
    }
    return index.get(key);
  }

  /**
   * Gives each component that has no instance one under a name that cannot be written, so that the
   * names in it have a meaning. The program cannot run after this.
   *
   * @return the components by their paths
   */
  Map<String, Component> instantiateUnused() {
    Map<String, Component> declared = new LinkedHashMap<>();
    List<Definition> work = new ArrayList<>(topLevel.values());
    for (int next = 0; next < work.size(); next++) {
      Definition definition = work.get(next);
      declared.put(definition.path(), definition.syntax);
      if (!scopes.containsKey(definition.path())) {
        List<Scope> around = definition.outer == null ? null : scopes.get(definition.outer.path());
        Scope parent = around == null ? namespace.top() : around.get(0);
        String prefix = parent.prefix() + Variables.MARK + definition.name() + ".";
        copy(definition.syntax.signature(), definition.outer, parent, prefix, parent, Set.of(), 0);
      }
      for (Statement statement : definition.syntax.body()) {
        if (statement instanceof Component inner) {
          work.add(new Definition(inner, definition, definition.home));
        }
      }
    }
    return declared;
  }

  Map<String, List<Scope>> scopes() {
    return scopes;
  }

  /** Where each instance is made, by its full name. */
  Map<String, Location> instances() {
    return instances;
  }
}
