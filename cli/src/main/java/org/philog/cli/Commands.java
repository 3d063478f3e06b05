package org.philog.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The list of commands. Only the one that is called gets built, so none slows another's start. */
final class Commands {
  /** In the order of the help. Command {@code foo} is the class {@code FooCommand}. */
  private static final String[] NAMES = {
    // Keep one name on each line.
    "query", //
    "run", //
    "facts", //
    "opt", //
    "schema", //
    "why", //
    "shell", //
    "graph", //
    "export", //
    "compare", //
    "policy", //
    "target", //
    "test", //
    "completion", //
  };

  private Commands() {}

  static @Nullable Command named(String name) {
    return List.of(NAMES).contains(name) ? build(name) : null;
  }

  static List<Command> all() {
    List<Command> commands = new ArrayList<>();
    for (String name : NAMES) {
      commands.add(build(name));
    }
    return commands;
  }

  private static Command build(String name) {
    String type = "org.philog.cli." + Character.toUpperCase(name.charAt(0)) + name.substring(1);
    try {
      return Class.forName(type + "Command")
          .asSubclass(Command.class)
          .getDeclaredConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot build the command " + name, e);
    }
  }
}
