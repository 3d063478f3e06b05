package org.philog.analysis.builtin;

import java.util.List;
import java.util.function.Supplier;
import org.philog.analysis.Provider;
import org.philog.analysis.constants.FoldingProvider;
import org.philog.analysis.constants.LatticeProvider;
import org.philog.analysis.cost.CloneProvider;
import org.philog.analysis.dependence.AddressProvider;
import org.philog.analysis.dependence.DependenceProvider;
import org.philog.analysis.lsr.InductionProvider;
import org.philog.analysis.lsr.SearchProvider;
import org.philog.analysis.names.DemangledNames;
import org.philog.analysis.scev.relations.EvolutionProvider;
import org.philog.analysis.targets.TargetProvider;

/** The providers of the library's relations. Each must be cheap to construct: every run does it. */
public final class Providers implements Supplier<List<Provider>> {
  private static final Provider[] BUILT_IN = {
    // Keep one provider on each line.
    new TargetProvider(), //
    new CloneProvider(), //
    new LatticeProvider(),
    new FoldingProvider(),
    new DemangledNames(),
    new EvolutionProvider(),
    new InductionProvider(),
    new SearchProvider(),
    new AddressProvider(),
    new DependenceProvider(),
  };

  @Override
  public List<Provider> get() {
    return List.of(BUILT_IN);
  }
}
