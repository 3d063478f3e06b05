package org.philog.cli.arguments;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.philog.cli.console.BadInputException;
import org.philog.cli.console.UsageException;

/** Refuses, before the work is done, an output that cannot be written or would replace an input. */
public final class OutputGuard {
  private OutputGuard() {}

  /**
   * Checks a command's outputs against each other, and against the files that its arguments name.
   */
  public static void check(Command command) throws IOException {
    List<Path> outputs = new ArrayList<>();
    for (Option option : command.options) {
      if (option.isWritten() && option.isSet() && !option.text().equals("-")) {
        Path file = option.path();
        if (Files.isDirectory(file)) {
          throw new BadInputException(file, "cannot write: it is a folder");
        } else if (!Files.isDirectory(file.toAbsolutePath().resolveSibling(""))) {
          throw new BadInputException(file, "cannot write: its folder does not exist");
        }
        Path place = file.toFile().getCanonicalFile().toPath();
        if (outputs.contains(place) && (Files.isRegularFile(file) || !Files.exists(file))) {
          throw new UsageException(file + " is named for two outputs");
        }
        outputs.add(place);
      }
    }
    for (Option option : outputs.isEmpty() ? List.<Option>of() : command.options) {
      for (String value : option.isRead() ? option.texts() : List.<String>of()) {
        if (new File(value).isFile()) {
          protect(command, Path.of(value));
        }
      }
    }
  }

  /** Checks the outputs against one more input, such as a file in a folder or an included one. */
  public static void protect(Command command, Path input) throws IOException {
    for (Option option : command.options) {
      if (option.isWritten()
          && option.isSet()
          && Files.isRegularFile(option.path())
          && Files.exists(input)
          && Files.isSameFile(option.path(), input)
          && !command.mayReplace(option, input)) {
        throw new UsageException(option.names.get(0) + " would replace the input " + input);
      }
    }
  }

  public static boolean hasOutput(Command command) {
    for (Option option : command.options) {
      if (option.isWritten() && option.isSet()) {
        return true;
      }
    }
    return false;
  }
}
