package org.philog.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.philog.analysis.Analysis;
import org.philog.analysis.Analyzer;
import org.philog.engine.schema.Names;

/** {@code philog facts}. */
final class FactsCommand extends Command {
  private final Option operands = operands("INPUT...", 1, ANY, "Modules, or folders of them.");
  private final Option folder =
      option("DIR", "Where to write; DIR/STEM for each of several inputs.", "-D").required();
  private final RelationsOption relations = new RelationsOption(this);
  private final Option rules = ModuleOptions.rules(this);
  private final ModuleOptions modules = new ModuleOptions(this);

  FactsCommand() {
    super(
        "facts",
        "Write relations as tab-separated NAME.facts files.",
        "philog facts examples/matrix.ll -D out --relations cfg_edge,loop_depth");
  }

  @Override
  int run(Console console) throws IOException {
    Analyzer analyzer = modules.analyzer(rules.paths()).build();
    Inputs inputs = Inputs.of(operands.paths());
    Meanwhile reader = Meanwhile.read(modules, inputs);
    List<String> names = relations.names(analyzer);
    analyzer.prepare(names);
    Map<Path, String> stems = inputs.distinctStems();
    return Batch.run(
        inputs.files(),
        console,
        new Batch.Job() {
          @Override
          public int run(Path input) throws IOException {
            Path out = inputs.isSeveral() ? folder.path().resolve(stems.get(input)) : folder.path();
            Analysis analysis = analyzer.analyze(reader.load(input));
            write(analysis, names, out);
            if (relations.isSet()) {
              DebugInformation.warnIfNeeded(analysis, input, console);
            }
            return Status.DONE;
          }
        });
  }

  /** All is derived first, so that a failure leaves an earlier run's files as they were. */
  private static void write(Analysis analysis, List<String> names, Path out) throws IOException {
    analysis.derive(names);
    if (!Files.isDirectory(out)) {
      Files.createDirectories(out);
    }
    for (String name : names) {
      analysis.write(name, out.resolve(Names.shortName(name) + ".facts"));
    }
  }
}
