package org.philog.analysis.lsr;

import java.util.ArrayList;
import java.util.List;
import org.philog.analysis.Facts;
import org.philog.analysis.lsr.model.Inductions;
import org.philog.analysis.lsr.recipe.Sums;
import org.philog.analysis.scev.Evolutions;
import org.philog.analysis.scev.ScalarEvolution;
import org.philog.analysis.scev.flow.Loop;
import org.philog.ir.Function;

/** The induction values of every analysed loop. */
final class LoopInductions {
  private final List<Inductions> all = new ArrayList<>();

  static LoopInductions of(Facts facts) {
    return facts.shared(
        LoopInductions.class,
        new Facts.Factory<LoopInductions>() {
          @Override
          public LoopInductions make(Facts library) {
            return new LoopInductions(Evolutions.of(library));
          }
        });
  }

  private LoopInductions(Evolutions evolutions) {
    for (Function function : evolutions.functionsWithLoops()) {
      ScalarEvolution evolution = evolutions.fresh(function);
      Sums sums = new Sums(evolution.algebra());
      for (Loop loop : evolution.flow().loops()) {
        all.add(new Inductions(evolution, sums, loop));
      }
    }
  }

  /** By function, and in each after the loops whose headers dominate its own. */
  List<Inductions> all() {
    return all;
  }
}
