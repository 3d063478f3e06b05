package org.philog.engine.table;

import java.util.function.Consumer;
import org.philog.engine.core.Relation;
import org.philog.engine.store.RowStore;
import org.philog.engine.store.SetStore;
import org.philog.engine.store.ValueSet;
import org.philog.engine.value.Values;

/**
 * A relation's rows, in whichever layout suits them now.
 *
 * <p>Rows arrive in rounds. Those of the running round are pending, and no join sees them. {@link
 * #commit()} makes them the delta: visible, and marked as new for one round.
 */
public final class Table {
  private final Relation relation;
  private final boolean mortal;
  private final Statistics statistics = new Statistics(this);
  private final Indexes indexes = new Indexes();
  private Layout layout;
  private boolean finished;
  private int scans;

  /** A table whose subsumptions turn rows away as they come. */
  public Table(Relation relation, Dominance dominance) {
    this.relation = relation;
    this.mortal = true;
    this.layout = new RowLayout(relation.arity(), new Antichains(relation.arity(), dominance));
  }

  /** {@code subsumed} says whether a subsumption may remove rows. */
  public Table(Relation relation, boolean subsumed, Values values) {
    this.relation = relation;
    this.mortal = !relation.equivalence() && (subsumed || !relation.latticeColumns().isEmpty());
    if (relation.equivalence()) {
      layout = new EquivalenceLayout();
    } else if (!relation.latticeColumns().isEmpty()) {
      layout = new RowLayout(relation.arity(), new LatticeJoin(relation, values));
    } else if (!relation.choiceKeys().isEmpty()) {
      layout = new RowLayout(relation.arity(), new Choice(relation));
    } else {
      layout = new RowLayout(relation.arity(), null);
    }
  }

  public Relation relation() {
    return relation;
  }

  public int arity() {
    return relation.arity();
  }

  public Statistics statistics() {
    return statistics;
  }

  /** The visible rows, with any removed ones that are not yet swept away. */
  public long size() {
    return layout.size();
  }

  /** The visible rows, less those that were removed. */
  public long liveSize() {
    return layout.size() - (layout instanceof RowLayout rows ? rows.deadCount() : 0);
  }

  public long deltaSize() {
    return layout.deltaSize();
  }

  /** The values that the delta has in a column. */
  public ValueSet deltaValues(int column) {
    ValueSet values = new ValueSet();
    layout.collectDelta(column, values);
    return values;
  }

  /** Visible and pending rows, where the layout is rows; otherwise 0. */
  public int storedRows() {
    return layout instanceof RowLayout rows ? rows.rows().size() : 0;
  }

  /** Visible and pending rows. It may take a pass over the pending ones. */
  public long writtenRows() {
    return layout instanceof SetLayout sets
        ? size() + sets.pendingRows()
        : Math.max(size(), storedRows());
  }

  /** How many rows were offered for each one that was new, where the layout is rows. */
  public double offersPerRow() {
    return layout instanceof RowLayout rows
        ? rows.offers() / (double) Math.max(1, storedRows())
        : 1;
  }

  /** The column that is stored as sets, or -1 where whole rows are stored. */
  public int setColumn() {
    return layout.setColumn();
  }

  public boolean isFinished() {
    return finished;
  }

  /** Whether rows may still be removed, so that a join must test each one. */
  public boolean isMortal() {
    return mortal && !finished;
  }

  /** Whether the relation is only a set: no choice, lattice, equivalence or subsumption. */
  public boolean isPlain() {
    return !mortal && !relation.equivalence() && relation.choiceKeys().isEmpty();
  }

  /** Whether each row is judged against those before it, so that one thread must write. */
  public boolean admitsOneByOne() {
    return layout instanceof RowLayout rows && rows.hasAdmission();
  }

  /** Whether rules write sets to it, through a {@link SetWriter}, rather than rows. */
  public boolean takesSets() {
    return layout instanceof SetLayout;
  }

  /** Whether the rows are at hand as sets of this column, with no copy to make. */
  public boolean hasSets(int column) {
    synchronized (layout()) {
      return layout.hasSets(column);
    }
  }

  /** Whether rows can be looked up by these columns with nothing to build. */
  public boolean hasIndex(int[] columns) {
    if (!(layout instanceof RowLayout rows)) {
      return !contains(columns, setColumn()) || columns.length == arity();
    }
    synchronized (rows) {
      return columns.length == arity()
          ? rows.rows().hasLookup()
          : indexes.has(rows.rows(), columns);
    }
  }

  /** Notes that a plan scans the rows for a key, and says how many have. */
  public synchronized int countScan() {
    return ++scans;
  }

  private static boolean contains(int[] columns, int wanted) {
    for (int column : columns) {
      if (column == wanted) {
        return true;
      }
    }
    return false;
  }

  /** Where batches of rows go. With {@code distinct}, the caller vouches that each row is new. */
  public BatchSink sink(boolean distinct) {
    return layout.sink(distinct);
  }

  /** The writer of one thread, where the table {@link #takesSets()}. */
  public SetWriter setWriter(int worker) {
    return ((SetLayout) layout).writer(worker);
  }

  /** How many keys a table with a {@link #setColumn()} has. */
  public int keys() {
    return ((GroupedLayout) layout).store.keys().size();
  }

  /** How many of them gained values in the last round. */
  public int changedKeys() {
    return ((GroupedLayout) layout).delta.count();
  }

  /** About how many 64-bit words one of their sets takes. */
  public double wordsPerSet() {
    return ((SetLayout) layout).store.sampleWords();
  }

  /** Stores one column of a plain table as sets from now on. If it has sets, no row is pending. */
  public void switchToSets(int column) {
    layout =
        layout instanceof RowLayout rows
            ? new SetLayout(rows, column)
            : new SetLayout((SetLayout) layout, column);
    indexes.clear();
  }

  /** Stores whole rows again, in a table that {@link #takesSets()}. No row is pending. */
  public void switchToRows() {
    layout = ((SetLayout) layout).asRows();
    indexes.clear();
  }

  /** Ends a round. */
  public void commit() {
    commit(Team.SOLO, true);
  }

  /**
   * Ends a round, on several threads if it brought much.
   *
   * @param deltaIsRead whether anything reads the new rows as such; the same in each round
   */
  public void commit(Team team, boolean deltaIsRead) {
    layout.commit(team, deltaIsRead);
  }

  /**
   * Marks visible rows of a table that {@link #isMortal()}. Joins see them until they are removed.
   */
  public void condemn(long[] batch, int count) {
    ((RowLayout) layout).condemn(batch, count);
  }

  public void removeCondemned() {
    ((RowLayout) layout).removeCondemned();
  }

  /** Frees removed rows once they are a third of all. Call it between rounds. */
  public void sweep() {
    if (layout instanceof RowLayout rows && rows.deadCount() > Math.max(1024, rows.size() / 3)) {
      rows.sweep();
      indexes.clear();
    }
  }

  /** Says that no more rows will come. */
  public void finish() {
    if (layout instanceof RowLayout rows && rows.deadCount() > 0) {
      rows.sweep();
      indexes.clear();
    }
    layout.finish();
    finished = true;
  }

  /** Gives each visible row in the same array. */
  public void forEach(Consumer<long[]> action) {
    layout.forEach(action);
  }

  Layout layout() {
    return layout;
  }

  Indexes indexes() {
    return indexes;
  }

  RowStore rows() {
    return layout.rows();
  }

  SetStore sets(int column) {
    return layout.sets(column);
  }
}
