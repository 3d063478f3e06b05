package org.philog.engine.check;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Location;
import org.philog.engine.schema.Names;
import org.philog.engine.schema.Type;
import org.philog.engine.source.Diagnostic;
import org.philog.engine.source.Diagnostics;
import org.philog.engine.syntax.Condition;
import org.philog.engine.syntax.Statement;
import org.philog.engine.syntax.Statement.Clause;

/** What a program or the library declares, by full name, with components instantiated. */
public final class Namespace {
  /** Adds the library's statements when a name is first asked for. */
  public interface Loader {
    /** Loads what declares or defines {@code name}, which has no prefix and no dots. */
    void load(Category category, String name);

    void loadAll();
  }

  private final Diagnostics diagnostics;
  private final @Nullable Namespace library;
  private final @Nullable Loader loader;
  private final Scope top;
  private final Types types;
  private @Nullable Components components;
  private final Map<String, DeclaredRelation> relations = new LinkedHashMap<>();
  private final Map<String, Scoped<Statement.FunctorDecl>> functors = new LinkedHashMap<>();
  private final List<Scoped<Statement.Lattice>> lattices = new ArrayList<>();
  private final List<Scoped<Statement.Directive>> directives = new ArrayList<>();
  private final Map<String, String> pragmas = new HashMap<>();
  private final List<Scoped<Clause>> extensions = new ArrayList<>();
  private final Deque<Scoped<Clause>> unattached = new ArrayDeque<>();
  private final Deque<Scoped<Statement.DeltaDecl>> deltas = new ArrayDeque<>();
  private final List<ColumnConstant> constants = new ArrayList<>();
  private int adding;

  private Namespace(Diagnostics diagnostics, @Nullable Namespace library, @Nullable Loader loader) {
    this.diagnostics = diagnostics;
    this.library = library;
    this.loader = loader;
    this.types = new Types(diagnostics, library == null ? null : library.types);
    this.top = new Scope(this, loader == null ? "" : Names.LIBRARY, null, Map.of(), loader != null);
  }

  public static Namespace ofLibrary(Diagnostics diagnostics, Loader loader) {
    return new Namespace(diagnostics, null, loader);
  }

  public static Namespace ofProgram(Diagnostics diagnostics, @Nullable Namespace library) {
    return new Namespace(diagnostics, library, null);
  }

  /** Adds statements of the top level, whose order has no meaning. */
  public void add(List<Statement> statements) {
    adding++;
    List<Statement.Instance> instances = new ArrayList<>();
    for (Statement statement : statements) {
      if (statement instanceof Statement.Component component) {
        components().define(component);
      } else if (statement instanceof Statement.Instance instance) {
        instances.add(instance);
      } else {
        declare(statement, top);
      }
    }
    for (Statement.Instance instance : instances) {
      if (library != null && Names.LIBRARY.equals(instance.name() + ".")) {
        diagnostics.error(instance.location(), instance.name() + " is the library's name");
      } else {
        components().instantiate(instance, top);
      }
    }
    while (!deltas.isEmpty()) {
      Scoped<Statement.DeltaDecl> delta = deltas.remove();
      DeltaRelations.declare(delta.statement(), delta.scope());
    }
    // Loading one name may load others, and a head can be resolved only once all are declared.
    while (adding == 1 && !unattached.isEmpty()) {
      attach(unattached.remove());
    }
    adding--;
  }

  void declare(Statement statement, Scope scope) {
    if (statement instanceof Clause clause) {
      unattached.add(new Scoped<>(clause, scope));
    } else if (statement instanceof Statement.RelationDecl syntax) {
      DeclaredRelation relation = new DeclaredRelation(syntax, scope);
      DeclaredRelation earlier = relations.putIfAbsent(relation.name(), relation);
      if (earlier != null) {
        diagnostics.error(
            syntax.location(), repeated("relation", relation.name(), earlier.syntax().location()));
      }
    } else if (statement instanceof Statement.DeltaDecl delta) {
      deltas.add(new Scoped<>(delta, scope));
    } else if (statement instanceof Statement.TypeDecl type) {
      types.declare(type, scope);
    } else if (statement instanceof Statement.Directive directive) {
      directives.add(new Scoped<>(directive, scope));
    } else if (statement instanceof Statement.FunctorDecl functor) {
      Scoped<Statement.FunctorDecl> earlier =
          functors.putIfAbsent(functor.name(), new Scoped<>(functor, scope));
      if (earlier != null) {
        diagnostics.error(
            functor.location(),
            repeated("functor", functor.name(), earlier.statement().location()));
      }
    } else if (statement instanceof Statement.Lattice lattice) {
      lattices.add(new Scoped<>(lattice, scope));
    } else if (statement instanceof Statement.Pragma pragma) {
      pragmas.put(pragma.key(), pragma.value());
    }
  }

  static String repeated(String what, String name, Location first) {
    return "the " + what + " " + Names.shortName(name) + " is already declared at " + first;
  }

  private void attach(Scoped<Clause> clause) {
    Condition.Atom head = clause.statement().head();
    DeclaredRelation relation = clause.scope().relation(head.relation(), head.location());
    if (relation == null
        || (isForeign(relation) && !mayExtend(relation, head.relation(), head.location()))) {
      return;
    }
    (isForeign(relation) ? extensions : relation.clauses()).add(clause);
  }

  /** Whether the relation is the library's, and this is a user's program. */
  public boolean isForeign(DeclaredRelation relation) {
    return relation.scope().namespace() != this;
  }

  /** Whether a user may add rows to a library relation named so. If not, that is reported. */
  public boolean mayExtend(DeclaredRelation relation, String written, Location use) {
    boolean extensible = relation.declaration().isExtensible();
    if (extensible && written.equals(relation.name())) {
      return true;
    }
    String own = "for a relation of your own, add a .decl";
    diagnostics.add(
        extensible
            ? Diagnostic.error(
                    use,
                    "to add to the library's "
                        + written
                        + ", write "
                        + relation.name()
                        + "; "
                        + own)
                .fixedBy(relation.name())
            : Diagnostic.error(
                use, "the library's " + Names.shortName(written) + " is not extensible; " + own));
    return false;
  }

  /** Finds what is wrong with the declarations, whether or not a rule uses them. */
  public void checkDeclarations() {
    types.resolveAll();
    for (DeclaredRelation relation : relations()) {
      relation.declaration();
      if (relation.scope().parent() == null && types.declares(Category.TYPE, relation.name())) {
        diagnostics.error(
            relation.syntax().location(),
            relation.syntax().name() + " names both a type and a relation");
      }
    }
    for (Scoped<Statement.FunctorDecl> functor : functors.values()) {
      signature(functor);
    }
    if (components != null) {
      components.check();
    }
  }

  /** The types of a functor's parameters, then that of its result. */
  public List<Type> signature(Scoped<Statement.FunctorDecl> functor) {
    List<Type> signature = new ArrayList<>();
    for (Statement.Name parameter : functor.statement().parameters()) {
      signature.add(types.named(parameter, functor.scope()));
    }
    signature.add(types.named(functor.statement().result(), functor.scope()));
    return signature;
  }

  boolean declares(Category category, String name) {
    if (library != null && name.startsWith(Names.LIBRARY)) {
      return library.declares(category, name);
    }
    if (loader != null && name.startsWith(Names.LIBRARY)) {
      String own = Names.shortName(name);
      int dot = own.indexOf('.');
      loader.load(dot < 0 ? category : Category.RELATION, dot < 0 ? own : own.substring(0, dot));
    }
    if (category == Category.COMPONENT) {
      return components().declares(name);
    }
    return category == Category.RELATION
        ? relations.containsKey(name)
        : types.declares(category, name);
  }

  /** The full names that a user may write, which loads all of the library. */
  List<String> names(Category category) {
    if (loader != null) {
      loader.loadAll();
    }
    List<String> names = new ArrayList<>();
    if (category == Category.RELATION) {
      for (DeclaredRelation relation : relations.values()) {
        if (loader == null || !relation.syntax().marks().contains("private")) {
          names.add(relation.name());
        }
      }
    } else {
      names.addAll(category == Category.COMPONENT ? components().names() : types.names(category));
    }
    if (library != null) {
      names.addAll(library.names(category));
    }
    return names;
  }

  /** The relation with this full name, or null. */
  public @Nullable DeclaredRelation find(String name) {
    return declares(Category.RELATION, name) ? relation(name) : null;
  }

  /** A relation that is known to be declared. */
  public DeclaredRelation relation(String name) {
    DeclaredRelation own = relations.get(name);
    return own != null ? own : requireNonNull(library, name).relation(name);
  }

  /** Its own relations; of the library, those loaded so far. */
  public List<DeclaredRelation> relations() {
    return new ArrayList<>(relations.values());
  }

  Components components() {
    if (components == null) {
      components = new Components(this, library);
    }
    return components;
  }

  public Scope top() {
    return top;
  }

  public Types types() {
    return types;
  }

  public Diagnostics diagnostics() {
    return diagnostics;
  }

  public Map<String, Scoped<Statement.FunctorDecl>> functors() {
    return functors;
  }

  public List<Scoped<Statement.Lattice>> lattices() {
    return lattices;
  }

  public List<Scoped<Statement.Directive>> directives() {
    return directives;
  }

  public Map<String, String> pragmas() {
    return pragmas;
  }

  /** The program's clauses for relations of the library. */
  public List<Scoped<Clause>> extensions() {
    return extensions;
  }

  /** Whether this is a program that may use the library. */
  public boolean usesLibrary() {
    return library != null;
  }

  /** The constants in the rules lowered so far, if they may use the library. */
  public List<ColumnConstant> constants() {
    return constants;
  }
}
