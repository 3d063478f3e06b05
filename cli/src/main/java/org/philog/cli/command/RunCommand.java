package org.philog.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.philog.analysis.Analyzer;
import org.philog.analysis.Session;
import org.philog.analysis.advice.Warnings;
import org.philog.cli.arguments.Command;
import org.philog.cli.arguments.Option;
import org.philog.cli.arguments.OutputGuard;
import org.philog.cli.arguments.PicocliSyntax;
import org.philog.cli.batch.Input;
import org.philog.cli.console.Console;
import org.philog.cli.console.Progress;
import org.philog.cli.console.Status;
import org.philog.cli.console.UsageException;
import org.philog.cli.options.EngineOptions;
import org.philog.cli.options.ModuleOptions;
import org.philog.cli.report.Advice;
import org.philog.cli.report.DebugInformation;
import org.philog.cli.report.OutputFile;
import org.philog.engine.Backend;
import org.philog.engine.CompiledProgram;
import org.philog.engine.ProgramCompiler;
import org.philog.engine.eval.Database;
import org.philog.engine.eval.Options;
import org.philog.engine.io.Environment;
import org.philog.engine.io.SharedInputs;
import org.philog.engine.source.ProgramException;
import org.philog.engine.syntax.FileSnapshot;
import org.philog.engine.value.Values;

/** {@code philog run}, which without a module stands in for {@code souffle}. */
final class RunCommand extends Command {
  private static final String PROFILE_TO = "--profile=";

  private final Option operands =
      operands("RULES.dl [INPUT...]", 0, ANY, "The program, and a module whose facts it may use.");

  private final Option output =
      option("DIR", "Where .output writes; - is standard output.", "-D", "--output-dir");
  private final Option includes =
      option("DIR", "Where #include and .include look.", "-I", "--include-dir").repeatable();
  private final Option macros =
      option("DEFS", "Macros, as NAME or NAME=TEXT, with spaces between.", "-M", "--macro")
          .repeatable();
  private final Option libraries =
      option("JAR", "A jar of functors, or the NAME of NAME.jar.", "-l", "--libraries")
          .repeatable()
          .reads();
  private final Option libraryFolders =
      option("DIR", "Where -l looks.", "-L", "--library-dir").repeatable();
  private final Option quiet =
      flag("Print no warnings, and read a missing fact file as empty.", "-w", "--no-warn");
  private final Option unwarned =
      option(
              "WARNING",
              "With var-appears-once or all, allow a variable that is used only once.",
              "--wno")
          .repeatable();
  private final Option pragmas =
      option("KEY:VALUE", "Set a pragma, whatever the program says.", "-P", "--pragma")
          .repeatable();
  private final Option magic =
      option(
              "RELATIONS",
              "Derive only the rows of these that are asked for; * is all.",
              "-m",
              "--magic-transform")
          .repeatable();
  private final Option notMagic =
      option("RELATIONS", "Always derive these whole.", "--magic-transform-exclude").repeatable();
  private final Option notInline =
      option("RELATIONS", "Store these although they are inline.", "--inline-exclude").repeatable();
  private final Option legacy =
      flag("Let a head take any value of its column's primitive type.", "--legacy").repeatable();
  private final Option version = flag("Show the version and the size of numbers.", "--version");
  private final Option profile =
      flag("Print time, rows and the plan of each rule to standard error.", "--profile", "--plan");
  private final Option profileFile =
      option("FILE", "Write that profile to a file; also --profile=FILE.", "-p").writes();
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
            "--no-preprocessor",
            "--emit-statistics",
            "--profile-frequency")
        .repeatable();
    option(
            "VALUE",
            "Soufflé's; ignored.",
            "-a",
            "--auto-schedule",
            "-z",
            "--disable-transformers",
            "-W",
            "--warn")
        .repeatable();
  }

  /** {@code --profile} alone is a switch, so only a value that is attached names a file. */
  @Override
  public String[] respell(String[] arguments) {
    List<String> words = new ArrayList<>();
    for (String word : arguments) {
      if (word.startsWith(PROFILE_TO)) {
        words.add("-p");
        words.add(word.substring(PROFILE_TO.length()));
      } else {
        words.add(word);
      }
    }
    return words.toArray(new String[0]);
  }

  @Override
  public int run(Console console) throws IOException {
    if (version.isSet()) {
      // Build scripts look for this line in what souffle prints.
      console.out().println("philog " + PicocliSyntax.version() + "\nWord size: 64 bits");
      return Status.DONE;
    }
    List<Path> files = operands.paths();
    if (files.isEmpty()) {
      throw new UsageException("expected RULES.dl\nSee 'philog run --help'.");
    }
    EngineOptions engine = modules.engine();
    boolean profiles = profile.isSet() || profileFile.isSet();
    if (profiles && engine.usesSouffle()) {
      throw new UsageException("only the embedded engine has a profile");
    }
    Options options =
        new Options(modules.threads(), engine.timeout(), engine.memoryBytes(), profiles);
    FileSnapshot ruleFiles = new FileSnapshot();
    CompiledProgram program =
        compile(new ProgramCompiler(ruleFiles), files.get(0), files.size() > 1, console);
    if (files.size() == 1 || checkOnly.isSet()) {
      Advice.print(Warnings.of(program, null), console);
    }
    if (checkOnly.isSet()) {
      return Status.DONE;
    }
    Backend souffle = compiled.isSet() ? Backend.SOUFFLE_COMPILED : Backend.SOUFFLE;
    Backend backend = engine.usesSouffle() ? souffle : Backend.EMBEDDED;
    Input input =
        files.size() == 1 ? null : modules.onlyInput(files.subList(1, files.size()), console);
    Session session =
        input == null
            ? null
            : modules
                .analyzer(List.of())
                .backend(backend)
                .profile(profiles)
                .build()
                .open(modules.load(input, console));
    Database database = session == null ? new Database(new Values(), options) : session.database();

    Environment environment =
        new Environment(
            modules.factDirectory(),
            output.isSet() ? output.path() : null,
            console.in(),
            console.out());
    if (profileFile.isSet()) {
      List<Path> read = new ArrayList<>(ruleFiles.paths());
      read.addAll(new SharedInputs(program.inputs(environment), Map.of()).files());
      for (Path file : read) {
        OutputGuard.protect(this, file);
      }
    }
    try (Progress unused = Progress.ofRules(database, console)) {
      if (session == null) {
        program.run(database, List.of(), backend, environment);
      } else {
        Advice.give(program, session, files.get(1).toString(), console);
        session.run(program, environment);
        DebugInformation.warnIfNeeded(session, files.get(1).toString(), console);
      }
    } finally {
      // The profile of a run that met a limit shows which rule ran away.
      report(database, console);
    }
    return Status.DONE;
  }

  private CompiledProgram compile(
      ProgramCompiler compiler, Path rules, boolean withLibrary, Console console)
      throws IOException {

    if (rules.toString().equals("-")) {
      compiler.stream("<stdin>", console.in());
    } else {
      compiler.file(rules);
    }
    setPragmas(compiler);
    if (unwarned.texts().contains("var-appears-once") || unwarned.texts().contains("all")) {
      compiler.allowLoneVariables();
    }
    if (withLibrary) {
      compiler.library(Analyzer.library());
    }
    for (Path folder : includes.paths()) {
      compiler.includeDirectory(folder);
    }
    for (String definitions : macros.texts()) {
      compiler.macros(definitions);
    }
    for (String name : libraries.texts()) {
      compiler.functorJar(jar(name));
    }
    return compiler.compile();
  }

  /** In Soufflé an option and the pragma of its name are one setting. */
  private void setPragmas(ProgramCompiler compiler) {
    for (String pragma : pragmas.texts()) {
      String[] parts = pragma.split(":", 2);
      compiler.pragma(parts[0], parts.length > 1 ? parts[1] : "");
    }
    for (Option option : List.of(quiet, legacy, magic, notMagic, notInline)) {
      if (option.isSet()) {
        compiler.pragma(
            option.names.get(option.names.size() - 1).substring("--".length()),
            String.join(",", option.texts()));
      }
    }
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
      OutputFile.write(profileFile.path(), database.profile().getBytes(UTF_8), console);
    }
  }
}
