package org.philog.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Analyzer;
import org.philog.analysis.Preprocessing;
import org.philog.analysis.Table;
import org.philog.cli.arguments.Command;
import org.philog.cli.arguments.Option;
import org.philog.cli.arguments.PicocliSyntax;
import org.philog.cli.batch.Input;
import org.philog.cli.console.BadInputException;
import org.philog.cli.console.Console;
import org.philog.cli.console.Failures;
import org.philog.cli.console.Status;
import org.philog.cli.console.UsageException;
import org.philog.cli.options.ModuleOptions;
import org.philog.cli.report.Answer;
import org.philog.cli.report.Format;
import org.philog.cli.report.Selection;
import org.philog.engine.schema.Column;
import org.philog.frontend.tool.UserCache;
import org.philog.ir.IrModule;
import org.philog.lsp.Connection;
import org.philog.lsp.Settings;
import org.philog.lsp.goals.Host;

/** {@code philog lsp}. */
final class LspCommand extends Command {
  private static final Duration TIMEOUT = Duration.ofSeconds(60);

  /** An endless rule must not fill the heap, whose collections would stop the checks too. */
  private static final long MEMORY_BYTES = 2L << 30;

  private final Option input =
      operands("[INPUT...]", 0, ANY, "A module, to count rows and run goals on.");
  private final Option rules = ModuleOptions.rules(this);
  private final Option includes =
      option("DIR", "Where #include and .include look.", "-I", "--include-dir").repeatable();
  private final Option macros =
      option("DEFS", "Macros, as NAME or NAME=TEXT, with spaces between.", "-M", "--macro")
          .repeatable();
  private final ModuleOptions modules = new ModuleOptions(this);

  LspCommand() {
    super(
        "lsp",
        "Serve an editor of rule files, on standard input and output.",
        "philog lsp",
        "philog lsp module.ll");
    flag("Some editors pass this; ignored.", "--stdio");
  }

  @Override
  public int run(Console console) throws IOException {
    if (input.texts().contains("-")) {
      throw new UsageException("the editor writes to standard input, so - cannot be a module");
    }
    for (Path file : rules.paths()) {
      if (!Files.isRegularFile(file)) {
        throw new BadInputException(file.toString(), "no such file");
      }
    }
    Analyzer.Builder limits =
        modules
            .analyzer(List.of())
            .standardInput(console.withoutInput("the editor writes to it").in());
    // One core is left for checking.
    limits.threads(Math.max(1, modules.threads() - 1));
    limits.timeout(Objects.requireNonNullElse(modules.engine().timeout(), TIMEOUT));
    if (modules.engine().memoryBytes() == 0) {
      limits.memory(Math.min(MEMORY_BYTES, Runtime.getRuntime().maxMemory() / 2));
    }
    Settings settings =
        new Settings(
            rules.paths(),
            new Preprocessing(includes.paths(), macros.texts()),
            UserCache.folder("library"),
            PicocliSyntax.version());
    return Connection.serve(
            console.in(), console.out(), settings, new Goals(limits.build(), console))
        ? Status.DONE
        : Status.FAILED;
  }

  private final class Goals implements Host {
    private final Analyzer analyzer;
    private final Console console;

    /** Null until the inputs have been found. */
    private @Nullable Input module;

    Goals(Analyzer analyzer, Console console) {
      this.analyzer = analyzer;
      // Standard output is the protocol's.
      this.console =
          new Console(
              InputStream.nullInputStream(), OutputStream.nullOutputStream(), console.err());
    }

    @Override
    public Analyzer analyzer() {
      return analyzer;
    }

    @Override
    public boolean hasRows() {
      return input.isSet() || modules.factDirectory() != null;
    }

    @Override
    public List<Path> moduleFiles() {
      return Stream.concat(
              input.paths().stream(),
              module == null ? Stream.of() : modules.loader().filesOf(module).stream())
          .distinct()
          .toList();
    }

    @Override
    public IrModule loadModule() throws IOException {
      if (!input.isSet()) {
        return new IrModule();
      }
      module = modules.onlyInput(input.paths(), console);
      return modules.load(module, console);
    }

    @Override
    public String table(Table rows, List<Column> columns, int most) {
      ByteArrayOutputStream text = new ByteArrayOutputStream();
      new Answer(Format.TABLE, columns, false, new PrintStream(text, true, UTF_8))
          .print("", rows, new Selection(List.of(), most, columns, null));
      return text.toString(UTF_8);
    }

    @Override
    public String describe(Throwable failure) {
      ByteArrayOutputStream text = new ByteArrayOutputStream();
      Failures.report(
          failure,
          Failures.PROGRAM,
          new Console(InputStream.nullInputStream(), OutputStream.nullOutputStream(), text));
      return text.toString(UTF_8).stripTrailing();
    }
  }
}
