package org.philog.analysis.dependence;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.philog.analysis.dependence.Integers.Reading;
import org.philog.analysis.scev.ScalarEvolution;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.facts.CompoundCondition;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.flow.Site;
import org.philog.ir.Branch;
import org.philog.ir.Compare;
import org.philog.ir.IntType;
import org.philog.ir.Predicate;
import org.philog.ir.Value;

/** The iteration domain of each block: what loop counts and dominating branches say holds there. */
final class Domains {
  /** A block keeps this many facts, the nearest. */
  private static final int MAX_FACTS = 32;

  private static final int MAX_COMPOUND_DEPTH = 4;

  private final ScalarEvolution evolution;
  private final Variables variables;
  private final Map<Site, Integers> known = new HashMap<>();

  Domains(ScalarEvolution evolution, Variables variables) {
    this.evolution = evolution;
    this.variables = variables;
  }

  /** Reads values under the facts of a block. Blocks that add no fact share their dominator's. */
  Integers at(Site site) {
    Deque<Site> chain = new ArrayDeque<>();
    Site top = site;
    for (; top != null && !known.containsKey(top); top = top.dominator()) {
      chain.push(top);
    }
    Integers domain = known.getOrDefault(top, new Integers(evolution, variables, List.of()));
    for (Site next : chain) {
      if (next.decider() instanceof Branch branch) {
        List<Clause> added = new ArrayList<>();
        assume(branch.condition(), branch.ifTrue().equals(next.block()), domain, added, 0);
        domain = extend(domain, added);
      }
      Loop loop = next.loop();
      Expr count =
          loop != null && loop.header().equals(next) ? evolution.count(loop).backedges() : null;
      if (loop != null && count != null && count.constant() == null) {
        // Cutting a number that is not negative down to its low bits can only lower it.
        Polynomial most = domain.modular(count);
        most = domain.provesAtMost(Polynomial.ZERO, most) ? most : domain.read(count, false);
        domain = extend(domain, List.of(Clause.atMost(variables.counter(loop), most)));
      }
      known.put(next, domain);
    }
    return domain;
  }

  private Integers extend(Integers domain, List<Clause> added) {
    if (added.isEmpty()) {
      return domain;
    }
    List<Clause> facts = new ArrayList<>(domain.facts);
    facts.addAll(added);
    return new Integers(
        evolution, variables, facts.subList(Math.max(0, facts.size() - MAX_FACTS), facts.size()));
  }

  private void assume(
      Value condition, boolean holds, Integers domain, List<Clause> added, int depth) {
    if (condition instanceof Compare compare) {
      if (compare.left().type() instanceof IntType && evolution.isTracked(compare.left())) {
        assume(compare, holds ? compare.predicate() : compare.predicate().inverse(), domain, added);
      }
      return;
    }
    CompoundCondition compound =
        depth < MAX_COMPOUND_DEPTH ? CompoundCondition.of(evolution.flow(), condition) : null;
    if (compound != null && (compound.outcome() == holds || compound.parts().size() == 1)) {
      for (CompoundCondition.Part part : compound.parts()) {
        boolean outcome = part.outcome() == (compound.outcome() == holds);
        assume(part.condition(), outcome, domain, added, depth + 1);
      }
    }
  }

  private static void assume(
      Compare compare, Predicate predicate, Integers domain, List<Clause> added) {
    Reading reading =
        switch (predicate) {
          case ULT, ULE, UGT, UGE -> Reading.UNSIGNED;
          default -> Reading.SIGNED;
        };
    Polynomial left = domain.read(compare.left(), reading);
    Polynomial right = domain.read(compare.right(), reading);
    switch (predicate) {
      case SLT, ULT -> added.add(Clause.less(left, right));
      case SLE, ULE -> added.add(Clause.atMost(left, right));
      case SGT, UGT -> added.add(Clause.less(right, left));
      case SGE, UGE -> added.add(Clause.atMost(right, left));
      case EQ -> added.addAll(List.of(Clause.atMost(left, right), Clause.atMost(right, left)));
      default ->
          added.add(new Clause(List.of(left.minus(right).plus(-1), right.minus(left).plus(-1))));
    }
  }
}
