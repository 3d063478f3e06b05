package org.philog.cli.command;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.philog.analysis.Analysis;
import org.philog.analysis.Analyzer;
import org.philog.cli.arguments.Command;
import org.philog.cli.arguments.Option;
import org.philog.cli.batch.Input;
import org.philog.cli.console.Console;
import org.philog.cli.console.ProgressLine;
import org.philog.cli.console.Status;
import org.philog.cli.console.UsageException;
import org.philog.cli.options.EngineOptions;
import org.philog.cli.options.ModuleOptions;
import org.philog.cli.report.DebugInformation;
import org.philog.engine.Backend;
import org.philog.engine.CompiledProgram;
import org.philog.engine.ProgramCompiler;
import org.philog.engine.eval.Database;
import org.philog.engine.eval.Options;
import org.philog.engine.io.Environment;
import org.philog.engine.source.ProgramException;
import org.philog.engine.value.Values;

/** {@code philog run}, which without a module stands in for {@code souffle}. */
final class RunCommand extends Command {
  private final Option operands =
      operands("RULES.dl [INPUT...]", 1, ANY, "The program, and a module whose facts it may use.");
  private final Option facts = option("DIR", "Where .input reads.", "-F", "--fact-dir");
  private final Option output =
      option("DIR", "Where .output writes; - is standard output.", "-D", "--output-dir");
  private final Option includes =
      option("DIR", "Where #include and .include look.", "-I", "--include-dir").repeatable();
  private final Option macros =
      option("DEFS", "Macros, as NAME or NAME=TEXT, with spaces between.", "-M", "--macro")
          .repeatable();
  private final Option libraries =
      option("JAR", "A jar of functors, or the NAME of NAME.jar.", "-l", "--libraries")
          .repeatable();
  private final Option libraryFolders =
      option("DIR", "Where -l looks.", "-L", "--library-dir").repeatable();
  private final Option quiet = flag("Print no warnings.", "-w", "--no-warn");
  private final Option profile =
      flag("Print time, rows and the plan of each rule to standard error.", "--profile", "--plan");
  private final Option profileFile = option("FILE", "Write that profile to a file.", "-p");
  private final Option checkOnly = flag("Check the program and stop.", "--parse-errors");
  private final Option compiled =
      flag(
          "With --engine souffle, use its C++ compiler; otherwise ignored.",
          "-c",
          "--compile",
          "-C",
          "--compile-many");
  private final ModuleOptions modules = new ModuleOptions(this);

  RunCommand() {
    super(
        "run",
        "Run a Datalog program, as souffle does or on a module.",
        "philog run rules.dl -F facts -D out",
        "philog run rules.dl examples/matrix.ll -D -");
    flag(
            "Soufflé's; ignored.",
            "-v",
            "--verbose",
            "--legacy",
            "--no-preprocessor",
            "--profile-frequency")
        .repeatable();
    option(
            "VALUE",
            "Soufflé's; ignored.",
            "-m",
            "--magic-transform",
            "--magic-transform-exclude",
            "--inline-exclude",
            "-a",
            "--auto-schedule",
            "-z",
            "--disable-transformers",
            "-W",
            "--warn",
            "--wno")
        .repeatable();
  }

  @Override
  public int run(Console console) throws IOException {
    List<Path> files = operands.paths();
    EngineOptions engine = modules.engine();
    boolean profiles = profile.isSet() || profileFile.isSet();
    if (profiles && engine.usesSouffle()) {
      throw new UsageException("only the embedded engine has a profile");
    }
    Options options =
        new Options(modules.threads(), engine.timeout(), engine.memoryBytes(), profiles);
    CompiledProgram program = compile(files.get(0), files.size() > 1);
    for (String warning : quiet.isSet() ? List.<String>of() : program.warnings()) {
      console.err().println(warning);
    }
    if (checkOnly.isSet()) {
      return Status.DONE;
    }
    Backend souffle = compiled.isSet() ? Backend.SOUFFLE_COMPILED : Backend.SOUFFLE;
    Backend backend = engine.usesSouffle() ? souffle : Backend.EMBEDDED;
    Input input =
        files.size() == 1 ? null : modules.onlyInput(files.subList(1, files.size()), console);
    Analysis analysis =
        input == null
            ? null
            : modules
                .analyzer(List.of())
                .backend(backend)
                .profile(profiles)
                .build()
                .analyze(modules.load(input, console));
    Database database =
        analysis == null ? new Database(new Values(), options) : analysis.database();
    ProgressLine progress = new ProgressLine(database, console);
    Environment environment =
        new Environment(
            facts.isSet() ? facts.path() : null,
            output.isSet() ? output.path() : null,
            console.in(),
            progress.guard(console.out()));
    try (progress) {
      if (analysis == null) {
        program.run(database, List.of(), backend, environment);
      } else {
        analysis.run(program, environment);
        DebugInformation.warnIfNeeded(analysis, files.get(1).toString(), console);
      }
    } finally {
      // The profile of a run that met a limit shows which rule ran away.
      report(database, console);
    }
    return Status.DONE;
  }

  private CompiledProgram compile(Path rules, boolean withLibrary) {
    ProgramCompiler compiler = new ProgramCompiler().file(rules);
    if (withLibrary) {
      compiler.library(Analyzer.library());
    }
    for (Path folder : includes.paths()) {
      compiler.includeDirectory(folder);
    }
    for (String definitions : macros.texts()) {
      for (String definition : definitions.split(" ")) {
        if (!definition.isEmpty()) {
          compiler.macro(definition);
        }
      }
    }
    for (String name : libraries.texts()) {
      compiler.functorJar(jar(name));
    }
    return compiler.compile();
  }

  private Path jar(String name) {
    List<Path> folders = new ArrayList<>(libraryFolders.paths());
    folders.add(Path.of(""));
    for (Path folder : folders) {
      for (String file : List.of(name, name + ".jar", "lib" + name + ".jar")) {
        Path jar = folder.resolve(Option.toPath(file));
        if (Files.isRegularFile(jar)) {
          return jar;
        }
      }
    }
    throw new ProgramException(name, "no such jar; functors are Java methods, not C++ libraries");
  }

  private void report(Database database, Console console) throws IOException {
    if (profile.isSet()) {
      console.out().flush();
      console.err().print(database.profile());
    }
    if (profileFile.isSet()) {
      Files.writeString(profileFile.path(), database.profile());
    }
  }
}
