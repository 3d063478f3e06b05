package org.philog.cli.options;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Analyzer;
import org.philog.cli.arguments.Command;
import org.philog.cli.arguments.Option;
import org.philog.cli.console.BadInputException;
import org.philog.cli.console.Console;
import org.philog.cli.console.UsageException;
import org.philog.cli.report.DecisionLog;
import org.philog.policy.drools.DroolsPolicy;
import org.philog.policy.drools.ParameterNames;
import org.philog.policy.drools.PolicySource;
import org.philog.policy.replay.ReplayPolicy;
import org.philog.transforms.DecisionTable;
import org.philog.transforms.choice.Policy;

/** The options by which a command's passes choose. */
public final class PolicyOptions {
  private final Option policy;
  private final Option parameters;
  private final Option rules;
  private final Option decisions;

  /** Declares the options on {@code command}. */
  public PolicyOptions(Command command, boolean severalPolicies) {
    String names =
        String.join(", ", PolicySource.BUILT_IN)
            + ", a .tsv or .csv file of choices, or a .drl file, which is code and runs with your rights.";
    policy = command.option("NAME", names, "--policy").reads();
    if (severalPolicies) {
      policy.repeatable();
    }
    parameters = command.option("K=V", "A Parameter fact for the policy.", "--param").repeatable();
    rules =
        command
            .option("FILE", "Rules whose outputs the policy sees as Row facts.", "--rules")
            .repeatable()
            .reads();
    decisions =
        command
            .option(
                "FILE",
                "Record each candidate, its numbers and the verdict, as TSV.",
                "--decisions")
            .incidental()
            .writes();
  }

  /** The policies that were named; none if the choice is left to the command. */
  public List<String> names() {
    return policy.texts();
  }

  public Map<String, String> parameters() {
    Map<String, String> values = new LinkedHashMap<>();
    for (String text : parameters.texts()) {
      int equals = text.indexOf('=');
      if (equals < 1) {
        throw new UsageException("--param takes NAME=VALUE, not '" + text + "'");
      }
      values.put(text.substring(0, equals).strip(), text.substring(equals + 1));
    }
    return values;
  }

  /** The one policy for these passes. It is compiled now, so that an error shows only once. */
  public Policy policy(List<String> passes) throws IOException {
    Policy found = unloaded(passes);
    if (anyChooses(passes)) {
      found.prepare();
    }
    return found;
  }

  private static boolean anyChooses(List<String> passes) {
    boolean chooses = false;
    for (String pass : passes) {
      chooses |= DecisionTable.hasChoices(pass);
    }
    return chooses;
  }

  /** As {@link #policy}, but Drools is loaded only once a pass has a candidate. */
  public Policy unloaded(List<String> passes) throws IOException {
    Map<String, String> values = parameters();
    if (!anyChooses(passes) && !policy.isSet() && values.isEmpty()) {
      return Policy.NOTHING;
    }
    requireRead(values.keySet(), List.of(policy.text("default")));
    return find(policy.text("default"), values);
  }

  /** A built-in policy by its name, or else the one in a file. An error in that shows now. */
  public static Policy find(String name, Map<String, String> parameters) throws IOException {
    if (ReplayPolicy.isTable(name)) {
      return ReplayPolicy.read(Option.toPath(name));
    }
    DroolsPolicy found = new DroolsPolicy(PolicySource.find(name), parameters);
    found.check();
    return found;
  }

  /** The user's rules, compiled; null if there are none. */
  public @Nullable Analyzer rules(ModuleOptions modules, Console console) throws IOException {
    if (!rules.isSet()) {
      return null;
    }
    Analyzer analyzer = modules.build(rules.paths(), console);
    if (analyzer.outputs().isEmpty()) {
      throw new BadInputException(
          rules.text(), "no relation is marked .output, so a policy would see no Row");
    }
    return analyzer;
  }

  /** Null unless decisions are to be recorded. */
  public @Nullable Path logFile() {
    return decisions.isSet() ? decisions.path() : null;
  }

  /** Null unless decisions are to be recorded. {@code keys} head the columns that come first. */
  public @Nullable DecisionLog log(List<String> passes, Console console, String... keys)
      throws IOException {
    return decisions.isSet()
        ? new DecisionLog(decisions.path(), passes, List.of(keys), console)
        : null;
  }

  /** The names of the parameters that a policy reads; null if it may read any. */
  public static @Nullable Set<String> parametersOf(String policy) throws IOException {
    return ReplayPolicy.isTable(policy) ? Set.of() : ParameterNames.of(PolicySource.find(policy));
  }

  /** Refuses a parameter that none of the policies reads, since it is most likely misspelt. */
  public static void requireRead(Collection<String> names, List<String> policies)
      throws IOException {
    if (names.isEmpty()) {
      return;
    }
    Set<String> known = new TreeSet<>();
    for (String policy : policies) {
      Set<String> read = parametersOf(policy);
      if (read == null) {
        return;
      }
      known.addAll(read);
    }
    for (String name : names) {
      if (!known.contains(name)) {
        String others = known.isEmpty() ? "none is read" : "they read " + String.join(", ", known);
        throw new UsageException(
            "no rule of the policy reads the parameter " + name + "; " + others);
      }
    }
  }
}
