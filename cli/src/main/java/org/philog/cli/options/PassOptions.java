package org.philog.cli.options;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.philog.cli.arguments.Command;
import org.philog.cli.arguments.Option;
import org.philog.cli.console.Console;
import org.philog.cli.console.UsageException;
import org.philog.transforms.PassDefinition;
import org.philog.transforms.Passes;

/** The options that name a command's passes. */
public final class PassOptions {
  private final Option passes;

  /** Declares the options on {@code command}. */
  public PassOptions(Command command) {
    String known = String.join(", ", Passes.names());
    passes =
        command
            .option("PASS,...", "Passes to run, in order: " + known + ".", "-p", "--passes")
            .repeatable();
  }

  /** As the user wrote them. */
  public List<String> names() {
    return passes.commaSeparated();
  }

  /** The passes, ready for any number of modules. */
  public List<PassDefinition> chosen(ModuleOptions modules, Console console) throws IOException {
    List<PassDefinition> chosen = new ArrayList<>();
    for (String name : names()) {
      PassDefinition pass = Passes.named(name);
      if (pass == null) {
        throw new UsageException(
            "there is no pass '" + name + "'; the passes are " + String.join(", ", Passes.names()));
      }
      chosen.add(pass);
    }
    return chosen;
  }
}
