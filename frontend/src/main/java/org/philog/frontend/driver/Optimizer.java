package org.philog.frontend.driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Clang's optimizer for one job, cut into a stretch before each {@link Place}. Clang prints its
 * pipeline, and the {@code opt} of the same installation runs a stretch of it. Together they make
 * the same code as clang does, byte for byte.
 */
final class Optimizer {
  /** The printed pipeline lacks the settings that these flags give to its passes. */
  private static final List<String> NOT_PRINTED =
      List.of(
          "-fsanitize",
          "-fprofile-instrument=",
          "-fprofile-sample-use",
          "-fprofile-remapping-file",
          "-fmemory-profile",
          "-fpseudo-probe",
          "-coverage-",
          "-fpass-plugin",
          "-load",
          "-ffat-lto-objects",
          "-fthinlto-index",
          "-fembed-",
          "-fveclib",
          "-fopenmp-is-",
          "-fcuda-is-device",
          "-opt-record-file",
          "-fdebug-pass-manager",
          "-ftime-");

  /** Clang's flags for the machine, and opt's. */
  private static final Map<String, String> MACHINE =
      Map.of(
          "-mrelocation-model",
          "-relocation-model",
          "-mfloat-abi",
          "-float-abi",
          "-target-abi",
          "-target-abi");

  private static final String INLINER = ",require<globals-aa>,function(invalidate<aa>),";
  private static final String UNROLLER = ",loop-unroll<";

  /** Function passes use these only if a module pass has computed them. */
  private static final String RESUME =
      "require<globals-aa>,require<profile-summary>,function<eager-inv>(";

  private static final Map<List<String>, String> PRINTED = new ConcurrentHashMap<>();

  private final Job job;
  private final Path opt;
  private final String pipeline;

  private Optimizer(Job job, Path opt, String pipeline) {
    this.job = job;
    this.opt = opt;
    this.pipeline = pipeline;
  }

  /** Null if the job's optimizer can only be run whole. */
  static @Nullable Optimizer of(Job job, Processes processes) throws IOException {
    if (!job.optimizes() || NOT_PRINTED.stream().anyMatch(job::has)) {
      return null;
    }
    Path opt = processes.directory().resolve(job.words().get(0)).toRealPath().resolveSibling("opt");
    String pipeline = Files.isExecutable(opt) ? pipelineOf(job, processes) : "";
    return pipeline.contains(INLINER) ? new Optimizer(job, opt, pipeline) : null;
  }

  /** Empty before clang 17, which cannot print it. */
  private static String pipelineOf(Job job, Processes processes) throws IOException {
    List<String> settings = job.settings();
    String known = PRINTED.get(settings);
    if (known != null) {
      return known;
    }
    Path empty = Files.writeString(processes.scratch().resolve("empty.ll"), "");
    Path printed = processes.scratch().resolve("pipeline");
    List<String> command =
        new ArrayList<>(List.of("sh", "-c", "exec \"$@\" >\"$0\"", printed.toString()));
    Job asking = job.writingIr(empty.resolveSibling("nothing.ll")).reading(empty.toString());
    command.addAll(asking.with("-w", "-mllvm", "-print-pipeline-passes").words());
    if (processes.run(command, printed.resolveSibling("messages")) != 0) {
      return "";
    }
    // The last pass prints the module, which opt does anyway.
    String pipeline = Files.readString(printed).strip().replaceFirst(",print$", "");
    PRINTED.put(settings, pipeline);
    return pipeline;
  }

  /**
   * The command that takes IR from one place, or from the front end, to a later place. Bitcode is
   * quicker than text, for an output that only LLVM reads.
   */
  List<String> command(@Nullable Place from, Place to, boolean asText, Path input, Path output) {
    List<String> flags = new ArrayList<>(List.of("-passes=" + stretch(from, to)));
    flags.addAll(from == null && readsProfile() ? preinliner() : thresholds());
    flags.addAll(asText ? List.of("-S", "-preserve-ll-uselistorder") : List.of());
    return command(flags, input, output);
  }

  /** A command of opt for the job's machine. The user's {@code -mllvm} flags have the last word. */
  List<String> command(List<String> flags, Path input, Path output) {
    List<String> command = new ArrayList<>(List.of(opt.toString(), "-disable-verify"));
    List<String> own = job.after("-mllvm");
    List<String> settings = machine();
    settings.addAll(flags);
    for (String setting : settings) {
      String name = setting.substring(0, setting.indexOf('=') + 1);
      if (name.isEmpty() || own.stream().noneMatch(flag -> flag.contains(name))) {
        command.add(setting);
      }
    }
    command.addAll(own);
    for (String kind : List.of("", "-missed", "-analysis")) {
      if (job.has("-Rpass" + kind + "=")) {
        command.add("-pass-remarks" + kind + "=" + job.valueOf("-Rpass" + kind + "="));
      }
    }
    command.addAll(List.of(input.toString(), "-o", output.toString()));
    return command;
  }

  private String stretch(@Nullable Place from, Place to) {
    int start = from == null ? 0 : offsetOf(from) + 1;
    if (start > pipeline.length()) {
      return "no-op-module";
    }
    // The unroller stands among the passes of one "function(...)".
    boolean endsInFunction = to == Place.UNROLLER && pipeline.contains(UNROLLER);
    return (from == Place.UNROLLER ? RESUME : "")
        + pipeline.substring(start, offsetOf(to))
        + (endsInFunction ? ")" : "");
  }

  /** ThinLTO unrolls in the linker, and hints wait for it in the output. */
  private int offsetOf(Place place) {
    return switch (place) {
      case INLINER -> pipeline.indexOf(INLINER);
      case UNROLLER -> pipeline.contains(UNROLLER) ? pipeline.indexOf(UNROLLER) : pipeline.length();
      case BACK_END -> pipeline.length();
    };
  }

  /** What costs depend on and the IR does not say: a global's address is free only without PIC. */
  private List<String> machine() {
    List<String> settings = new ArrayList<>(List.of("-codegen-opt-level=2"));
    MACHINE.forEach(
        (flag, option) -> job.after(flag).forEach(value -> settings.add(option + "=" + value)));
    if (job.has("-mcmodel=")) {
      settings.add("-code-model=" + job.valueOf("-mcmodel="));
    }
    if ("fast".equals(job.valueOf("-ffp-contract="))) {
      settings.add("-fp-contract=fast");
    }
    return settings;
  }

  /** Whether it reads a profile of {@code -fprofile-generate}, after an inliner of its own. */
  boolean readsProfile() {
    return pipeline.contains("pgo-instr-use");
  }

  /** LLVM's inliner before instrumentation has two thresholds, and none for cold calls. */
  private List<String> preinliner() {
    int hinted = List.of("s", "z").contains(job.valueOf("-O")) ? 75 : 325;
    return List.of(
        "-pgo-test-profile-file=" + job.valueOf("-fprofile-instrument-use-path="),
        "-inline-threshold=75",
        "-inlinehint-threshold=" + hinted,
        "-inline-cold-callsite-threshold=" + hinted);
  }

  /**
   * An inliner or a full unroller that is named in a pipeline has the thresholds of {@code -O2}.
   */
  private List<String> thresholds() {
    return switch (String.valueOf(job.valueOf("-O"))) {
      case "3", "fast" ->
          List.of(
              "-inlinedefault-threshold=250",
              "-locally-hot-callsite-threshold=525",
              "-unroll-threshold-default=300");
      case "s" -> List.of("-inlinedefault-threshold=50");
      case "z" -> List.of("-inlinedefault-threshold=5");
      default -> List.of();
    };
  }
}
