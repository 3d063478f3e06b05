package org.philog.engine.souffle;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Program;
import org.philog.engine.core.Relation;
import org.philog.engine.core.Rule;
import org.philog.engine.core.Subsumption;
import org.philog.engine.eval.Database;
import org.philog.engine.eval.RowSource;
import org.philog.engine.eval.Rows;
import org.philog.engine.lower.Terms;

/**
 * Completes relations of a database by running Soufflé.
 *
 * <p>Soufflé cannot call a provider, so evaluation is staged: one run derives what the providers
 * need, they fill their relations, and the next run reads those as facts. A run gives back what is
 * wanted and what later runs read, and the rest stays in Soufflé.
 */
public final class SouffleBridge {
  private final Program program;
  private final Catalog catalog;
  private final List<? extends RowSource> sources;
  private final Database database;
  private final boolean compiled;
  private final Map<String, List<RowSource>> givers = new HashMap<>();

  /** What the clauses for each relation read. A relation without clauses has no entry. */
  private final Map<String, Map<String, Boolean>> reads = new HashMap<>();

  private final Set<String> subsumed = new HashSet<>();

  public SouffleBridge(
      Program program,
      Catalog catalog,
      List<? extends RowSource> sources,
      Database database,
      boolean compiled) {
    this.program = program;
    this.catalog = catalog;
    this.sources = sources;
    this.database = database;
    this.compiled = compiled;
    for (RowSource source : sources) {
      source
          .gives()
          .forEach(name -> givers.computeIfAbsent(name, key -> new ArrayList<>()).add(source));
    }
    program.rules().forEach(rule -> addClause(rule.head(), rule.body()));
    for (Subsumption subsumption : program.subsumptions()) {
      addClause(subsumption.dominated(), subsumption.body());
      subsumed.add(subsumption.dominated().relation());
    }
  }

  private void addClause(Literal.Atom head, List<Literal> body) {
    Terms.addRelations(
        body, false, reads.computeIfAbsent(head.relation(), key -> new LinkedHashMap<>()));
  }

  public void derive(Collection<String> wanted) {
    try (Workspace workspace = new Workspace()) {
      workspace.requireWideNumbers(database);
      Set<String> kept = new HashSet<>(wanted);
      List<Set<String>> stages = new ArrayList<>();
      for (Set<String> goal = Set.copyOf(wanted); !goal.isEmpty(); goal = needs(goal)) {
        if (stages.size() > program.relations().size()) {
          // The providers form a cycle, which the database names before it evaluates anything.
          database.derive(program, sources, wanted);
          return;
        }
        stages.add(0, goal);
        kept.addAll(goal);
      }
      for (Set<String> goal : stages) {
        run(reached(goal), kept, workspace);
      }
    }
  }

  /** What the sources need that fill these relations, or relations that their rules reach. */
  private Set<String> needs(Set<String> relations) {
    Set<String> needs = new HashSet<>();
    for (String name : reached(relations)) {
      for (RowSource source :
          database.isComplete(name) ? List.<RowSource>of() : givers.getOrDefault(name, List.of())) {
        needs.addAll(source.needs(name));
      }
    }
    return needs;
  }

  /** These relations, and all that the rules of incomplete ones read. */
  private Set<String> reached(Set<String> relations) {
    Set<String> reached = new HashSet<>(relations);
    Deque<String> work = new ArrayDeque<>(relations);
    while (!work.isEmpty()) {
      String name = work.pop();
      if (!database.isComplete(name)) {
        reads.getOrDefault(name, Map.of()).keySet().stream()
            .filter(reached::add)
            .forEach(work::push);
      }
    }
    return reached;
  }

  private void run(Set<String> reached, Set<String> kept, Workspace workspace) {
    database.derive(
        program, sources, reached.stream().filter(name -> !reads.containsKey(name)).toList());
    Set<String> open = new HashSet<>(reached);
    open.removeIf(database::isComplete);
    if (open.isEmpty()) {
      return;
    }
    Set<String> readHere = new HashSet<>();
    Set<String> readLater = new HashSet<>(kept);
    reads.forEach(
        (reader, read) -> (open.contains(reader) ? readHere : readLater).addAll(read.keySet()));
    Stage stage = new Stage(catalog, workspace, compiled);
    for (Relation relation : program.relations()) {
      String name = relation.name();
      if (open.contains(name)) {
        stage.declare(relation, subsumed.contains(name));
        if (givers.containsKey(name)) {
          stage.input(name, given(name), database.values());
        }
        // A source is asked only once, and another run could make another choice.
        if (readLater.contains(name)
            || givers.containsKey(name)
            || !relation.choiceKeys().isEmpty()) {
          stage.output(relation);
        }
      } else if (readHere.contains(name)) {
        stage.declare(Relation.plain(name, relation.columns(), relation.location()), false);
        stage.input(name, database.rows(name), database.values());
      }
    }
    for (Rule rule : program.rules()) {
      if (open.contains(rule.head().relation())) {
        stage.rule(rule, read -> reached(Set.of(read)).contains(rule.head().relation()));
      }
    }
    for (Subsumption rule : program.subsumptions()) {
      if (open.contains(rule.dominated().relation())) {
        stage.rule(rule, read -> reached(Set.of(read)).contains(rule.dominated().relation()));
      }
    }
    stage.run(database);
  }

  /** The rows that sources give a relation that also has rules. */
  private Rows given(String relation) {
    List<long[]> rows = new ArrayList<>();
    for (RowSource source : givers.getOrDefault(relation, List.of())) {
      source.fill(relation, database, row -> rows.add(row.clone()));
    }
    return new Rows() {
      @Override
      public long size() {
        return rows.size();
      }

      @Override
      public void forEach(Consumer<long[]> action) {
        rows.forEach(action);
      }
    };
  }
}
