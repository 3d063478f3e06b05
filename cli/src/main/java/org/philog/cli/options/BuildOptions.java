package org.philog.cli.options;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.philog.cli.arguments.Command;
import org.philog.cli.arguments.Option;
import org.philog.cli.console.BadInputException;
import org.philog.cli.console.Failures;
import org.philog.cli.console.UsageException;
import org.philog.frontend.tool.LlvmTool;
import org.philog.policy.compare.BuildComparison;
import org.philog.policy.compare.Project;
import org.philog.policy.compare.Range;
import org.philog.policy.compare.Results;
import org.philog.policy.compare.Toolchain;
import org.philog.policy.compare.Tuning;
import org.philog.policy.compare.Variant;

/** The options by which {@code compare} builds a whole project, and searches for parameters. */
public final class BuildOptions {
  private static final int TRIALS = 12;

  /** The options that {@code cc} has too, and that are the same for every variant. */
  private static final Set<String> HANDED_ON =
      Set.of(
          "-p", "--trust", "--rules", "--whole-program", "-F", "--target", "--engine", "--memory");

  private static final Set<String> FOR_INPUTS = Set.of("--link", "--main", "--cflags", "--run");

  private final Command command;
  private final Option build;
  private final Option project;
  private final Option workloads;
  private final Option programs;
  private final Option compiler;
  private final Option beside;
  private final Option baseline;
  private final Option searches;
  private final Option heldOut;
  private final Option trials;
  private final Option goal;

  /** Declares the options on {@code command}. */
  public BuildOptions(Command command) {
    this.command = command;
    build =
        command.option(
            "COMMAND", "In place of inputs: builds a project with $CC or $CXX.", "--build");
    project =
        command.option("DIR", "The project, which is copied for each build (.).", "--project");
    workloads = command.option("COMMAND", "Runs what was built.", "--workload").repeatable();
    programs =
        command
            .option("FILE", "What to take the size of, if not all that is linked.", "--program")
            .repeatable();
    compiler =
        command.option("CLANG", "The compiler, if not the newest clang on PATH.", "--compiler");
    beside =
        command
            .option("FLAGS", "Also build with the compiler alone and these flags.", "--beside")
            .repeatable();
    baseline =
        command
            .option(
                "POLICY", "Give ratios to this policy, not to the compiler alone.", "--baseline")
            .reads();
    searches =
        command
            .option("K=LOW..HIGH", "Search this range for the best value.", "--search")
            .repeatable();
    heldOut =
        command
            .option("COMMAND", "A workload that judges the search's result.", "--held-out")
            .repeatable();
    trials =
        command.option("N", "How many settings the search builds (" + TRIALS + ").", "--trials");
    goal =
        command.option(
            "NAME", "What the search makes small: time, instructions or size.", "--minimize");
  }

  /** Whether a project is compared. Refuses options that have no use in this comparison. */
  public boolean isSet() {
    require(build, project, workloads, programs, compiler, beside, baseline, searches);
    require(searches, heldOut, trials, goal);
    require(workloads, searches);
    require(heldOut, searches);
    if (heldOut.texts().stream().anyMatch(workloads.texts()::contains)) {
      throw new UsageException("--held-out must be another command than --workload");
    }
    for (Option option : command.options) {
      if (build.isSet() && option.isSet() && option.names.stream().anyMatch(FOR_INPUTS::contains)) {
        throw new UsageException(option.names.get(0) + " is for inputs, and not for --build");
      }
    }
    return build.isSet();
  }

  private static void require(Option needed, Option... others) {
    for (Option other : others) {
      if (other.isSet() && !needed.isSet()) {
        throw new UsageException(other.names.get(0) + " needs " + needed.names.get(0));
      }
    }
  }

  public boolean hasWorkload() {
    return workloads.isSet();
  }

  /** The policy that {@code --baseline} names, if it is given. */
  public List<String> baseline() {
    return baseline.texts();
  }

  public List<Range> ranges() {
    List<Range> ranges = new ArrayList<>();
    for (String text : searches.texts()) {
      Range range = Range.parse(text);
      if (range == null) {
        throw new UsageException("--search takes NAME=LOW..HIGH, not '" + text + "'");
      }
      if (ranges.stream().anyMatch(other -> other.name().equals(range.name()))) {
        throw new UsageException("--search names " + range.name() + " twice");
      }
      ranges.add(range);
    }
    return ranges;
  }

  public Project project() {
    Path folder = Option.toPath(project.text("."));
    if (!Files.isDirectory(folder)) {
      throw new BadInputException(folder, "no such folder");
    }
    return new Project(folder, build.text(), programs.paths(), Toolchain.of(wrapper(), compiler()));
  }

  private List<String> compiler() {
    if (compiler.isSet() && !compiler.text().isBlank()) {
      return Option.toWords(compiler.text()).stream().map(Toolchain::absolute).toList();
    }
    Path clang = LlvmTool.find("clang");
    if (clang == null) {
      throw new BadInputException(Failures.PROGRAM, "--build needs clang, and none is on PATH");
    }
    return List.of(clang.toString());
  }

  private List<String> wrapper() {
    List<String> words =
        new ArrayList<>(List.of(System.getProperty("philog.launcher", "philog"), "cc"));
    for (Option option : command.options) {
      String name = option.names.isEmpty() ? "" : option.names.get(0);
      List<String> values = name.equals("-p") ? option.commaSeparated() : option.texts();
      for (String value : HANDED_ON.contains(name) ? values : List.<String>of()) {
        words.add(name);
        if (option.most > 0) {
          words.add(
              name.equals("-F")
                  ? option.path().toAbsolutePath().toString()
                  : Toolchain.absolute(value));
        }
      }
    }
    return words;
  }

  /** Builds and measures the variants, after the baseline and those of {@code --beside}. */
  public List<Results> compare(BuildComparison builds, List<Variant> variants, boolean counts)
      throws IOException {
    String name = Path.of(compiler().get(0)).getFileName().toString();
    List<Variant> all = new ArrayList<>();
    all.add(
        baseline.isSet()
            ? Variant.of(baseline.text(), Map.of())
            : Variant.ofCompiler(name, List.of()));
    beside.texts().forEach(flags -> all.add(Variant.ofCompiler(name, Option.toWords(flags))));
    Tuning tuning = searches.isSet() ? tuning(variants, counts) : null;
    builds.tryOut(
        all.get(0), Stream.concat(workloads.texts().stream(), heldOut.texts().stream()).toList());
    if (tuning != null) {
      return tuning.run(builds, all, workloads.texts(), heldOut.texts());
    }
    variants.stream().filter(variant -> !all.contains(variant)).forEach(all::add);
    List<Results> tables = new ArrayList<>();
    for (String workload : workloads.texts()) {
      tables.add(builds.measure(workload, all, workload));
    }
    return workloads.isSet() ? tables : List.of(builds.measure("", all, null));
  }

  private Tuning tuning(List<Variant> variants, boolean counts) {
    if (variants.size() > 1) {
      throw new UsageException("--search takes one policy, and no --sweep");
    }
    Tuning.Goal chosen =
        goal.choice(Tuning.Goal.values(), counts ? Tuning.Goal.INSTRUCTIONS : Tuning.Goal.TIME);
    if (chosen == Tuning.Goal.INSTRUCTIONS && !counts) {
      throw new UsageException("--minimize instructions needs --callgrind");
    }
    if (trials.positiveInteger(TRIALS) > Variant.MOST) {
      throw trials.invalid("at most " + Variant.MOST);
    }
    return new Tuning(variants.get(0), ranges(), trials.positiveInteger(TRIALS), chosen);
  }
}
