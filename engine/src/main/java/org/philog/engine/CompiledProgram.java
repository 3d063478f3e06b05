package org.philog.engine;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.engine.check.Category;
import org.philog.engine.check.ColumnConstant;
import org.philog.engine.check.DeclaredRelation;
import org.philog.engine.check.Namespace;
import org.philog.engine.core.Location;
import org.philog.engine.core.Program;
import org.philog.engine.demand.Demand;
import org.philog.engine.demand.DemandSettings;
import org.philog.engine.demand.RuleSplit;
import org.philog.engine.demand.Temporary;
import org.philog.engine.eval.Database;
import org.philog.engine.eval.RowSource;
import org.philog.engine.explain.Explainer;
import org.philog.engine.explain.Extent;
import org.philog.engine.explain.Proof;
import org.philog.engine.io.Environment;
import org.philog.engine.io.Inputs;
import org.philog.engine.io.Outputs;
import org.philog.engine.io.Transfer;
import org.philog.engine.lower.ColumnTexts;
import org.philog.engine.lower.Lowerer;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Declaration;
import org.philog.engine.schema.Names;
import org.philog.engine.schema.Type;
import org.philog.engine.souffle.Catalog;
import org.philog.engine.souffle.SouffleBridge;
import org.philog.engine.source.Diagnostic;
import org.philog.engine.source.ProgramException;

/** A checked program. Any number of databases may run it, from any threads. */
public final class CompiledProgram {
  /** Guards the namespace and the lowerer, which go on loading the library. */
  private final Object lock;

  private final Namespace namespace;
  private final Lowerer lowerer;
  private final List<Transfer> transfers;
  private final @Nullable Declaration goal;
  private final List<String> goalRelations;

  CompiledProgram(
      Object lock,
      Namespace namespace,
      Lowerer lowerer,
      List<Transfer> transfers,
      @Nullable Declaration goal) {
    this.lock = lock;
    this.namespace = namespace;
    this.lowerer = lowerer;
    this.transfers = transfers;
    this.goal = goal;
    this.goalRelations = lowerer.goalRelations();
  }

  public boolean hasGoal() {
    return goal != null;
  }

  /** The relation of the goal's answers. The program must have a goal. */
  public Declaration goal() {
    return requireNonNull(goal, "the program has no goal");
  }

  /**
   * The relation that a name means in the program: its own, or else the library's.
   *
   * @throws ProgramException if there is none
   */
  public Declaration relation(String name) {
    synchronized (lock) {
      String full = namespace.top().resolve(Category.RELATION, name);
      Declaration declaration = full == null ? null : namespace.relation(full).declaration();
      namespace.diagnostics().stopOnErrors();
      if (declaration == null) {
        throw new ProgramException(
            namespace.top().unknown(Category.RELATION, name, new Location("philog", 0, 0)));
      }
      return declaration;
    }
  }

  /** The program's own relations. */
  public List<Declaration> declarations() {
    List<Declaration> declarations = new ArrayList<>();
    for (DeclaredRelation relation : namespace.relations()) {
      declarations.add(relation.declaration());
    }
    return declarations;
  }

  /** The relations that have an {@code .output}. */
  public List<Declaration> outputs() {
    Map<String, Declaration> outputs = new LinkedHashMap<>();
    for (Transfer transfer : transfers) {
      if (transfer.isOutput()) {
        outputs.put(transfer.relation().name(), transfer.relation());
      }
    }
    return List.copyOf(outputs.values());
  }

  /** The texts of the program's own files, and of those that they include. */
  public List<byte[]> sourceTexts() {
    return namespace.diagnostics().sourceTexts();
  }

  /**
   * The compiler's warnings and some more, in the order of the text, unless a pragma stops them.
   */
  public List<Diagnostic> warnings(List<Diagnostic> more) {
    return isQuiet() ? List.of() : namespace.diagnostics().warnings(more);
  }

  /** The constants in the program's own rules and goal. There are none without the library. */
  public List<ColumnConstant> constants() {
    return namespace.constants();
  }

  /** All the texts that a relation's column can hold, or null if its rules do not limit them. */
  public @Nullable List<String> texts(String relation, int column, ColumnTexts.Stated stated) {
    Set<String> inputs = new HashSet<>();
    for (Transfer transfer : transfers) {
      inputs.add(transfer.isInput() ? transfer.relation().name() : "");
    }
    synchronized (lock) {
      return namespace.find(relation) == null
          ? null
          : ColumnTexts.of(relation, column, lowerer, stated, inputs);
    }
  }

  /** The goal or else the outputs, and all that the program's own rules for those name. */
  public Set<String> named() {
    List<String> work = new ArrayList<>();
    for (Declaration root : goal == null ? outputs() : List.of(goal)) {
      work.add(root.name());
    }
    Set<String> named = new HashSet<>();
    synchronized (lock) {
      for (int next = 0; next < work.size(); next++) {
        String name = work.get(next);
        if (named.add(name) && !name.startsWith(Names.LIBRARY)) {
          work.addAll(lowerer.writtenReads(name));
        }
      }
    }
    return named;
  }

  /** The rules for the wanted relations and for all that they and their sources need. */
  public Program link(List<? extends RowSource> sources, Collection<String> wanted) {
    synchronized (lock) {
      Program program = lowerer.link(sources, wanted);
      namespace.diagnostics().stopOnErrors();
      return program;
    }
  }

  /** What the {@code .input} directives read. */
  public Inputs inputs(Environment environment) {
    return new Inputs(transfers, withPragmas(environment), isQuiet());
  }

  /**
   * Completes the wanted relations, named in full, in the database. What it already holds is kept,
   * but for the answers to an earlier goal.
   */
  public void derive(
      Database database,
      List<? extends RowSource> sources,
      Collection<String> wanted,
      Backend backend) {
    Demand demand =
        new Demand(
            linkAnew(database, sources, wanted), sources, wanted, demandSettings(), database);
    Declared catalog = new Declared(demand.temporaries());
    try {
      if (backend == Backend.EMBEDDED) {
        demand.whereItPays(catalog);
        database.derive(demand.program(), demand.sources(), wanted);
      } else {
        demand.asAsked();
        new SouffleBridge(
                demand.program(),
                catalog,
                demand.sources(),
                database,
                backend == Backend.SOUFFLE_COMPILED)
            .derive(wanted);
      }
    } finally {
      database.forget(demand.temporaries().keySet());
    }
  }

  /** Derives plain relations, named in full, and gives the rows of each of their rules apart. */
  public List<RuleSplit.Part> deriveByRule(
      Database database,
      List<? extends RowSource> sources,
      Collection<String> wanted,
      Backend backend) {
    RuleSplit split = new RuleSplit(link(sources, wanted), wanted);
    Set<String> parts = split.temporaries().keySet();
    try {
      if (backend == Backend.EMBEDDED) {
        database.derive(split.program(), sources, parts);
      } else {
        Declared catalog = new Declared(split.temporaries());
        boolean compiles = backend == Backend.SOUFFLE_COMPILED;
        new SouffleBridge(split.program(), catalog, sources, database, compiles).derive(parts);
      }
      return split.parts(database);
    } finally {
      database.forget(parts);
    }
  }

  /** Links the wanted relations, and drops the answers to an earlier goal. */
  private Program linkAnew(
      Database database, List<? extends RowSource> sources, Collection<String> wanted) {
    Program program = link(sources, wanted);
    if (wanted.contains(Lowerer.GOAL)) {
      database.forget(goalRelations);
    }
    return program;
  }

  /** Reads the inputs, derives what the directives ask for, and writes it if all went well. */
  public void run(
      Database database,
      List<? extends RowSource> sources,
      Backend backend,
      Environment environment) {
    Environment resolved = withPragmas(environment);
    Outputs outputs = new Outputs(transfers, resolved);
    List<RowSource> all = new ArrayList<>(sources);
    all.add(new Inputs(transfers, resolved, isQuiet()));
    derive(database, all, outputs.relations(), backend);
    outputs.write(database);
  }

  /**
   * Answers the goal with the embedded engine, and explains its first answers or why it has none.
   * The database must have kept its history from the start.
   */
  public List<Proof> explain(Database database, List<? extends RowSource> sources, Extent extent) {
    List<String> wanted = List.of(goal().name());
    Program program = linkAnew(database, sources, wanted);
    // A proof is made of whole relations, so what demand derived by other rules is derived again.
    database.forgetChangedIn(program);
    database.derive(program, sources, wanted);
    return new Explainer(
            program, new Declared(Map.of())::relation, sources, database, extent, named())
        .explain(goal().name());
  }

  private boolean isQuiet() {
    return namespace.pragmas().containsKey("no-warn");
  }

  private Environment withPragmas(Environment given) {
    return new Environment(
        directory(given.factDirectory(), "fact-dir"),
        directory(given.outputDirectory(), "output-dir"),
        given.in(),
        given.out());
  }

  private DemandSettings demandSettings() {
    Set<String> asked = listedIn("magic-transform");
    Set<String> excluded = listedIn("magic-transform-exclude");
    for (DeclaredRelation relation : namespace.relations()) {
      if (relation.has("magic") || relation.has("no_magic")) {
        (relation.has("magic") ? asked : excluded).add(relation.name());
      }
    }
    return new DemandSettings(asked, excluded);
  }

  private Set<String> listedIn(String pragma) {
    Set<String> names = new HashSet<>();
    for (String name : namespace.pragmas().getOrDefault(pragma, "").split(",")) {
      if (!name.isBlank()) {
        names.add(name.strip());
      }
    }
    return names;
  }

  private final class Declared implements Catalog {
    private final Map<String, Temporary> temporaries;

    Declared(Map<String, Temporary> temporaries) {
      this.temporaries = temporaries;
    }

    @Override
    public Declaration relation(String name) {
      Temporary temporary = temporaries.get(name);
      if (temporary == null) {
        synchronized (lock) {
          return lowerer.definition(name).declaration();
        }
      }
      Declaration original = relation(temporary.original());
      List<Column> columns = new ArrayList<>();
      for (int column : temporary.columns()) {
        columns.add(original.columns().get(column));
      }
      return new Declaration(name, columns, "", Set.of(), original.location());
    }

    @Override
    public Type.Branch branch(String name) {
      synchronized (lock) {
        return requireNonNull(
            namespace.types().branch(name, new Location("", 0, 0), namespace.top()));
      }
    }
  }

  private @Nullable Path directory(@Nullable Path given, String pragma) {
    String value = namespace.pragmas().get(pragma);
    return given != null || value == null ? given : Path.of(value);
  }
}
