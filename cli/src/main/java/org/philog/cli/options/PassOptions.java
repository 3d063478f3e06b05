package org.philog.cli.options;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.philog.analysis.RuleSet;
import org.philog.analysis.advice.Warnings;
import org.philog.cli.arguments.Command;
import org.philog.cli.arguments.Option;
import org.philog.cli.console.Console;
import org.philog.cli.console.UsageException;
import org.philog.cli.report.Advice;
import org.philog.engine.source.Diagnostic;
import org.philog.ir.IrModule;
import org.philog.transforms.PassDefinition;
import org.philog.transforms.Passes;
import org.philog.transforms.edits.RuleFile;

/** The options that name a command's passes. */
public final class PassOptions {
  private final Option passes;
  private final Option trust;
  private final List<RuleSet> files = new ArrayList<>();

  /** Declares the options on {@code command}. */
  public PassOptions(Command command) {
    String known = String.join(", ", Passes.names());
    passes =
        command
            .option(
                "PASS,...",
                "Passes to run, in order: " + known + ", or a FILE.dl of edits.",
                "-p",
                "--passes")
            .repeatable();
    trust =
        command.flag("Make every edit of a FILE.dl that is valid IR, without proof.", "--trust");
  }

  /** As the user wrote them. */
  public List<String> names() {
    return passes.commaSeparated();
  }

  /**
   * The passes, ready for any number of modules. A rule file is compiled now, so its errors show
   * once.
   */
  public List<PassDefinition> chosen(ModuleOptions modules, Console console) throws IOException {
    List<PassDefinition> chosen = new ArrayList<>();
    for (String name : names()) {
      PassDefinition pass = Passes.named(name);
      if (pass == null && !Passes.isUsersFile(name)) {
        throw new UsageException(
            "there is no pass '"
                + name
                + "'; the passes are "
                + String.join(", ", Passes.names())
                + ", and files named *.dl");
      } else if (pass == null) {
        RuleSet rules = modules.build(List.of(Option.toPath(name)), console).rules();
        Advice.print(Warnings.of(rules.program(), null), console);
        files.add(rules);
        pass = RuleFile.pass(name, rules, trust.isSet());
      }
      chosen.add(pass);
    }
    return chosen;
  }

  /** The rule files among the passes that were {@link #chosen}. */
  public List<RuleSet> files() {
    return files;
  }

  /** Warns of each identifier that a rule file spells out, and the module lacks. */
  public void adviseOn(IrModule module, Console console) {
    for (RuleSet rules : files) {
      List<Diagnostic> warnings = new ArrayList<>(Advice.warnings(rules.program(), module));
      warnings.removeAll(Warnings.of(rules.program(), null));
      Advice.print(warnings, console);
    }
  }
}
