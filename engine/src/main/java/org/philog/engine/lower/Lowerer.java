package org.philog.engine.lower;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.engine.check.DeclaredRelation;
import org.philog.engine.check.Namespace;
import org.philog.engine.check.Scoped;
import org.philog.engine.check.Variables;
import org.philog.engine.core.ExternalFunction;
import org.philog.engine.core.Location;
import org.philog.engine.core.Program;
import org.philog.engine.core.Relation;
import org.philog.engine.core.Term;
import org.philog.engine.eval.RowSource;
import org.philog.engine.schema.Declaration;
import org.philog.engine.schema.Names;
import org.philog.engine.source.Diagnostics;
import org.philog.engine.source.ProgramException;
import org.philog.engine.syntax.Condition;
import org.philog.engine.syntax.Statement;

/** Lowers the relations of a program or of the library, each when it is first needed. */
public final class Lowerer {
  /** The name of a goal's relation, which no declaration can have. */
  public static final String GOAL = "(goal)";

  private static final int DEEPEST_VIEW = 500;

  private final Namespace namespace;
  private final @Nullable Lowerer library;
  private final List<Path> functorJars;
  private final Map<String, Definition> definitions = new HashMap<>();

  /** The program's additions to relations of the library. */
  private final Map<String, Definition> extensions = new LinkedHashMap<>();

  private final Map<String, Long> sizeLimits = new HashMap<>();
  private final Map<String, List<String>> writtenReads = new HashMap<>();
  private @Nullable JavaFunctors functors;
  private @Nullable Lattices lattices;
  private boolean countsIterations;
  private int depth;

  public Lowerer(Namespace namespace, @Nullable Lowerer library, List<Path> functorJars) {
    this.namespace = namespace;
    this.library = library;
    this.functorJars = functorJars;
  }

  /** Call it before the relation is lowered. */
  public void limitSize(String relation, long rows) {
    sizeLimits.put(relation, rows);
  }

  /** The library is loaded piecemeal, so its limits, which stand in components, are sought here. */
  private long sizeLimit(DeclaredRelation declared) {
    if (declared.name().startsWith(Names.LIBRARY)) {
      for (Scoped<Statement.Directive> scoped : namespace.directives()) {
        Statement.Directive directive = scoped.statement();
        if (directive.action().equals("limitsize")
            && declared.equals(
                scoped.scope().relation(directive.relation(), directive.location()))) {
          return Long.parseLong(directive.options().getOrDefault("n", ""));
        }
      }
    }
    return sizeLimits.getOrDefault(declared.name(), Relation.NO_LIMIT);
  }

  /** Lowers and checks everything that the namespace holds. Errors are reported, not thrown. */
  public void lowerAll() {
    namespace.checkDeclarations();
    if (hasLattices()) {
      lattices();
    }
    List<String> names = new ArrayList<>();
    for (DeclaredRelation relation : namespace.relations()) {
      names.add(relation.name());
    }
    for (Draft draft : drafts(namespace.extensions())) {
      String name = draft.head().relation();
      if (!extensions.containsKey(name)) {
        Declaration extended = namespace.relation(name).declaration();
        String own = name + Variables.MARK + "added";
        extensions.put(
            name,
            Definition.plain(
                new Declaration(own, extended.columns(), "", Set.of(), draft.location()),
                new ArrayList<>()));
        names.add(name);
      }
      requireNonNull(extensions.get(name)).drafts().add(draft);
    }
    for (String name : names) {
      parts(name);
    }
    if (!names.isEmpty()) {
      new Stratification(this, namespace, !extensions.isEmpty()).check(names);
    }
  }

  /** Lowers a goal as the relation {@link #GOAL}, whose columns are its variables. */
  public Declaration goal(List<List<Condition>> alternatives) {
    Definition goal = Goals.define(alternatives, namespace, this);
    definitions.put(GOAL, goal);
    goal.complete(this);
    return goal.declaration();
  }

  /** The goal's relation and its helpers. */
  public List<String> goalRelations() {
    List<String> names = new ArrayList<>();
    for (String name : definitions.keySet()) {
      if (name.startsWith(GOAL)) {
        names.add(name);
      }
    }
    return names;
  }

  /** A relation by full name, with its clauses as written. */
  public Definition definition(String name) {
    Definition known = definitions.get(name);
    if (known != null) {
      return known;
    }
    if (library != null && name.startsWith(Names.LIBRARY)) {
      return library.definition(name);
    }
    DeclaredRelation declared = namespace.find(name);
    if (declared == null) {
      throw new IllegalArgumentException("no relation is named " + name);
    }
    List<Draft> drafts = drafts(declared.clauses());
    Definition definition =
        RelationLowering.define(declared, drafts, sizeLimit(declared, drafts), this);
    definitions.put(name, definition);
    return definition;
  }

  /** A relation's definition, then the program's additions to it, with views expanded. */
  List<Definition> parts(String name) {
    Definition definition = definition(name);
    definition.complete(library == null || definitions.containsKey(name) ? this : library);
    Definition extension = extensions.get(name);
    if (extension == null) {
      return List.of(definition);
    }
    extension.complete(this);
    return List.of(definition, extension);
  }

  /** The clauses for a relation as they were written, the program's additions too. */
  List<Draft> written(String name) {
    List<Draft> drafts = definition(name).drafts();
    Definition extension = extensions.get(name);
    if (extension != null) {
      drafts = new ArrayList<>(drafts);
      drafts.addAll(extension.drafts());
    }
    return drafts;
  }

  private List<Draft> drafts(List<Scoped<Statement.Clause>> clauses) {
    List<Draft> drafts = new ArrayList<>();
    for (Scoped<Statement.Clause> clause : clauses) {
      ClauseLowering lowering = ClauseLowering.of(clause.statement(), clause.scope(), false, this);
      if (lowering != null) {
        drafts.add(lowering.draft());
      }
    }
    return drafts;
  }

  /** The relation with its views expanded, if its rules replace its uses; otherwise null. */
  @Nullable Definition view(String name) {
    DeclaredRelation declared = namespace.relation(name);
    if ((!declared.has("inline") && !declared.declaration().isView())
        || !definition(name).isExpandable()) {
      return null;
    }
    Definition view = definition(name);
    if (++depth <= DEEPEST_VIEW) {
      parts(name);
    }
    if (!view.isComplete()) {
      diagnostics()
          .error(
              declared.syntax().location(),
              "cannot inline "
                  + Names.shortName(name)
                  + ", which is defined "
                  + (depth > DEEPEST_VIEW
                      ? "through more than " + DEEPEST_VIEW + " inline relations"
                      : "in terms of itself"));
    }
    depth--;
    return view.isComplete() ? view : null;
  }

  Declaration declaration(String name) {
    return namespace.relation(name).declaration();
  }

  void addHelper(Declaration declaration, List<Draft> rules) {
    Definition helper = Definition.plain(declaration, rules);
    definitions.put(declaration.name(), helper);
    helper.accept(rules, diagnostics());
  }

  boolean dependsOn(String reader, String relation) {
    Set<String> reached = new HashSet<>(List.of(reader));
    List<String> work = new ArrayList<>(reached);
    while (!work.isEmpty() && !reached.contains(relation)) {
      for (String name : writtenReads(work.remove(work.size() - 1))) {
        if (reached.add(name)) {
          work.add(name);
        }
      }
    }
    return reached.contains(relation);
  }

  /** The relations that the clauses for one read, as they were written. */
  public List<String> writtenReads(String relation) {
    List<String> known = writtenReads.get(relation);
    if (known == null) {
      Map<String, Boolean> read = new LinkedHashMap<>();
      for (Draft draft : written(relation)) {
        Terms.addRelations(draft.body(), false, read);
      }
      known = List.copyOf(read.keySet());
      writtenReads.put(relation, known);
    }
    return known;
  }

  /** The wanted relations and all that they read, through rules or through sources. */
  public Program link(List<? extends RowSource> sources, Collection<String> wanted) {
    Map<String, List<RowSource>> givers = new HashMap<>();
    for (RowSource source : sources) {
      for (String name : source.gives()) {
        givers.putIfAbsent(name, new ArrayList<>());
        requireNonNull(givers.get(name)).add(source);
      }
    }
    Program program = new Program(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    Set<String> reached = new HashSet<>();
    // Not an ArrayDeque, whose addAll starts the JVM's lambda machinery.
    List<String> work = new ArrayList<>(wanted);
    for (int next = 0; next < work.size(); next++) {
      String name = work.get(next);
      if (!reached.add(name)) {
        continue;
      }
      Definition definition = definition(name);
      program.relations().add(definition.relation());
      for (Definition part : parts(name)) {
        program.rules().addAll(part.rules());
        program.subsumptions().addAll(part.subsumptions());
        work.addAll(part.reads());
      }
      if (definition.isExpandable() && !definition.isStorable()) {
        throw new ProgramException(
            definition.declaration().location(),
            "cannot list the rows of "
                + Names.shortName(name)
                + ": it holds only for arguments that a rule gives it");
      }
      for (RowSource source : givers.getOrDefault(name, List.of())) {
        work.addAll(source.needs(name));
      }
    }
    return program;
  }

  ExternalFunction functor(String name, Location use) {
    if (functors == null) {
      functors = new JavaFunctors(functorJars, namespace);
    }
    return functors.find(name, use);
  }

  Term iterationCounter() {
    countsIterations = true;
    return IterationCounter.CALL;
  }

  /** The limit that a relation with these clauses has. */
  private long sizeLimit(DeclaredRelation declared, List<Draft> drafts) {
    long limit = sizeLimit(declared);
    for (Draft draft : countsIterations ? drafts : List.<Draft>of()) {
      if (IterationCounter.isReadBy(draft)) {
        limit = Math.min(limit, Relation.COUNTS_ITERATIONS);
      }
    }
    return limit;
  }

  boolean hasLattices() {
    return !namespace.lattices().isEmpty();
  }

  Lattices lattices() {
    if (lattices == null) {
      lattices = new Lattices(namespace);
      lattices.define(this);
    }
    return lattices;
  }

  Diagnostics diagnostics() {
    return namespace.diagnostics();
  }
}
