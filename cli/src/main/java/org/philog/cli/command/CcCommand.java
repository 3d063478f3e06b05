package org.philog.cli.command;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.philog.analysis.Analyzer;
import org.philog.cli.arguments.Command;
import org.philog.cli.arguments.Option;
import org.philog.cli.cc.ChildProcesses;
import org.philog.cli.cc.PassRunner;
import org.philog.cli.cc.Server;
import org.philog.cli.cc.Setup;
import org.philog.cli.cc.Stamps;
import org.philog.cli.console.Console;
import org.philog.cli.console.Status;
import org.philog.cli.console.UsageException;
import org.philog.cli.options.ModuleOptions;
import org.philog.cli.options.PassOptions;
import org.philog.cli.options.PolicyOptions;
import org.philog.frontend.driver.Driver;
import org.philog.transforms.PassDefinition;
import org.philog.transforms.choice.Policy;

/** {@code philog cc}. */
final class CcCommand extends Command {
  private final Option stray = operands("-- COMPILER ARG...", 0, ANY, "Clang, and its arguments.");
  private final PassOptions passes = new PassOptions(this);
  private final Option saved =
      option("DIR", "Keep the IR that the passes are given, for queries.", "--save-ir");
  private final Option stats =
      flag("Report what each pass did and its time, on standard error.", "--stats");
  private final PolicyOptions policies = new PolicyOptions(this, false);
  private final ModuleOptions modules = ModuleOptions.withoutInputs(this);
  private List<String> own = List.of();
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
    own = List.of(arguments).subList(0, dashes);
    compiler = List.of(arguments).subList(dashes + 1, arguments.length);
    return own.toArray(new String[0]);
  }

  @Override
  public int run(Console console) throws IOException {
    if (compiler.isEmpty() || stray.isSet()) {
      throw new UsageException("cc needs the compiler after --, as in: cc -p lsr -- clang -c x.c");
    }
    Path log = policies.logFile();
    if (log != null && (log.toString().equals("-") || log.startsWith("/dev"))) {
      throw new UsageException("a build appends its --decisions to a file, not to " + log);
    }
    String server = System.getProperty(Server.FOLDER);
    if (server == null) {
      try (ChildProcesses processes = new ChildProcesses()) {
        return work(console).run(compiler, processes, console);
      }
    }
    Stamps stamps = new Stamps();
    stamps.add(namedFiles());
    new Server(Path.of(server), own, stamps, work(console)).run();
    return Status.DONE;
  }

  /** Rules may include and read any file, so those are read again for each command. */
  private Server.Work work(Console first) throws IOException {
    Analyzer analyzer = modules.forBuild(first);
    Policy policy = policies.policy(passes.names());
    Path folder = saved.isSet() ? saved.path() : null;
    return (command, processes, console) -> {
      List<PassDefinition> chosen = passes.chosen(modules, console);
      Analyzer rules = policies.rules(modules, console);
      Setup setup =
          new Setup(chosen, analyzer, policy, rules, policies.logFile(), folder, stats.isSet());
      return new Driver(command, processes, console.err()).run(new PassRunner(setup, console));
    };
  }

  /** Philog itself, and whatever may be a file to read in the options, such as {@code K=FILE}. */
  private List<Path> namedFiles() {
    List<Path> files = new ArrayList<>(List.of(Path.of(System.getProperty("java.class.path"))));
    for (Option option : options) {
      for (String text : option.isIncidental() ? List.<String>of() : option.texts()) {
        files.add(Path.of(text));
        Arrays.stream(text.split("[=,]")).map(Path::of).forEach(files::add);
      }
    }
    return files;
  }
}
