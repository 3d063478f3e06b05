package org.philog.cli.options;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Analyzer;
import org.philog.analysis.Session;
import org.philog.analysis.targets.Target;
import org.philog.analysis.targets.Targets;
import org.philog.cli.arguments.Command;
import org.philog.cli.arguments.Option;
import org.philog.cli.arguments.OutputGuard;
import org.philog.cli.batch.Input;
import org.philog.cli.batch.InputFinder;
import org.philog.cli.batch.InputLoader;
import org.philog.cli.batch.Inputs;
import org.philog.cli.console.Console;
import org.philog.cli.console.UsageException;
import org.philog.frontend.ModuleFile;
import org.philog.ir.IrModule;

/** The options of every command that reads modules and analyses them. */
public final class ModuleOptions {
  private final Command command;
  private final Option cflags;
  private final Option link;
  private final Option main;
  private final Option wholeProgram;
  private final Option noCache;
  private final Option facts;
  private final Option jobs;
  private final Option target;
  private final EngineOptions engine;

  /** Declares the options on {@code command}. */
  public ModuleOptions(Command command) {
    this.command = command;
    link = command.flag("Link the inputs, and take them as one program.", "--link");
    main =
        command.option(
            "FILE", "With --link, take this file and only those that it needs.", "--main");
    wholeProgram = command.flag("No other code uses what the module exports.", "--whole-program");
    cflags = command.option("FLAGS", "More flags for clang, for C and C++ inputs.", "--cflags");
    cflags.repeatable();
    noCache = command.flag("Compile C and C++ again, and keep nothing.", "--no-cache").incidental();
    facts = command.option("DIR", "Where .input reads.", "-F", "--fact-dir");
    jobs = command.option("N", "Threads, or auto for all cores (the default).", "-j", "--jobs");
    jobs.incidental();
    target =
        command
            .option(
                "NAME",
                "generic, x86-64, aarch64, riscv64 or a target file. By default, the module's own.",
                "--target")
            .reads();
    engine = new EngineOptions(command);
  }

  /** For a command that is handed its modules, and so has no use for the options about inputs. */
  public static ModuleOptions withoutInputs(Command command) {
    ModuleOptions all = new ModuleOptions(command);
    command.options.removeAll(List.of(all.link, all.main, all.cflags, all.noCache));
    return all;
  }

  /** Declares {@code --rules} on a command, for {@link #analyzer}. */
  public static Option rules(Command command) {
    return command
        .option("FILE", "A rule file to add to the library.", "--rules")
        .repeatable()
        .reads();
  }

  public EngineOptions engine() {
    return engine;
  }

  public boolean isWholeProgram() {
    return wholeProgram.isSet();
  }

  public int threads() {
    int cores = Runtime.getRuntime().availableProcessors();
    return List.of("auto", "0").contains(jobs.text("auto")) ? cores : jobs.positiveInteger(cores);
  }

  /** How many modules to work on at once. The heap is shared, so a limit on it allows one. */
  public int jobs() {
    return engine.memoryBytes() > 0 ? 1 : threads();
  }

  /** The settings that these options ask for, with the user's rule files. */
  public Analyzer.Builder analyzer(List<Path> ruleFiles) {
    Analyzer.Builder builder =
        Analyzer.builder()
            .threads(threads())
            .souffle(engine.usesSouffle())
            .timeout(engine.timeout())
            .memory(engine.memoryBytes());
    for (Path file : ruleFiles) {
      builder.rules(file);
    }
    if (wholeProgram.isSet()) {
      builder.rules("--whole-program", "philog.whole_program().");
    }
    if (facts.isSet()) {
      builder.facts(facts.path());
    }
    if (target.isSet()) {
      builder.share(Target.class, Targets.find(target.text()));
    }
    return builder;
  }

  /** An analyzer that leaves each of the modules in work its share of the threads. */
  public Analyzer analyzer(List<Path> ruleFiles, Inputs inputs, Console console)
      throws IOException {
    int atOnce = Math.min(jobs(), inputs.modules().size());
    return build(analyzer(ruleFiles).threads(Math.max(1, threads() / atOnce)), console);
  }

  /** An analyzer of the library for a build, which does its own work in parallel. */
  public Analyzer forBuild(Console console) throws IOException {
    return build(analyzer(List.of()).threads(jobs.isSet() ? threads() : 1), console);
  }

  /** An analyzer for one module. */
  public Analyzer build(List<Path> ruleFiles, Console console) throws IOException {
    return build(analyzer(ruleFiles), console);
  }

  private Analyzer build(Analyzer.Builder settings, Console console) throws IOException {
    Analyzer analyzer = settings.standardInput(console.in()).build();
    for (Path file : OutputGuard.hasOutput(command) ? analyzer.rules().files() : List.<Path>of()) {
      OutputGuard.protect(command, file);
    }
    return analyzer;
  }

  /** Null unless it is given. */
  public @Nullable Path factDirectory() {
    return facts.isSet() ? facts.path() : null;
  }

  /**
   * A session that can explain its answers. An input that ends in {@code .dl} is a plain program.
   */
  public Session open(Input input, List<Path> ruleFiles, Console console) throws IOException {
    boolean isProgram = input.name().endsWith(".dl");
    List<Path> files = new ArrayList<>(isProgram ? List.of(input.path()) : List.of());
    files.addAll(ruleFiles);
    Session session = build(files, console).open(isProgram ? new IrModule() : load(input, console));
    session.keepProofs();
    return session;
  }

  /** {@code output} is the folder that the command writes to, if any. */
  public Inputs inputs(List<Path> operands, @Nullable Path output, Console console)
      throws IOException {
    if (main.isSet() && !link.isSet()) {
      throw new UsageException("--main needs --link");
    }
    InputFinder finder = new InputFinder(cflags(), link.isSet(), !noCache.isSet(), console);
    for (Path operand : operands) {
      finder.add(operand, output);
    }
    Inputs inputs = finder.inputs(main.isSet() ? main.path() : null);
    for (Input input : inputs.modules()) {
      for (ModuleFile file : input.files()) {
        OutputGuard.protect(command, file.path());
      }
    }
    return inputs;
  }

  /** The input of a command that works on one module. */
  public Input onlyInput(List<Path> operands, Console console) throws IOException {
    List<Input> modules = inputs(operands, null, console).modules();
    if (modules.size() > 1) {
      throw new UsageException(
          "this takes one module, not " + modules.size() + "; --link makes one of several");
    }
    return modules.get(0);
  }

  public IrModule load(Input input, Console console) throws IOException {
    return loader().load(input, console);
  }

  public IrModule load(Path file) {
    return loader().load(ModuleFile.of(file, cflags()));
  }

  public InputLoader loader() {
    return new InputLoader(jobs(), !noCache.isSet());
  }

  private List<String> cflags() {
    List<String> flags = new ArrayList<>();
    for (String text : cflags.texts()) {
      flags.addAll(Option.toWords(text));
    }
    return flags;
  }
}
