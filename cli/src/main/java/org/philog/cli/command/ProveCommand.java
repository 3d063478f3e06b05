package org.philog.cli.command;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.philog.cli.arguments.Command;
import org.philog.cli.arguments.Option;
import org.philog.cli.batch.Batch;
import org.philog.cli.batch.Input;
import org.philog.cli.batch.InputFinder;
import org.philog.cli.batch.InputLoader;
import org.philog.cli.console.BadInputException;
import org.philog.cli.console.Console;
import org.philog.cli.console.Status;
import org.philog.cli.console.UsageException;
import org.philog.cli.options.EngineOptions;
import org.philog.cli.report.Format;
import org.philog.ir.Function;
import org.philog.ir.IrModule;
import org.philog.proof.Prover;
import org.philog.proof.Verdict;

/** {@code philog prove}. */
final class ProveCommand extends Command {
  private final Option operands =
      operands("FILE...", 1, ANY, "Modules or folders, each module with a @src and a @tgt.");
  private final Option against =
      option("AFTER", "Prove that each function here refines its namesake in FILE.", "--against")
          .reads();
  private final Option format =
      option("NAME", String.join(", ", Format.names()) + ". By default, table.", "--format");
  private final Option timeout =
      option("SECONDS", "The solver's time for each function. By default, 10.", "--timeout");
  private final Option jobs =
      option("N", "Files to work on at once. By default, one for each core.", "-j", "--jobs");

  ProveCommand() {
    super(
        "prove",
        "Prove that one function refines another, or give a counterexample.",
        "philog prove examples/proofs/double.ll");
  }

  @Override
  public int run(Console console) throws IOException {
    Format style = format.choice(Format.values(), Format.TABLE);
    Duration limit = Objects.requireNonNullElse(EngineOptions.seconds(timeout), Prover.USUAL_LIMIT);
    int threads = jobs.positiveInteger(Runtime.getRuntime().availableProcessors());
    List<Input> inputs = find(operands.paths(), console);
    List<Input> after = against.isSet() ? find(List.of(against.path()), console) : List.of();
    if (against.isSet() && (inputs.size() > 1 || after.size() > 1)) {
      throw new UsageException("--against compares one module with one other");
    }
    InputLoader loader = new InputLoader(threads, true);
    Format.Printer printer =
        style.printer(
            Stream.of("file", "function", "verdict", "detail")
                .map(name -> new Format.Heading(name, false))
                .toList(),
            console.out());
    int status =
        Batch.run(
            inputs,
            threads,
            console,
            (input, own) -> {
              IrModule module = loader.load(input, own);
              Map<String, Verdict> verdicts;
              try (Prover prover = new Prover(limit)) {
                verdicts =
                    after.isEmpty()
                        ? provePairs(prover, module, input)
                        : prover.prove(module, loader.load(after.get(0), own), function -> true);
              }
              return () -> print(input, verdicts, printer);
            });
    printer.end();
    return status;
  }

  private static List<Input> find(List<Path> paths, Console console) throws IOException {
    InputFinder finder = new InputFinder(List.of(), false, true, console);
    for (Path path : paths) {
      finder.add(path, null);
    }
    return finder.inputs(null).modules();
  }

  /** A file may hold several pairs, such as {@code @src_wide} and {@code @tgt_wide}. */
  private static Map<String, Verdict> provePairs(Prover prover, IrModule module, Input input) {
    Map<String, Verdict> verdicts = new LinkedHashMap<>();
    for (Function source : module.definitions()) {
      String name = source.spelling();
      // What another function calls is a helper, whatever its name.
      if (name.equals("src") || (name.matches("\"?src.*") && !source.hasUses())) {
        String twin = name.replaceFirst("src", "tgt");
        Function target = module.function(twin);
        verdicts.put(
            source.reference(),
            target == null || target.isDeclaration()
                ? Verdict.unknown("the file does not define @" + twin)
                : prover.prove(source, target));
      }
    }
    if (verdicts.isEmpty()) {
      throw new BadInputException(
          input.name(), "it must define @src and @tgt; to compare two modules, use --against");
    }
    return verdicts;
  }

  private static int print(Input input, Map<String, Verdict> verdicts, Format.Printer printer) {
    verdicts.forEach(
        (function, verdict) ->
            printer.row(List.of(input.name(), function, verdict.kind().word(), verdict.detail())));
    return verdicts.values().stream().allMatch(Verdict.CORRECT::equals)
        ? Status.DONE
        : Status.FAILED;
  }
}
