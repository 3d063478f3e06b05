package org.philog.policy.compare;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Analysis;
import org.philog.analysis.Analyzer;
import org.philog.analysis.Row;
import org.philog.ir.Function;
import org.philog.ir.IrModule;
import org.philog.ir.text.IrPrinter;
import org.philog.ir.text.IrReader;
import org.philog.transforms.PassDefinition;
import org.philog.transforms.Pipeline;
import org.philog.transforms.choice.Chooser;
import org.philog.transforms.choice.Decision;

/**
 * The passes, and the variants to run them under.
 *
 * @param analyzer the library alone
 * @param rules the user's rules, whose outputs the policies see; or null
 * @param runner null if programs are not to be run
 */
public record Comparison(
    List<PassDefinition> passes,
    List<Variant> variants,
    Analyzer analyzer,
    @Nullable Analyzer rules,
    @Nullable Runner runner) {

  /**
   * Rewrites a copy of the module under the baseline, and one under each variant. Decisions hold on
   * to their module, so they are handed to {@code log} and the results keep only their text.
   */
  public Results of(String name, IrModule module, BiConsumer<Variant, List<Decision>> log)
      throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    IrPrinter.write(module, false, text);
    List<Outcome> outcomes = new ArrayList<>();
    IrModule baseline = IrReader.read(name, text.toByteArray());
    outcomes.add(measure(name, baseline, Variant.BASELINE, new Chooser(Variant.BASELINE.policy())));
    DecisionGrid decisions = new DecisionGrid(variants.size());
    for (Variant variant : variants) {
      IrModule copy = IrReader.read(name, text.toByteArray());
      Chooser chooser = Chooser.of(variant.policy(), rules, copy);
      outcomes.add(measure(name, copy, variant, chooser));
      decisions.add(variant, chooser.decisions());
      log.accept(variant, chooser.decisions());
    }
    return new Results(name, outcomes, decisions.grid());
  }

  private Outcome measure(String name, IrModule module, Variant variant, Chooser chooser)
      throws IOException {
    new Pipeline(module, analyzer, chooser).run(passes.toArray(new PassDefinition[0]));
    Analysis analysis = analyzer.analyze(module);
    analysis.derive(List.of("function_size", "function_frequency", "function_work"));
    long size = 0;
    for (Row row : analysis.relation("function_size")) {
      size += row.number(2);
    }
    Map<Function, Double> calls = new HashMap<>();
    for (Row row : analysis.relation("function_frequency")) {
      calls.put(row.function(0), row.real(1));
    }
    double estimate = 0;
    for (Row row : analysis.relation("function_work")) {
      estimate += calls.getOrDefault(row.function(0), 0.0) * row.real(1);
    }
    Runner.Result run = runner == null ? null : runner.run(module, name);
    List<Decision> decisions = chooser.decisions();
    return new Outcome(
        variant,
        decisions.size(),
        decisions.stream().filter(decision -> decision.verdict().accepted()).count(),
        decisions.stream().filter(Decision::isApplied).count(),
        size,
        estimate,
        run);
  }
}
