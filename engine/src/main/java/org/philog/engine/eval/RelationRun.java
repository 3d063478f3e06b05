package org.philog.engine.eval;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.engine.compile.Kernel;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Rule;
import org.philog.engine.core.Subsumption;
import org.philog.engine.plan.LayoutAdvisor;
import org.philog.engine.plan.Plan;
import org.philog.engine.plan.Step;
import org.philog.engine.table.History;
import org.philog.engine.table.PackingSink;
import org.philog.engine.table.RowWriter;
import org.philog.engine.table.Table;

/** Fills one relation of a stratum, and reviews its layout as it grows. */
final class RelationRun implements Output {

  final Table table;
  private final Definition definition;
  private final Set<String> growing;
  private final Context context;
  private final @Nullable History history;
  private final List<Rule> firstRound = new ArrayList<>();
  private final List<RuleRun> recursive = new ArrayList<>();
  private final List<SubsumptionRun> subsumptions = new ArrayList<>();
  private final List<RowWriter> writers = new ArrayList<>();
  private final IdentityHashMap<Step.Emit, RowWriter> packingWriters = new IdentityHashMap<>(2);
  private @Nullable RowWriter packingWriter;
  private boolean writesDistinctRows;
  private long nextReview;

  /** {@code growing} names the relations of the stratum. */
  RelationRun(Definition definition, Set<String> growing, Context context) {
    this.definition = definition;
    this.growing = growing;
    this.context = context;
    this.nextReview = context.thresholds.firstReview();
    this.table = context.table(definition.relation.name());
    for (Rule rule : definition.rules) {
      int before = recursive.size();
      for (int at = 0; at < rule.body().size(); at++) {
        if (rule.body().get(at) instanceof Literal.Atom atom && growing.contains(atom.relation())) {
          recursive.add(new RuleRun(rule, at, this, context));
        }
      }
      if (recursive.size() == before) {
        firstRound.add(rule);
      }
    }
    boolean subsumes = table.isMortal() && BestByKey.asLattice(definition) == null;
    for (Subsumption subsumption : subsumes ? definition.subsumptions : List.<Subsumption>of()) {
      subsumptions.add(new SubsumptionRun(subsumption, growing, context));
    }
    boolean needsOrder =
        !recursive.isEmpty() || growing.size() > 1 || definition.relation.equivalence();
    history =
        context.keepsHistory && needsOrder ? new History(table, growing, context.values) : null;
    if (history != null) {
      context.histories.put(definition.relation.name(), history);
    }
  }

  void runFirstRound(Database database) {
    context.writing = table;
    for (RowSource source : definition.sources) {
      fill(source, database);
    }
    List<Rule> compiled = new ArrayList<>();
    for (Rule rule : firstRound) {
      long[] fact = Facts.row(rule, context.values);
      if (fact == null) {
        compiled.add(rule);
      } else {
        writer(0).add(fact);
      }
    }
    flush();
    for (Rule rule : compiled) {
      new RuleRun(rule, -1, this, context).run();
    }
  }

  private void fill(RowSource source, Database database) {
    long start = System.nanoTime();
    String name = table.relation().name();
    RowWriter writer = writer(0);
    source.fill(
        name,
        database,
        new RowSink() {
          @Override
          public void add(long... row) {
            context.signal.check();
            writer.add(row);
          }
        });
    writer.flush();
    context.writing = table;
    if (context.options.profile()) {
      context
          .profile
          .entry(table.relation().location(), name, "from Java")
          .add(System.nanoTime() - start, table.storedRows());
    }
  }

  void runRound() {
    for (int at = 0; at < recursive.size(); at++) {
      recursive.get(at).run();
    }
  }

  /** Follows the commits of a round: removes the rows that they made redundant. */
  void settle() {
    if (table.isMortal()) {
      SubsumptionRun.apply(subsumptions, table);
    }
    if (history != null) {
      history.record(context.clock);
    }
    table.sweep();
  }

  void finish() {
    table.finish();
    context.definitions.put(definition.relation.name(), definition);
    if (context.options.profile()) {
      context.profile.addRelation(table);
    }
  }

  @Override
  public Table table() {
    return table;
  }

  @Override
  public void begin(Plan plan, boolean once) {
    boolean unchecked =
        once && plan.distinct() && table.isPlain() && table.storedRows() == 0 && !table.takesSets();
    if (unchecked != writesDistinctRows) {
      writesDistinctRows = unchecked;
      writers.clear();
    }
    Step.Emit emit = plan.packingEmit();
    packingWriter =
        emit == null ? null : packingWriters.computeIfAbsent(emit, this::newPackingWriter);
  }

  private RowWriter newPackingWriter(Step.Emit emit) {
    PackingSink sink =
        new PackingSink(
            emit.fieldCounts(), context.values.records(), table.sink(writesDistinctRows));
    return new RowWriter(sink.width(), sink);
  }

  @Override
  public boolean needsExactDelta() {
    return false;
  }

  @Override
  public void connect(Kernel kernel, int worker, boolean shared) {
    if (table.takesSets()) {
      kernel.start(table.setWriter(worker));
    } else if (packingWriter != null) {
      kernel.start(packingWriter);
    } else {
      writer(worker).setShared(shared);
      kernel.start(writer(worker));
    }
  }

  private RowWriter writer(int worker) {
    while (writers.size() <= worker) {
      writers.add(new RowWriter(table.arity(), table.sink(writesDistinctRows)));
    }
    return writers.get(worker);
  }

  @Override
  public void flush() {
    if (packingWriter != null) {
      packingWriter.flush();
    }
    for (int at = 0; at < writers.size(); at++) {
      writers.get(at).flush();
    }
  }

  @Override
  public boolean wantsReview() {
    return table.storedRows() >= nextReview && table.isPlain() && !writesDistinctRows;
  }

  @Override
  public boolean review() {
    nextReview = 3L * table.storedRows() / 2 + 1;
    int column = LayoutAdvisor.setColumn(table, definition.rules, growing);
    if (column >= 0) {
      table.switchToSets(column);
      writers.clear();
    }
    return column >= 0;
  }
}
