package org.philog.cli.command;

import java.io.IOException;
import java.util.Map;
import org.philog.cli.arguments.Command;
import org.philog.cli.arguments.Option;
import org.philog.cli.console.Console;
import org.philog.cli.console.Status;
import org.philog.policy.drools.DroolsPolicy;
import org.philog.policy.drools.PolicySource;

/** {@code philog policy}. */
final class PolicyCommand extends Command {
  private final Option chosen = operands("[NAME]", 0, 1, "A built-in policy, or a file to check.");

  PolicyCommand() {
    super(
        "policy",
        "List the built-in policies, or print one to copy and edit.",
        "philog policy default > mine.drl");
  }

  @Override
  public int run(Console console) throws IOException {
    if (!chosen.isSet()) {
      PolicySource.BUILT_IN.forEach(console.out()::println);
      return Status.DONE;
    }
    PolicySource source = PolicySource.find(chosen.text());
    new DroolsPolicy(source, Map.of()).check();
    console.out().print(source.text());
    return Status.DONE;
  }
}
