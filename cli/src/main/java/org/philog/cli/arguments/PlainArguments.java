package org.philog.cli.arguments;

import org.jspecify.annotations.Nullable;

/**
 * Reads a correct command line made only of operands and whole words ({@code -D out}), which spares
 * most runs the tens of milliseconds that Picocli takes to start. All else is left to {@link
 * PicocliSyntax}.
 */
public final class PlainArguments {
  private PlainArguments() {}

  /** Whether the arguments were plain. If not, the command's options are left unset. */
  public static boolean read(Command command, String[] arguments) {
    if (give(command, arguments) && isComplete(command)) {
      return true;
    }
    for (Option option : command.options) {
      option.clear();
    }
    return false;
  }

  private static boolean give(Command command, String[] arguments) {
    int at = 0;
    while (at < arguments.length) {
      String word = arguments[at++];
      Option option = optionFor(command, word);
      if (option == null) {
        return false;
      }
      if (option.names.isEmpty()) {
        option.give(word);
      } else if (option.isSet() && !option.isRepeatable()) {
        return false;
      } else if (option.most == 0) {
        // A switch is set once, however often it is named.
        option.clear();
        option.give("");
      } else if (at < arguments.length && !isOptionLike(arguments[at])) {
        option.give(arguments[at++]);
      } else {
        return false;
      }
    }
    return true;
  }

  private static @Nullable Option optionFor(Command command, String word) {
    for (Option option : command.options) {
      if (isOptionLike(word) ? option.names.contains(word) : option.names.isEmpty()) {
        return option;
      }
    }
    return null;
  }

  private static boolean isOptionLike(String word) {
    return word.length() > 1 && word.charAt(0) == '-';
  }

  private static boolean isComplete(Command command) {
    for (Option option : command.options) {
      int count = option.texts().size();
      if (option.names.isEmpty()
          ? count < option.fewest || count > option.most
          : option.isRequired() && count == 0) {
        return false;
      }
    }
    return true;
  }
}
