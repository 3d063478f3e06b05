package org.philog.cli.arguments;

import java.util.ArrayList;
import java.util.List;
import org.philog.cli.console.Console;
import org.philog.cli.console.Status;
import org.philog.cli.console.UsageException;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Describes commands to Picocli, which parses their arguments and writes their help. */
public final class PicocliSyntax {
  private PicocliSyntax() {}

  /** Gives the command's options their values. False if help was asked for, and printed. */
  public static boolean read(Command command, String[] arguments, Console console) {
    CommandSpec spec = describe(command).name("philog " + command.name);
    CommandLine line = parse(spec, arguments, "philog " + command.name);
    if (line.isUsageHelpRequested()) {
      console.out().print(line.getUsageMessage(ansi(console)));
      return false;
    }
    for (ArgSpec given : spec.args()) {
      if (given.userObject() instanceof Option option) {
        boolean isSwitch = option.most == 0 && line.getParseResult().matchedArgs().contains(given);
        for (String value : isSwitch ? List.of("") : given.originalStringValues()) {
          option.give(value);
        }
        if (option.names.isEmpty() && option.texts().size() < option.fewest) {
          throw new UsageException("expected " + option.label + seeHelp(spec.name()));
        }
      }
    }
    return true;
  }

  /** Answers a command line that names no command: with help, the version or an error. */
  public static int withoutCommand(List<Command> commands, String[] arguments, Console console) {
    boolean help = arguments.length > 0 && arguments[0].equals("help");
    for (Command topic : commands) {
      if (help && arguments.length == 2 && topic.name.equals(arguments[1])) {
        read(topic, new String[] {"--help"}, console);
        return Status.DONE;
      }
    }
    CommandLine line = parse(describeAll(commands), help ? new String[0] : arguments, "philog");
    if (line.isVersionHelpRequested()) {
      console.out().println("philog " + version());
      return Status.DONE;
    }
    if (help || line.isUsageHelpRequested()) {
      console.out().print(line.getUsageMessage(ansi(console)));
      return Status.DONE;
    }
    console.err().print(line.getUsageMessage(ansi(console)));
    return Status.BAD_USAGE;
  }

  /** The program with all its commands. */
  public static CommandSpec describeAll(List<Command> commands) {
    CommandSpec spec = withHelp().name("philog");
    spec.usageMessage().description("Query and rewrite LLVM IR with Datalog rules.");
    spec.addOption(
        OptionSpec.builder("--version").versionHelp(true).description("Show the version.").build());
    for (Command command : commands) {
      spec.addSubcommand(command.name, describe(command));
    }
    return spec;
  }

  private static CommandLine parse(CommandSpec spec, String[] arguments, String name) {
    // An identifier such as @main is not the name of a file of arguments.
    CommandLine line = new CommandLine(spec).setExpandAtFiles(false).setInterpolateVariables(false);
    // The value of --cflags may look like one of philog's options, as -DN=2 does.
    line.setAllowOptionsAsOptionParameters(
        spec.findOption("--cflags") != null && String.join(" ", arguments).contains("--cflags"));
    try {
      line.parseArgs(arguments);
      return line;
    } catch (ParameterException e) {
      List<String> near =
          e instanceof UnmatchedArgumentException unmatched
              ? unmatched.getSuggestions()
              : List.of();
      String hint = near.isEmpty() ? "" : "; did you mean " + near.get(0) + "?";
      throw new UsageException(e.getMessage() + hint + seeHelp(name));
    }
  }

  private static String seeHelp(String name) {
    return "\nSee '" + name + " --help'.";
  }

  private static CommandSpec describe(Command command) {
    CommandSpec spec = withHelp();
    List<String> footer = new ArrayList<>();
    for (String example : command.examples) {
      footer.add("  " + literal(example));
    }
    spec.usageMessage()
        .description(literal(command.summary))
        .footerHeading(footer.isEmpty() ? "" : "%nExamples:%n")
        .footer(footer.toArray(new String[0]));
    for (Option option : command.options) {
      spec.add(option.names.isEmpty() ? describeOperands(option) : describeOption(option));
    }
    return spec;
  }

  private static CommandSpec withHelp() {
    CommandSpec spec = CommandSpec.create();
    spec.usageMessage().width(100).sortOptions(false).abbreviateSynopsis(true);
    return spec.addOption(
        OptionSpec.builder("-h", "--help").usageHelp(true).description("Show this help.").build());
  }

  private static ArgSpec describeOperands(Option operands) {
    return PositionalParamSpec.builder()
        .userObject(operands)
        .type(String[].class)
        .index(operands.most == Command.ANY ? "0..*" : "0.." + (operands.most - 1))
        .arity("0..1")
        .paramLabel(operands.label)
        .hideParamSyntax(true)
        .description(literal(operands.description))
        .build();
  }

  private static ArgSpec describeOption(Option option) {
    OptionSpec.Builder builder =
        OptionSpec.builder(option.names.toArray(new String[0]))
            .userObject(option)
            .required(option.isRequired())
            .description(literal(option.description));
    if (option.most == 0) {
      return builder
          .type(option.isRepeatable() ? boolean[].class : boolean.class)
          .arity("0")
          .build();
    }
    return builder
        .type(option.isRepeatable() ? String[].class : String.class)
        .paramLabel(option.label)
        .build();
  }

  /** Picocli reads its texts as format strings. */
  private static String literal(String text) {
    return text.replace("%", "%%");
  }

  private static Ansi ansi(Console console) {
    return console.isTerminal() ? Ansi.AUTO : Ansi.OFF;
  }

  public static String version() {
    String version = PicocliSyntax.class.getPackage().getImplementationVersion();
    return version == null ? "(unpackaged)" : version;
  }
}
