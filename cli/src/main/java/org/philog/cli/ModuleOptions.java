package org.philog.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.philog.analysis.Analyzer;
import org.philog.analysis.targets.Target;
import org.philog.analysis.targets.Targets;
import org.philog.ir.IrModule;
import org.philog.ir.input.ModuleLoader;

/** The options of every command that reads modules and analyses them. */
final class ModuleOptions {
  private final Option cflags;
  private final Option target;
  private final EngineOptions engine;

  /** Declares the options on {@code command}. */
  ModuleOptions(Command command) {
    cflags = command.option("FLAGS", "More flags for clang, for C and C++ inputs.", "--cflags");
    cflags.repeatable();
    target =
        command.option(
            "NAME",
            "generic, x86-64, aarch64, riscv64 or a target file. By default, the module's own.",
            "--target");
    engine = new EngineOptions(command);
  }

  /** Declares {@code --rules} on a command, for {@link #analyzer}. */
  static Option rules(Command command) {
    return command.option("FILE", "A rule file to add to the library.", "--rules").repeatable();
  }

  EngineOptions engine() {
    return engine;
  }

  /** The settings that these options ask for, with the user's rule files. */
  Analyzer.Builder analyzer(List<Path> ruleFiles) {
    Analyzer.Builder builder =
        Analyzer.builder()
            .souffle(engine.usesSouffle())
            .timeout(engine.timeout())
            .memory(engine.memoryBytes());
    for (Path file : ruleFiles) {
      builder.rules(file);
    }
    if (target.isSet()) {
      builder.share(Target.class, Targets.find(target.text()));
    }
    return builder;
  }

  IrModule load(Path input) {
    List<String> flags = new ArrayList<>();
    for (String text : cflags.texts()) {
      flags.addAll(Words.split(text));
    }
    return ModuleLoader.load(input, flags);
  }
}
