package org.philog.cli.command;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.cli.arguments.Command;
import org.philog.cli.arguments.Option;
import org.philog.cli.batch.Batch;
import org.philog.cli.batch.Inputs;
import org.philog.cli.cc.PassRunner;
import org.philog.cli.console.BadInputException;
import org.philog.cli.console.Console;
import org.philog.cli.console.Failures;
import org.philog.cli.console.Progress;
import org.philog.cli.console.Status;
import org.philog.cli.console.UsageException;
import org.philog.cli.options.BuildOptions;
import org.philog.cli.options.ModuleOptions;
import org.philog.cli.options.PassOptions;
import org.philog.cli.options.PolicyOptions;
import org.philog.cli.report.ComparisonReport;
import org.philog.cli.report.DecisionLog;
import org.philog.cli.report.OutputFile;
import org.philog.policy.compare.Bench;
import org.philog.policy.compare.BuildComparison;
import org.philog.policy.compare.Callgrind;
import org.philog.policy.compare.Comparison;
import org.philog.policy.compare.Range;
import org.philog.policy.compare.Results;
import org.philog.policy.compare.Runner;
import org.philog.policy.compare.Totals;
import org.philog.policy.compare.Variant;
import org.philog.transforms.DecisionTable;
import org.philog.transforms.PassDefinition;
import org.philog.transforms.Passes;
import org.philog.transforms.choice.Policy;

/** {@code philog compare}. */
final class CompareCommand extends Command {
  private static final Duration RUN_LIMIT = Duration.ofMinutes(1);
  private static final int REPEATS = 10;

  private final Option operands =
      operands("INPUT...", 0, ANY, "Modules, folders or compile databases.");
  private final PassOptions passes = new PassOptions(this);
  private final PolicyOptions policies = new PolicyOptions(this, true);
  private final Option sweeps =
      option("K=V,...", "Run each policy with each of these values.", "--sweep").repeatable();
  private final Option run =
      flag("Also build and run each result: its time, and whether its output matches.", "--run");
  private final Option runFlags = option("FLAGS", "More flags and files for clang.", "--run-flags");
  private final Option runArguments = option("WORDS", "Arguments for the program.", "--run-args");
  private final BuildOptions builds = new BuildOptions(this);
  private final Option repeats =
      option("N", "How often to time each program (" + REPEATS + ").", "--repeat");
  private final Option callgrind = flag("Also count instructions, with Valgrind.", "--callgrind");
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
        "philog compare examples/matrix.ll -p specialize --sweep growth=0,2,8 -o sweep.html",
        "philog compare -p lsr --build 'make CC=\"$CC\"' --workload './app big.txt' --callgrind");
  }

  @Override
  public int run(Console console) throws IOException {
    ComparisonReport report =
        format.choice(ComparisonReport.values(), ComparisonReport.forFile(file.text("")));
    checkUsage();
    List<String> keys = new ArrayList<>(List.of("policy", "parameters"));
    keys.addAll(
        builds.isSet() ? keys.size() : 0, builds.isSet() ? PassRunner.KEYS : List.of("module"));
    List<PassDefinition> chosen = passes.chosen(modules, console);
    Map<Variant, Policy> variants = variants();
    List<Results> all = new ArrayList<>();
    try (DecisionLog log = policies.log(passes.names(), console, keys.toArray(new String[0]))) {
      int status =
          builds.isSet()
              ? compareBuilds(List.copyOf(variants.keySet()), all, log, console)
              : compareModules(chosen, variants, all, log, console);
      if (!all.isEmpty()) {
        OutputFile.write(Option.toPath(file.text("-")), report.render(all), console);
      }
      if (log != null) {
        log.commit();
      }
      return status;
    }
  }

  private void checkUsage() {
    if (builds.isSet() == operands.isSet()) {
      throw new UsageException("compare needs either INPUT... or --build COMMAND");
    }
    if (passes.names().isEmpty()) {
      throw new UsageException("compare needs -p PASS,...");
    }
    if (!run.isSet() && (runFlags.isSet() || runArguments.isSet())) {
      throw new UsageException("--run-flags and --run-args need --run");
    }
    if (!run.isSet() && !builds.hasWorkload() && (repeats.isSet() || callgrind.isSet())) {
      throw new UsageException("--repeat and --callgrind need --run or --workload");
    }
    if (callgrind.isSet() && !Callgrind.isInstalled()) {
      throw new BadInputException(
          Failures.PROGRAM, "--callgrind needs valgrind, which is not on PATH");
    }
  }

  @SuppressWarnings("try") // The progress line needs only to be closed.
  private int compareBuilds(
      List<Variant> variants, List<Results> all, @Nullable DecisionLog log, Console console)
      throws IOException {
    try (BuildComparison comparison = new BuildComparison(builds.project(), bench());
        Progress progress =
            Progress.start(time -> time.toSeconds() + " s  " + comparison.activity(), console)) {
      all.addAll(builds.compare(comparison, variants, callgrind.isSet()));
      comparison.warnings().forEach(console.err()::println);
      for (Variant variant : comparison.variants()) {
        if (log != null) {
          List<String> keys = List.of(variant.name(), variant.setting());
          log.add(DecisionLog.prefixed(keys, comparison.decisions(variant)));
        }
      }
    }
    return all.stream().mapToInt(results -> status(results, console)).max().orElseThrow();
  }

  private int compareModules(
      List<PassDefinition> chosen,
      Map<Variant, Policy> variants,
      List<Results> all,
      @Nullable DecisionLog log,
      Console console)
      throws IOException {
    Inputs inputs = modules.inputs(operands.paths(), null, console);
    Comparison comparison =
        new Comparison(
            chosen,
            variants,
            modules.analyzer(List.of(), inputs, console),
            policies.rules(modules, console),
            run.isSet() ? runner(chosen) : null);
    boolean keepsDecisions = inputs.modules().size() <= Totals.MOST_IN_DETAIL;
    return Batch.run(
        inputs.modules(),
        // Other work would disturb the timing of a program.
        run.isSet() ? 1 : modules.jobs(),
        console,
        (input, own) -> {
          ByteArrayOutputStream lines = new ByteArrayOutputStream();
          Set<String> warnings = new LinkedHashSet<>();
          Results results =
              comparison.of(
                  input.name(),
                  modules.load(input, own),
                  (variant, decisions) -> {
                    if (log != null) {
                      List<String> keys = List.of(input.name(), variant.name(), variant.setting());
                      lines.writeBytes(log.lines(keys, decisions));
                    }
                  },
                  warnings::add);
          warnings.forEach(own.err()::println);
          return () -> {
            all.add(keepsDecisions ? results : results.withoutDecisions());
            if (log != null) {
              log.add(lines.toByteArray());
            }
            return status(results, console);
          };
        });
  }

  private static int status(Results results, Console console) {
    for (Variant wrong : results.mismatches()) {
      console
          .err()
          .println(results.module() + ": error: the output differs under " + wrong.label());
    }
    return results.mismatches().isEmpty() ? Status.DONE : Status.FAILED;
  }

  /** Every policy is compiled now, so that an error in one shows before the work. */
  private Map<Variant, Policy> variants() throws IOException {
    List<String> searched = builds.ranges().stream().map(Range::name).toList();
    boolean isTuned = sweeps.isSet() || !searched.isEmpty();
    if (passes.names().stream().noneMatch(DecisionTable::hasChoices)) {
      boolean isOnTrial = builds.isSet() || passes.names().stream().anyMatch(Passes::isUsersFile);
      if (!isOnTrial || isTuned || !policies.names().isEmpty()) {
        throw new UsageException("none of these passes asks a policy; add one such as specialize");
      }
      return Map.of(Variant.PASSES, Policy.NOTHING);
    }
    List<String> names = policies.names();
    if (names.isEmpty()) {
      names = isTuned ? List.of("default") : List.of("default", "classic");
    }
    Map<String, List<String>> swept = swept(names.size());
    Map<String, String> fixed = policies.parameters();
    for (String name : builds.baseline()) {
      PolicyOptions.find(name, Map.of());
    }
    Map<Variant, Policy> variants = new LinkedHashMap<>();
    for (Variant variant :
        Variant.swept(names.stream().map(name -> Variant.of(name, fixed)).toList(), swept)) {
      variants.put(
          variant.reading(PolicyOptions.parametersOf(variant.name())),
          PolicyOptions.find(variant.name(), variant.parameters()));
    }
    PolicyOptions.requireRead(fixed.keySet(), names);
    PolicyOptions.requireRead(swept.keySet(), names);
    PolicyOptions.requireRead(searched, names);
    return variants;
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

  private Runner runner(List<PassDefinition> chosen) {
    List<String> flags = new ArrayList<>(Runner.usualFlags(chosen));
    flags.addAll(Option.toWords(runFlags.text("")));
    return new Runner(flags, Option.toWords(runArguments.text("")), bench());
  }

  private Bench bench() {
    if (repeats.positiveInteger(REPEATS) > Bench.MOST_REPEATS) {
      throw repeats.invalid("at most " + Bench.MOST_REPEATS);
    }
    Duration limit = Objects.requireNonNullElse(modules.engine().timeout(), RUN_LIMIT);
    return new Bench(repeats.positiveInteger(REPEATS), limit, callgrind.isSet());
  }
}
