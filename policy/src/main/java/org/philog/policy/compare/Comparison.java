package org.philog.policy.compare;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Analysis;
import org.philog.analysis.Analyzer;
import org.philog.analysis.Row;
import org.philog.analysis.cost.InlineGraph;
import org.philog.analysis.cost.Workload;
import org.philog.ir.IrModule;
import org.philog.ir.text.IrPrinter;
import org.philog.ir.text.IrReader;
import org.philog.transforms.PassDefinition;
import org.philog.transforms.Passes;
import org.philog.transforms.Pipeline;
import org.philog.transforms.choice.Chooser;
import org.philog.transforms.choice.Decision;
import org.philog.transforms.choice.Policy;

/**
 * The passes, and the variants to run them under.
 *
 * @param policies the policy of each variant
 * @param analyzer the library alone
 * @param rules the user's rules, whose outputs the policies see; or null
 * @param runner null if programs are not to be run
 */
public record Comparison(
    List<PassDefinition> passes,
    Map<Variant, Policy> policies,
    Analyzer analyzer,
    @Nullable Analyzer rules,
    @Nullable Runner runner) {

  /**
   * Rewrites a copy of the module under the baseline, and one under each variant. Decisions hold on
   * to their module, so they are handed to {@code log} and the results keep only their text.
   */
  public Results of(
      String name, IrModule module, BiConsumer<Variant, List<Decision>> log, Consumer<String> warn)
      throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    IrPrinter.write(module, false, text);
    List<Outcome> outcomes = new ArrayList<>();
    List<Workshop.Program> programs = new ArrayList<>();
    DecisionGrid decisions = new DecisionGrid(policies.size());
    List<Variant> variants = new ArrayList<>(List.of(Variant.BASELINE));
    variants.addAll(policies.keySet());
    Workload workload = new Workload();
    try (Workshop shop = new Workshop()) {
      for (Variant variant : variants) {
        boolean isBaseline = outcomes.isEmpty();
        IrModule copy = IrReader.read(name, text.toByteArray());
        Policy policy = policies.getOrDefault(variant, Policy.NOTHING).forModule(name);
        Chooser chooser = Chooser.of(policy, isBaseline ? null : rules, copy);
        if (passes.stream().anyMatch(pass -> Passes.isWrittenAsRules(pass.name()))) {
          chooser.keepEdits(copy);
        }
        Pipeline pipeline = new Pipeline(copy, analyzer, chooser);
        pipeline.run((isBaseline ? baselinePasses() : passes).toArray(new PassDefinition[0]));
        pipeline.warnings().forEach(warn);
        outcomes.add(estimate(copy, variant, chooser, workload));
        if (runner != null) {
          programs.add(runner.build(shop, copy, name));
        }
        if (!isBaseline) {
          decisions.add(variant, chooser.decisions());
          log.accept(variant, chooser.decisions());
        }
      }
      if (runner != null) {
        Iterator<Measurement> measured = runner.measure(shop, programs).iterator();
        outcomes.replaceAll(outcome -> outcome.with(measured.next()));
      }
    }
    return new Results(name, outcomes, decisions.grid());
  }

  /** A user's rule file is what is on trial, as much as a policy is. */
  private List<PassDefinition> baselinePasses() {
    return passes.stream().filter(pass -> !Passes.isUsersFile(pass.name())).toList();
  }

  private Outcome estimate(IrModule module, Variant variant, Chooser chooser, Workload workload) {
    Analysis analysis = analyzer.analyze(module);
    List<String> needs = new ArrayList<>(List.of("function_size", "function_frequency"));
    needs.addAll(InlineGraph.NEEDS);
    analysis.derive(needs);
    long size = 0;
    for (Row row : analysis.relation("function_size")) {
      size += row.number(2);
    }
    double estimate = workload.cost(analysis, chooser.names()::of);
    List<Decision> decisions = chooser.decisions();
    return new Outcome(
        variant,
        decisions.size(),
        decisions.stream().filter(decision -> decision.verdict().accepted()).count(),
        decisions.stream().filter(Decision::isApplied).count(),
        size,
        estimate,
        null);
  }
}
