package org.philog.engine.demand;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.philog.engine.core.Literal;
import org.philog.engine.eval.RowSource;
import org.philog.engine.lower.Terms;

/**
 * Demand flows against the rules, so it can close a cycle through a negation, an aggregate, a
 * provider or a relation that needs a stratum of its own. This weakens the uses in such cycles.
 */
final class MagicCycles {
  private final MagicProgram program;
  private final Map<String, Clauses> written;

  /** The same for the relations of one original component in one context. A demand has none. */
  private final Map<String, String> strata = new HashMap<>();

  MagicCycles(MagicProgram program, List<? extends RowSource> sources) {
    this.program = program;
    this.written = Clauses.of(program.out.program, sources);
    for (Clauses whole : program.out.original.values()) {
      strata.put(whole.name(), whole.stratum + " whole");
    }
    for (MagicCopy copy : program.copies) {
      strata.put(copy.name(), copy.of().stratum + " " + copy.context());
    }
  }

  /** Whether there was such a cycle, so that the program must be written again. */
  boolean weakenUses() {
    Set<String> inCycles = new HashSet<>();
    for (Clauses clauses : written.values()) {
      if (!inCycles.contains(clauses.name()) && closesCycle(clauses)) {
        for (Clauses member : clauses.component) {
          inCycles.add(member.name());
        }
      }
    }
    Set<Literal.Atom> culprits = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Literal.Atom> inOrder = new ArrayList<>();
    // Giving up a negated relation's demand costs less than giving up that of a recursion.
    for (MagicProgram.Use use : program.uses) {
      if (use.mustBeComplete()
          && inCycles.contains(use.head())
          && areRecursive(use.head(), use.copy().name())) {
        inOrder.add(use.atom());
      }
    }
    for (MagicProgram.Use use : inOrder.isEmpty() ? program.uses : List.<MagicProgram.Use>of()) {
      if (inCycles.contains(use.copy().demand()) && feedsOnItsRows(use)) {
        inOrder.add(use.atom());
      }
    }
    for (Literal.Atom atom : inOrder) {
      if (culprits.add(atom)) {
        program.limits.weaken(atom);
      }
    }
    return !inCycles.isEmpty();
  }

  private boolean closesCycle(Clauses reader) {
    for (Map.Entry<String, Boolean> read : reader.reads.entrySet()) {
      boolean mixesStrata =
          reader.needsOwnStratum
              && !Objects.equals(strata.get(reader.name()), strata.get(read.getKey()));
      if ((read.getValue() || mixesStrata) && areRecursive(reader.name(), read.getKey())) {
        return true;
      }
    }
    return false;
  }

  /** Whether a use's demand is derived from rows that depend on that demand. */
  private boolean feedsOnItsRows(MagicProgram.Use use) {
    Map<String, Boolean> reads = new HashMap<>();
    Terms.addRelations(use.support(), false, reads);
    for (String read : reads.keySet()) {
      if (strata.containsKey(read) && areRecursive(use.copy().demand(), read)) {
        return true;
      }
    }
    return false;
  }

  private boolean areRecursive(String first, String second) {
    Clauses other = written.get(second);
    return other != null && requireNonNull(written.get(first)).isRecursiveWith(other);
  }
}
