package org.philog.policy.compare;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Analysis;
import org.philog.analysis.Analyzer;
import org.philog.analysis.Row;
import org.philog.ir.Function;
import org.philog.ir.IrModule;
import org.philog.ir.text.IrPrinter;
import org.philog.ir.text.IrReader;
import org.philog.transforms.Passes;
import org.philog.transforms.Pipeline;
import org.philog.transforms.choice.Chooser;

/**
 * The passes, and the variants to run them under.
 *
 * @param analyzer the library alone
 * @param rules the user's rules, whose outputs the policies see; or null
 * @param runner null if programs are not to be run
 */
public record Comparison(
    List<Passes> passes,
    List<Variant> variants,
    Analyzer analyzer,
    @Nullable Analyzer rules,
    @Nullable Runner runner) {

  /** Rewrites a copy of the module under the baseline, and one under each variant. */
  public Results of(String name, IrModule module) throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    IrPrinter.write(module, false, text);
    List<Outcome> outcomes = new ArrayList<>();
    outcomes.add(measure(name, IrReader.read(name, text.toByteArray()), Variant.BASELINE, null));
    for (Variant variant : variants) {
      outcomes.add(measure(name, IrReader.read(name, text.toByteArray()), variant, rules));
    }
    return new Results(name, outcomes);
  }

  private Outcome measure(String name, IrModule module, Variant variant, @Nullable Analyzer seen)
      throws IOException {
    Chooser chooser = Chooser.of(variant.policy(), seen, module);
    new Pipeline(module, analyzer, chooser).run(passes.toArray(new Passes[0]));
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
    return new Outcome(variant, chooser.decisions(), size, estimate, run);
  }
}
