package org.philog.cli.command;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.philog.cli.arguments.Command;
import org.philog.cli.arguments.Option;
import org.philog.cli.batch.Batch;
import org.philog.cli.batch.Inputs;
import org.philog.cli.console.Console;
import org.philog.cli.console.Status;
import org.philog.cli.console.UsageException;
import org.philog.cli.options.ModuleOptions;
import org.philog.cli.options.PolicyOptions;
import org.philog.cli.report.ComparisonReport;
import org.philog.cli.report.DecisionLog;
import org.philog.cli.report.OutputFile;
import org.philog.policy.compare.Comparison;
import org.philog.policy.compare.Results;
import org.philog.policy.compare.Runner;
import org.philog.policy.compare.Totals;
import org.philog.policy.compare.Variant;
import org.philog.policy.drools.DroolsPolicy;
import org.philog.policy.drools.PolicySource;
import org.philog.transforms.DecisionTable;
import org.philog.transforms.PassDefinition;

/** {@code philog compare}. */
final class CompareCommand extends Command {
  private static final Duration RUN_LIMIT = Duration.ofMinutes(1);

  private final Option operands =
      operands("INPUT...", 1, ANY, "Modules, folders or compile databases.");
  private final Option passes =
      option("PASS,...", "Passes to run, with specialize or lsr among them.", "-p", "--passes")
          .required()
          .repeatable();
  private final PolicyOptions policies = new PolicyOptions(this, true);
  private final Option sweeps =
      option("K=V,...", "Run each policy with each of these values.", "--sweep").repeatable();
  private final Option run =
      flag("Also build and run each result: its time, and whether its output matches.", "--run");
  private final Option runFlags = option("FLAGS", "More flags and files for clang.", "--run-flags");
  private final Option runArguments = option("WORDS", "Arguments for the program.", "--run-args");
  private final Option repeats = option("N", "Take the fastest of N runs (3).", "--repeat");
  private final Option format =
      option("NAME", "table, csv or html. By default, as -o's name ends.", "--format");
  private final Option file =
      option("FILE", "Where to write, if not standard output.", "-o").writes();
  private final ModuleOptions modules = new ModuleOptions(this);

  CompareCommand() {
    super(
        "compare",
        "Set policies side by side: decisions, size, estimated cost and measured time.",
        "philog compare examples/matrix.ll -p specialize --policy default --policy classic",
        "philog compare examples/matrix.ll -p specialize --sweep growth=0,2,8 -o sweep.html");
  }

  @Override
  public int run(Console console) throws IOException {
    ComparisonReport report =
        format.choice(ComparisonReport.values(), ComparisonReport.forFile(file.text("")));

    Inputs inputs = modules.inputs(operands.paths(), null, console);
    Comparison comparison = comparison(inputs, console);
    boolean keepsDecisions = inputs.modules().size() <= Totals.MOST_IN_DETAIL;
    List<Results> all = new ArrayList<>();
    try (DecisionLog log =
        policies.log(passes.commaSeparated(), console, "module", "policy", "parameters")) {
      int status =
          Batch.run(
              inputs.modules(),
              // Other work would disturb the timing of a program.
              run.isSet() ? 1 : modules.jobs(),
              console,
              (input, own) -> {
                ByteArrayOutputStream lines = new ByteArrayOutputStream();
                Results results =
                    comparison.of(
                        input.name(),
                        modules.load(input, own),
                        (variant, decisions) -> {
                          if (log != null) {
                            List<String> keys =
                                List.of(input.name(), variant.name(), variant.setting());
                            lines.writeBytes(log.lines(keys, decisions));
                          }
                        });
                return () -> {
                  all.add(keepsDecisions ? results : results.withoutDecisions());
                  if (log != null) {
                    log.add(lines.toByteArray());
                  }
                  return status(results, console);
                };
              });
      if (!all.isEmpty()) {
        OutputFile.write(Option.toPath(file.text("-")), report.render(all, run.isSet()), console);
      }
      if (log != null) {
        log.commit();
      }
      return status;
    }
  }

  private static int status(Results results, Console console) {
    for (Variant wrong : results.mismatches()) {
      console
          .err()
          .println(results.module() + ": error: the output differs under " + wrong.label());
    }
    return results.mismatches().isEmpty() ? Status.DONE : Status.FAILED;
  }

  private Comparison comparison(Inputs inputs, Console console) throws IOException {
    List<PassDefinition> chosen = List.of(OptCommand.chosenPasses(passes));
    if (passes.commaSeparated().stream().noneMatch(DecisionTable::hasChoices)) {
      throw new UsageException("none of these passes asks a policy; add specialize or lsr");
    }
    List<String> names = policies.names();
    if (names.isEmpty()) {
      names = sweeps.isSet() ? List.of("default") : List.of("default", "classic");
    }
    Map<String, List<String>> swept = swept(names.size());
    Map<String, String> fixed = policies.parameters();
    Runner runner = runner(chosen);
    List<PolicySource> sources = new ArrayList<>();
    for (String name : names) {
      sources.add(PolicySource.find(name));
      new DroolsPolicy(sources.get(sources.size() - 1), fixed).check();
    }
    PolicyOptions.requireRead(fixed.keySet(), sources);
    PolicyOptions.requireRead(swept.keySet(), sources);
    return new Comparison(
        chosen,
        Variant.all(sources, fixed, swept),
        modules.analyzer(List.of(), inputs, console),
        policies.rules(modules, console),
        runner);
  }

  private Map<String, List<String>> swept(int policyCount) {
    Map<String, List<String>> swept = new LinkedHashMap<>();
    long variants = policyCount;
    for (String text : sweeps.texts()) {
      String[] parts = text.split("=", 2);
      List<String> values =
          Arrays.stream(parts[parts.length - 1].split(",", -1)).map(String::strip).toList();
      if (parts.length < 2 || parts[0].isBlank() || values.contains("")) {
        throw new UsageException("--sweep takes NAME=VALUE,VALUE..., not '" + text + "'");
      }
      if (swept.put(parts[0].strip(), values) != null) {
        throw new UsageException("--sweep names " + parts[0] + " twice");
      }
      variants *= values.size();
      if (variants > Variant.MOST) {
        throw new UsageException("the sweeps make over " + Variant.MOST + " variants");
      }
    }
    return swept;
  }

  private @Nullable Runner runner(List<PassDefinition> chosen) {
    if (!run.isSet()) {
      if (runFlags.isSet() || runArguments.isSet() || repeats.isSet()) {
        throw new UsageException("--run-flags, --run-args and --repeat need --run");
      }
      return null;
    }
    List<String> flags = new ArrayList<>(Runner.usualFlags(chosen));
    flags.addAll(Option.toWords(runFlags.text("")));
    return new Runner(
        flags,
        Option.toWords(runArguments.text("")),
        repeats.positiveInteger(3),
        Objects.requireNonNullElse(modules.engine().timeout(), RUN_LIMIT));
  }
}
