package org.philog.spark;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.network.util.JavaUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The job's command line. */
@Command(
    name = Main.PROGRAM,
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "Answer a goal, or derive relations, for every module of a corpus.",
    footer = "%nExample: philog-spark examples --goal 'loop_depth(l, n)' -D out")
final class Arguments {
  private static final double MOST_SECONDS = 1e9;

  @Parameters(
      arity = "1..*",
      paramLabel = "INPUT",
      description = ".ll or .bc files, or folders of them, on any Hadoop file system.")
  List<String> inputs = new ArrayList<>();

  @Option(
      names = "-D",
      required = true,
      paramLabel = "DIR",
      description = "A new or empty folder for the Parquet tables.")
  String output = "";

  @Option(names = "--goal", paramLabel = "GOAL", description = "A rule body to answer.")
  @Nullable String goal;

  @Option(
      names = "--rules",
      paramLabel = "FILE",
      description = "A rule file to add to the library.")
  List<Path> rules = new ArrayList<>();

  @Option(
      names = {"-F", "--fact-dir"},
      paramLabel = "DIR",
      description = "Where .input reads, on this machine.")
  @Nullable Path facts;

  @Option(
      names = "--relations",
      split = ",",
      paramLabel = "NAME",
      description = "What to write where there is no goal. By default, the outputs of --rules.")
  List<String> relations = new ArrayList<>();

  @Option(
      names = "--target",
      paramLabel = "NAME",
      description =
          "generic, x86-64, aarch64, riscv64 or a target file. By default, the module's own.")
  @Nullable String target;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "Stop work on a module after this long.")
  @Nullable String timeout;

  @Option(
      names = "--batch-size",
      paramLabel = "SIZE",
      description = "The most input for one task, such as 500k. By default, 16m.")
  @Nullable String batchSize;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  /**
   * The job that these ask for.
   *
   * @throws IllegalArgumentException for bad usage
   */
  CorpusJob job() {
    CorpusJob.Builder job = CorpusJob.builder().relations(relations);
    rules.forEach(job::rules);
    if (facts != null) {
      job.facts(facts);
    }
    if (goal != null) {
      job.goal(goal);
    }
    if (target != null) {
      job.target(target);
    }
    if (timeout != null) {
      job.timeout(duration(timeout));
    }
    if (batchSize != null) {
      job.batchBytes(bytes(batchSize));
    }
    return job.build();
  }

  private static Duration duration(String seconds) {
    try {
      double nanos = Math.min(new BigDecimal(seconds).doubleValue(), MOST_SECONDS) * 1e9;
      return Duration.ofNanos((long) Math.ceil(nanos));
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException("--timeout takes seconds, not '" + seconds + "'", e);
    }
  }

  private static long bytes(String size) {
    try {
      return JavaUtils.byteStringAsBytes(size);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "--batch-size takes a size such as 500k or 16m, not '" + size + "'", e);
    }
  }
}
