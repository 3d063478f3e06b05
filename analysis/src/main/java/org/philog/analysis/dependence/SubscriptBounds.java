package org.philog.analysis.dependence;

import org.philog.analysis.scev.ScalarEvolution;
import org.philog.analysis.scev.arrays.ArrayAccess;
import org.philog.analysis.scev.flow.Site;
import org.philog.ir.Instruction;

/** Internal. Proves from an access's iteration domain that its subscripts stay in their rows. */
public final class SubscriptBounds {
  private final ScalarEvolution evolution;
  private final Domains domains;

  public SubscriptBounds(ScalarEvolution evolution) {
    this.evolution = evolution;
    domains = new Domains(evolution, new Variables(evolution));
  }

  /** Whether each subscript that has a size lies from 0 to below that size. */
  public boolean hold(Instruction access, ArrayAccess array) {
    Site site = evolution.flow().home(access);
    for (int i = 0; site != null && i < array.sizes().size(); i++) {
      Integers domain = domains.at(site);
      Polynomial subscript = domain.read(array.subscripts().get(i + 1), true);
      Polynomial size = domain.read(array.sizes().get(i), true);
      if (!domain.provesAtMost(Polynomial.ZERO, subscript)
          || !domain.provesAtMost(subscript.plus(1), size)) {
        return false;
      }
    }
    return site != null;
  }
}
