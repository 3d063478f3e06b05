package org.philog.engine.demand;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.engine.eval.Database;
import org.philog.engine.eval.RowSource;

/**
 * The magic-set transform of Bancilhon, Maier, Sagiv and Ullman. A use that binds the first column
 * of {@code reach} reads a copy, {@code reach[bf]}, whose rules each begin with an atom of {@code
 * demand for reach[bf]}. That holds the values which the uses can ask about.
 *
 * <p>An attempt may prove to have a spare copy, or a cycle that cannot be evaluated. Then something
 * is given up and the program is written again. Nothing is ever taken back, so this ends, at worst
 * with the original.
 */
final class MagicSets {
  /** Past so many attempts, or a program so many times as long, the original is kept. */
  private static final int MOST_ATTEMPTS = 200;

  private static final int MOST_GROWTH = 64;

  private MagicSets() {}

  /** Null if no relation is derived in part. */
  static @Nullable Rewriting rewrite(
      Map<String, Clauses> original,
      List<? extends RowSource> sources,
      Collection<String> wanted,
      Database database,
      MagicPolicy policy) {
    long rules = 0;
    for (Clauses clauses : original.values()) {
      rules += clauses.rules.size();
    }
    MagicLimits limits = new MagicLimits(policy.isAsked());
    for (int count = 0; count < MOST_ATTEMPTS; count++) {
      MagicProgram attempt =
          new MagicProgram(new Rewriting(original, wanted, database), policy, limits);
      if (!attempt.write(MOST_GROWTH * rules) || attempt.copies.isEmpty()) {
        return null;
      } else if (!attempt.dropSpareCopies() && !new MagicCycles(attempt, sources).weakenUses()) {
        return attempt.out;
      }
    }
    return null;
  }
}
