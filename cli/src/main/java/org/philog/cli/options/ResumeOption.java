package org.philog.cli.options;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Analyzer;
import org.philog.analysis.RuleSet;
import org.philog.cli.arguments.Command;
import org.philog.cli.arguments.Option;
import org.philog.cli.arguments.PicocliSyntax;
import org.philog.cli.batch.Inputs;
import org.philog.cli.batch.ResumeJournal;
import org.philog.cli.console.Console;
import org.philog.frontend.tool.Fingerprint;

/** {@code --resume}, for the commands that fill a folder. */
public final class ResumeOption {
  private final Command command;
  private final Option resume;
  private final List<RuleSet> passes = new ArrayList<>();

  /** Declares the option on {@code command}. */
  public ResumeOption(Command command) {
    this.command = command;
    resume = command.flag("Keep the modules that an earlier run into DIR finished.", "--resume");
    resume.incidental();
  }

  public boolean isSet() {
    return resume.isSet();
  }

  /** Makes the outputs depend on these rule files too. */
  public void dependOn(List<RuleSet> files) {
    passes.addAll(files);
  }

  /** Null where there is one module and no wish to resume. */
  public @Nullable ResumeJournal journal(
      Path folder,
      Inputs inputs,
      @Nullable Analyzer rules,
      boolean logsDecisions,
      ModuleOptions options,
      Console console)
      throws IOException {
    return inputs.isSeveral() || resume.isSet()
        ? new ResumeJournal(
            folder, settings(rules, logsDecisions), resume.isSet(), options.loader(), console)
        : null;
  }

  /** A hash of all that decides the outputs, the inputs aside. */
  private String settings(@Nullable Analyzer rules, boolean logsDecisions) throws IOException {
    Fingerprint settings = new Fingerprint().add(command.name).add(PicocliSyntax.version());
    // Two builds may have one version.
    settings.add(new File(System.getProperty("java.class.path")).lastModified());
    settings.add(logsDecisions ? 1 : 0);
    for (Option option : command.options) {
      if (!option.names.isEmpty() && option.isSet() && !option.isIncidental()) {
        settings.add(option.names).add(option.texts());
        for (String value : option.texts()) {
          // A policy, a target or rules.
          if (new File(value).isFile()) {
            settings.add(Files.readAllBytes(Path.of(value)));
          }
        }
      }
    }
    if (rules != null) {
      settings.add(rules.rules().fingerprint());
    }
    for (RuleSet pass : passes) {
      settings.add(pass.fingerprint());
    }
    return settings.finish();
  }
}
