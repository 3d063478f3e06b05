package org.philog.engine.demand;

import java.util.Set;
import org.philog.engine.core.Rule;
import org.philog.engine.eval.RowSource;
import org.philog.engine.io.Inputs;

/**
 * Which relations get a copy for the values that they are asked about.
 *
 * <p>A program that names relations gets what it names. Otherwise only constants start a demand,
 * and the work stays within a small factor of the whole: a relation has one copy, and a use binds
 * its constants, the columns that the head's demand gives, or else one column.
 */
final class MagicPolicy {
  /** A relation of up to so many facts counts as constants. */
  private static final int FEW_FACTS = 64;

  /** A relation that is asked for has a copy for up to so many sets of bound columns. */
  private static final int MOST_COPIES = 8;

  private final DemandSettings settings;
  private final Set<String> keptWhole;

  /** {@code keptWhole} names relations to leave alone besides those that the settings exclude. */
  MagicPolicy(DemandSettings settings, Set<String> keptWhole) {
    this.settings = settings;
    this.keptWhole = keptWhole;
  }

  boolean isAsked() {
    return !settings.asked().isEmpty();
  }

  boolean mayCopy(Clauses clauses) {
    String name = clauses.name();
    if (!clauses.isDivisible()
        || settings.isExcluded(name)
        || keptWhole.contains(name)
        || !readsRelations(clauses)) {
      return false;
    } else if (isAsked()) {
      // Only a file may be read once more by a later question.
      boolean provided = false;
      for (RowSource source : clauses.sources) {
        provided |= !(source instanceof Inputs);
      }
      return settings.isAsked(name) && !provided;
    }
    // A rule that fails for a row that nobody asks about must still stop the run.
    return clauses.sources.isEmpty()
        && (clauses.isLibrary() || (clauses.effects & Effects.FAILS) == 0);
  }

  private static boolean readsRelations(Clauses clauses) {
    return !clauses.rules.isEmpty() && !clauses.reads.isEmpty();
  }

  /** Whether the rules of a relation that is derived whole pass bindings to what they read. */
  boolean startsDemand(Clauses clauses) {
    return isAsked() || (!clauses.isLibrary() && !clauses.isRecursive());
  }

  boolean mayStartFrom(Clauses clauses) {
    return isAsked() || isFewFacts(clauses);
  }

  private static boolean isFewFacts(Clauses clauses) {
    if (!clauses.sources.isEmpty() || clauses.rules.isEmpty() || clauses.rules.size() > FEW_FACTS) {
      return false;
    }
    for (Rule rule : clauses.rules) {
      if (!rule.body().isEmpty()) {
        return false;
      }
    }
    return true;
  }

  int mostCopies(Clauses clauses) {
    return isAsked() && !clauses.needsOwnStratum ? MOST_COPIES : 1;
  }
}
