package org.philog.cli.command;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.philog.cli.arguments.Command;
import org.philog.cli.arguments.Option;
import org.philog.cli.cc.ChildProcesses;
import org.philog.cli.cc.PassRunner;
import org.philog.cli.cc.Setup;
import org.philog.cli.console.Console;
import org.philog.cli.console.UsageException;
import org.philog.cli.options.ModuleOptions;
import org.philog.cli.options.PolicyOptions;
import org.philog.frontend.driver.Driver;
import org.philog.transforms.Passes;

/** {@code philog cc}. */
final class CcCommand extends Command {
  private final Option stray = operands("-- COMPILER ARG...", 0, ANY, "Clang, and its arguments.");
  private final Option passes =
      option(
              "PASS,...",
              "Passes to put in: " + String.join(", ", Passes.names()) + ".",
              "-p",
              "--passes")
          .repeatable();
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
    if (compiler.isEmpty() || stray.isSet()) {
      throw new UsageException("cc needs the compiler after --, as in: cc -p lsr -- clang -c x.c");
    }
    Setup setup =
        new Setup(
            List.of(OptCommand.chosenPasses(passes)),
            modules.build(List.of(), console),
            policies.policy(passes.commaSeparated()),
            policies.rules(modules, console),
            policies.logFile(),
            saved.isSet() ? saved.path() : null,
            stats.isSet());
    try (ChildProcesses processes = new ChildProcesses()) {
      return new Driver(compiler, processes, console.err()).run(new PassRunner(setup, console));
    }
  }
}
