package org.philog.engine.eval;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.engine.compile.Kernel;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Relation;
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

  private static final int GROWTH_BEFORE_SETS_ARE_REVIEWED = 3;

  final Table table;
  private final Definition definition;

  private final Context context;
  private final boolean roundsMatter;
  private final @Nullable History history;
  private final List<Rule> firstRound = new ArrayList<>();

  /** The rules for other relations of the stratum that read this one. */
  final List<Rule> readers = new ArrayList<>();

  private final List<RuleRun> recursive = new ArrayList<>();
  private final List<SubsumptionRun> subsumptions = new ArrayList<>();
  private final List<RowWriter> writers = new ArrayList<>();
  private final IdentityHashMap<Step.Emit, List<RowWriter>> packingWriters =
      new IdentityHashMap<>(2);

  /** The running plan's last step, if it leaves records to pack. */
  private Step.@Nullable Emit packingEmit;

  private boolean writesDistinctRows;
  private long nextReview;

  /**
   * @param growing the relations of the stratum
   * @param roundsMatter as {@link Output#roundsMatter()}
   */
  RelationRun(Definition definition, Set<String> growing, boolean roundsMatter, Context context) {
    this.roundsMatter = roundsMatter;
    this.definition = definition;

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
    boolean subsumes = table.isMortal() && definition.dominance() == null;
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
    if (table.isPlain() && !compiled.isEmpty() && table.storedRows() < nextReview) {
      switchTo(advisor().inheritedSetColumn(context.thresholds.firstReview()));
    }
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

  List<RuleRun> recursiveRules() {
    return recursive;
  }

  /** Whether new rows of another relation may remove rows of this one. */
  boolean isSubsumedByOthers() {
    for (int at = 0; at < subsumptions.size(); at++) {
      if (subsumptions.get(at).followsItsBody()) {
        return true;
      }
    }
    return false;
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
    // A history names sets by their place in the layout.
    if (table.takesSets()
        && table.size() >= nextReview
        && table.deltaSize() > 0
        && history == null) {
      nextReview = GROWTH_BEFORE_SETS_ARE_REVIEWED * table.size();
      if (!switchTo(advisor().betterSetColumn()) && advisor().prefersRows()) {
        table.switchToRows();
        forgetWriters();
      }
    }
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
      forgetWriters();
    }
    packingEmit = plan.packingEmit();
  }

  private RowWriter packingWriter(Step.Emit emit, int worker) {
    packingWriters.putIfAbsent(emit, new ArrayList<>());
    List<RowWriter> known = packingWriters.get(emit);
    while (known.size() <= worker) {
      PackingSink sink =
          new PackingSink(emit.row(), context.values.records(), table.sink(writesDistinctRows));
      known.add(new RowWriter(emit.values().size(), sink));
    }
    return known.get(worker);
  }

  @Override
  public boolean roundsMatter() {
    return roundsMatter;
  }

  @Override
  public boolean needsExactDelta() {
    // Its rules may read the iteration, and then a match that is made again gives another row.
    return definition.relation.sizeLimit() != Relation.NO_LIMIT;
  }

  @Override
  public void connect(Kernel kernel, int worker, boolean shared) {
    if (table.takesSets()) {
      kernel.start(table.setWriter(worker));
    } else {
      RowWriter writer = packingEmit == null ? writer(worker) : packingWriter(packingEmit, worker);
      writer.setShared(shared);
      kernel.start(writer);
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
    if (packingEmit != null) {
      for (RowWriter writer : packingWriters.getOrDefault(packingEmit, List.of())) {
        writer.flush();
      }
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
    return switchTo(advisor().setColumn());
  }

  private LayoutAdvisor advisor() {
    return new LayoutAdvisor(table, definition.rules, readers, context.tables);
  }

  private boolean switchTo(int column) {
    if (column >= 0) {
      table.switchToSets(column);
      forgetWriters();
    }
    return column >= 0;
  }

  private void forgetWriters() {
    writers.clear();
    packingWriters.clear();
  }
}
