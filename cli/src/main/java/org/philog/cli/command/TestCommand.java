package org.philog.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Analyzer;
import org.philog.cli.arguments.Command;
import org.philog.cli.arguments.Option;
import org.philog.cli.arguments.PicocliSyntax;
import org.philog.cli.batch.Batch;
import org.philog.cli.batch.Input;
import org.philog.cli.console.Console;
import org.philog.cli.console.Failures;
import org.philog.cli.console.Status;
import org.philog.cli.console.UsageException;
import org.philog.cli.filetest.FileTest;
import org.philog.cli.filetest.TestHost;
import org.philog.cli.options.ModuleOptions;
import org.philog.ir.IrModule;

/** {@code philog test}. */
final class TestCommand extends Command {
  private final Option operands = operands("PATH...", 1, ANY, "Test files, or folders of them.");
  private final Option invariants =
      flag("Also expect the library's violation_ relations to be empty.", "--invariants");
  private final Option rules = ModuleOptions.rules(this);
  private final ModuleOptions modules = new ModuleOptions(this);

  TestCommand() {
    super(
        "test",
        "Run file tests: modules whose comments say what rules and rewrites must give.",
        "philog test examples/tests");
  }

  @Override
  public int run(Console console) throws IOException {
    List<Input> files = modules.inputs(operands.paths(), null, console).modules();
    if (files.get(0).isLinked()) {
      throw new UsageException("test takes each file alone, so it cannot --link");
    }
    List<Path> passed = new ArrayList<>();
    int status =
        Batch.run(
            files,
            modules.jobs(),
            console,
            (input, own) -> {
              Path file = input.path();
              List<String> faults = FileTest.run(file, new UnderTest(file), invariants.isSet());
              faults.forEach(own.err()::println);
              return () -> faults.isEmpty() && passed.add(file) ? Status.DONE : Status.FAILED;
            });
    console.out().println(passed.size() + " passed, " + (files.size() - passed.size()) + " failed");
    return status;
  }

  /** Gives a test this command's options, and then the test's own. */
  private final class UnderTest implements TestHost {
    private final Path file;
    private final TestCommand settings = new TestCommand();

    UnderTest(Path file) {
      this.file = file;
      for (int n = 0; n < options.size(); n++) {
        options.get(n).texts().forEach(settings.options.get(n)::give);
      }
    }

    @Override
    public void addOptions(String line) {
      List<String> words = words(line);
      words.add(file.toString());
      PicocliSyntax.read(
          settings, words.toArray(new String[0]), quiet(new ByteArrayOutputStream()));
    }

    @Override
    public Analyzer.Builder analyzer() {
      return settings.modules.analyzer(settings.rules.paths());
    }

    @Override
    public IrModule load(Path input) {
      return settings.modules.load(input);
    }

    @Override
    public Run rewrite(String line, Path ruleLines, Path output) {
      List<String> words =
          new ArrayList<>(List.of("opt", file.toString(), "-o", output.toString()));
      for (String word : words(line)) {
        boolean namesPasses = List.of("-p", "--passes").contains(words.get(words.size() - 1));
        words.add(namesPasses ? passes(word, ruleLines) : word);
      }
      for (Option option : settings.options) {
        boolean isOwn = option == settings.invariants || option == settings.rules;
        if (!isOwn && !option.names.isEmpty() && !words.contains(option.names.get(0))) {
          List<String> values = option.texts();
          int from = option.isRepeatable() ? 0 : Math.max(0, values.size() - 1);
          for (String value : values.subList(from, values.size())) {
            words.add(option.names.get(0) + (option.most == 0 ? "" : "=" + value));
          }
        }
      }
      ByteArrayOutputStream errors = new ByteArrayOutputStream();
      int status = Commands.run(quiet(errors), words.toArray(new String[0]));
      return new Run(status == Status.DONE, errors.toString(UTF_8).strip());
    }

    @Override
    public @Nullable String explain(RuntimeException failure) {
      ByteArrayOutputStream errors = new ByteArrayOutputStream();
      int status = Failures.report(failure, file.toString(), quiet(errors));
      return status == Status.BUG ? null : errors.toString(UTF_8).strip();
    }

    private List<String> words(String line) {
      return Option.toWords(line).stream()
          .map(this::beside)
          .collect(Collectors.toCollection(ArrayList::new));
    }

    private String passes(String list, Path ruleLines) {
      return Stream.of(list.split(","))
          .map(name -> name.equals("RULES.dl") ? ruleLines.toString() : beside(name))
          .collect(Collectors.joining(","));
    }

    /** A word with a dot that names a file beside the test means that file. */
    private String beside(String word) {
      Path beside = file.resolveSibling(Option.toPath(word));
      return word.contains(".") && Files.isRegularFile(beside) ? beside.toString() : word;
    }
  }

  private static Console quiet(ByteArrayOutputStream errors) {
    return new Console(InputStream.nullInputStream(), new ByteArrayOutputStream(), errors);
  }
}
