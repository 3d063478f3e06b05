package org.philog.cli.command;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.philog.analysis.Analyzer;
import org.philog.cli.arguments.Command;
import org.philog.cli.arguments.Option;
import org.philog.cli.arguments.OutputGuard;
import org.philog.cli.arguments.PicocliSyntax;
import org.philog.cli.arguments.PlainArguments;
import org.philog.cli.cc.Cache;
import org.philog.cli.cc.ChildProcesses;
import org.philog.cli.cc.PassRunner;
import org.philog.cli.cc.Server;
import org.philog.cli.cc.Setup;
import org.philog.cli.console.Console;
import org.philog.cli.console.Status;
import org.philog.cli.console.UsageException;
import org.philog.cli.options.ModuleOptions;
import org.philog.cli.options.PassOptions;
import org.philog.cli.options.PolicyOptions;
import org.philog.frontend.driver.Driver;
import org.philog.frontend.driver.Processes;
import org.philog.policy.compare.Toolchain;
import org.philog.transforms.choice.Policy;

/** {@code philog cc}. */
final class CcCommand extends Command {
  private static final Cache<Analyzer> ANALYZERS = new Cache<>();
  private static final Cache<Policy> POLICIES = new Cache<>();

  private final Option stray = operands("-- COMPILER ARG...", 0, ANY, "Clang, and its arguments.");
  private final PassOptions passes = new PassOptions(this);
  private final Option saved =
      option("DIR", "Keep the IR that the passes are given, for queries.", "--save-ir");
  private final Option stats =
      flag("Report what each pass did and its time, on standard error.", "--stats");
  private final PolicyOptions policies = new PolicyOptions(this, false);
  private final ModuleOptions modules = ModuleOptions.withoutInputs(this);
  private List<String> compiler = List.of();

  CcCommand() {
    super(
        "cc",
        "Compile as clang would, with passes put in at their places.",
        "philog cc -p specialize,lsr -- clang -O2 -c main.c",
        "make CC='philog cc -p inline --policy size -- clang'");
  }

  /** Takes the compiler's command away, since its flags are not philog's. */
  @Override
  public String[] respell(String[] arguments) {
    int dashes = List.of(arguments).indexOf("--");
    if (dashes < 0) {
      return arguments;
    }
    compiler = List.of(arguments).subList(dashes + 1, arguments.length);
    return Arrays.copyOf(arguments, dashes);
  }

  @Override
  public int run(Console console) throws IOException {
    String server = System.getProperty(Server.FOLDER);
    if (server != null) {
      new Server(Path.of(server), CcCommand::serve).run();
      return Status.DONE;
    }
    try (ChildProcesses processes = new ChildProcesses()) {
      return compile(processes, console);
    }
  }

  private static int serve(List<String> arguments, Processes processes, Console console)
      throws IOException {
    CcCommand command = new CcCommand();
    String[] own = command.respell(arguments.toArray(new String[0]));
    if (!PlainArguments.read(command, own) && !PicocliSyntax.read(command, own, console)) {
      return Status.DONE;
    }
    command.resolveFiles(processes.directory());
    OutputGuard.check(command);
    return command.compile(processes, console);
  }

  /** A server has a working directory of its own, in which there is no file. */
  private void resolveFiles(Path directory) {
    UnaryOperator<String> always =
        name -> name.equals("-") ? name : directory.resolve(name).toString();
    UnaryOperator<String> ifFile = name -> Toolchain.absolute(directory, name);
    for (Option option : options) {
      switch (option.names.isEmpty() ? "" : option.names.get(0)) {
        case "--decisions", "--save-ir", "--rules" -> option.replaceAll(always);
        case "--policy", "--target" -> option.replaceAll(ifFile);
        case "-p" ->
            option.replaceAll(
                list ->
                    Arrays.stream(list.split(","))
                        .map(String::strip)
                        .map(ifFile)
                        .collect(joining(",")));
        case "-F" -> option.give(always.apply(option.text(".")));
        default -> {}
      }
    }
  }

  private int compile(Processes processes, Console console) throws IOException {
    if (compiler.isEmpty() || stray.isSet()) {
      throw new UsageException("cc needs the compiler after --, as in: cc -p lsr -- clang -c x.c");
    }
    Path log = policies.logFile();
    if (log != null && log.toString().matches("-|/dev/(fd/)?\\w+")) {
      throw new UsageException("a build appends its --decisions to a file, not to " + log);
    }
    // Rules may include and read any file, so those are never kept.
    Setup setup =
        new Setup(
            passes.chosen(modules, console),
            ANALYZERS.obtain(
                valuesOf("--target", "--whole-program", "--engine", "--timeout", "--memory", "-j"),
                () -> modules.forBuild(console)),
            POLICIES.obtain(
                valuesOf("-p", "--policy", "--param"), () -> policies.unloaded(passes.names())),
            policies.rules(modules, console),
            log,
            saved.isSet() ? saved.path() : null,
            stats.isSet());
    PassRunner runner = new PassRunner(setup, processes.directory(), console);
    return new Driver(compiler, processes, console.err()).run(runner);
  }

  /** These options as they were given. */
  private List<String> valuesOf(String... names) {
    List<String> words = new ArrayList<>();
    for (Option option : options) {
      if (!Collections.disjoint(option.names, List.of(names))) {
        words.add(option.names.get(0));
        words.addAll(option.texts());
      }
    }
    return words;
  }
}
