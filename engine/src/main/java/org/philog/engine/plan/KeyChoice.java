package org.philog.engine.plan;

import java.util.BitSet;
import org.philog.engine.table.Columns;
import org.philog.engine.table.Table;

/**
 * Chooses which of an atom's given columns to index by; the others are tested row by row.
 *
 * <p>An index of one column is built and searched without hashing, and serves more rules. Where a
 * rule looks a key up only once, even that costs more than a scan.
 */
final class KeyChoice {
  /** Going through so many rows for each match costs about what a wider key would. */
  static final double SHORT_RUN = 3;

  /** A table gets its index once so many rules have scanned it for want of one. */
  private static final int SCANS_WORTH_AN_INDEX = 3;

  private final Draft draft;
  private final Goal.Atom atom;

  KeyChoice(Draft draft, Goal.Atom atom) {
    this.draft = draft;
    this.atom = atom;
  }

  BitSet among(BitSet given) {
    Table table = atom.table;
    if (given.isEmpty() || (table.setColumn() < 0 && table.hasIndex(Columns.toArray(given)))) {
      return given;
    }
    if (draft.runsOnce && table.isFinished() && table.countScan() <= SCANS_WORTH_AN_INDEX) {
      return new BitSet();
    }
    BitSet best = given;
    double fewest = given.cardinality() > 1 ? SHORT_RUN * table.statistics().groupSize(given) : 0;
    for (int column = given.nextSetBit(0);
        column >= 0 && fewest > 0;
        column = given.nextSetBit(column + 1)) {
      BitSet one = new BitSet();
      one.set(column);
      double rows = table.statistics().groupSize(one);
      if (rows < fewest && draft.rule.feedback.fanOut(atom.number, one) == 0) {
        best = one;
        fewest = rows;
      }
    }
    return best;
  }
}
