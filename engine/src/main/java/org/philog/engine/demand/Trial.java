package org.philog.engine.demand;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.philog.engine.core.Program;
import org.philog.engine.core.Relation;
import org.philog.engine.eval.Database;
import org.philog.engine.eval.RowSource;

/**
 * Tries out demands that grow with the rows which they ask for, as in {@code p(a, c) :- p(a, b),
 * p(b, c)}. Such a recursion takes an iteration or two for each step of its demand, so where that
 * spreads far it is many times slower than the whole relation.
 */
final class Trial {
  /** A demand may reach so many values. */
  private static final int MOST_VALUES = 128;

  private Trial() {}

  /**
   * Derives each stratum that has such a demand, until one outgrows the limit.
   *
   * @return the relations of that stratum, which is incomplete; empty if there is none
   */
  static List<Clauses> outgrown(
      Program program, Map<String, Clauses> clauses, List<RowSource> sources, Database database) {
    Map<Integer, List<String>> demandsByStratum = new TreeMap<>();
    List<Relation> limited = new ArrayList<>();
    for (Clauses each : clauses.values()) {
      Relation relation = each.relation;
      if (isDemand(each) && growsWithRows(each)) {
        demandsByStratum.putIfAbsent(each.stratum, new ArrayList<>());
        requireNonNull(demandsByStratum.get(each.stratum)).add(each.name());
        relation =
            new Relation(
                each.name(),
                relation.columns(),
                false,
                List.of(),
                List.of(),
                MOST_VALUES,
                relation.location());
      }
      limited.add(relation);
    }
    for (List<String> demands : demandsByStratum.values()) {
      database.derive(
          new Program(limited, program.rules(), program.subsumptions()), sources, demands);
      for (String demand : demands) {
        if (database.rows(demand).size() >= MOST_VALUES) {
          return requireNonNull(clauses.get(demand)).component;
        }
      }
    }
    return List.of();
  }

  private static boolean isDemand(Clauses clauses) {
    return clauses.name().startsWith(MagicCopy.DEMAND);
  }

  private static boolean growsWithRows(Clauses demand) {
    for (Clauses member : demand.component) {
      if (!isDemand(member)) {
        return true;
      }
    }
    return false;
  }
}
