package org.philog.cli.command;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.philog.analysis.Analysis;
import org.philog.analysis.Analyzer;
import org.philog.cli.arguments.Command;
import org.philog.cli.arguments.Option;
import org.philog.cli.batch.Batch;
import org.philog.cli.batch.Input;
import org.philog.cli.batch.Inputs;
import org.philog.cli.batch.OutputNames;
import org.philog.cli.batch.Prefetch;
import org.philog.cli.batch.ResumeJournal;
import org.philog.cli.console.Console;
import org.philog.cli.options.ModuleOptions;
import org.philog.cli.options.RelationsOption;
import org.philog.cli.options.ResumeOption;
import org.philog.cli.report.Advice;
import org.philog.cli.report.DebugInformation;
import org.philog.engine.schema.Names;

/** {@code philog facts}. */
final class FactsCommand extends Command {
  private final Option operands =
      operands("INPUT...", 1, ANY, "Modules, folders or compile databases.");
  private final Option folder =
      option("DIR", "Where to write; DIR/STEM for each of several inputs.", "-D")
          .required()
          .incidental();
  private final ResumeOption resume = new ResumeOption(this);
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
  public int run(Console console) throws IOException {
    Inputs inputs = modules.inputs(operands.paths(), folder.path(), console);
    Analyzer analyzer = modules.analyzer(rules.paths(), inputs, console);
    Prefetch reader =
        resume.isSet()
            ? Prefetch.later(modules.loader(), inputs)
            : Prefetch.read(modules.loader(), inputs);
    List<String> names = relations.names(analyzer);
    analyzer.prepare(names);
    Advice advice =
        new Advice(analyzer.rules().program(), inputs.isSeveral(), console)
            .asking(relations.listed(analyzer));
    Map<String, String> stems = OutputNames.of(inputs.modules(), folder.path());
    ResumeJournal journal =
        resume.journal(folder.path(), inputs, analyzer, false, modules, console);
    int status =
        Batch.run(
            inputs.modules(),
            modules.jobs(),
            console,
            new Batch.Job() {
              @Override
              public Batch.Result run(Input input, Console own) throws IOException {
                Path out =
                    inputs.isSeveral()
                        ? folder.path().resolve(stems.get(input.name()))
                        : folder.path();
                if (journal == null) {
                  write(input, analyzer.analyze(reader.load(input, own)), names, out, advice, own);
                } else {
                  journal.once(
                      input,
                      names.stream().map(name -> fileOf(name, out)).toList(),
                      () -> {
                        write(
                            input,
                            analyzer.analyze(reader.load(input, own)),
                            names,
                            out,
                            advice,
                            own);
                        return new byte[0];
                      });
                }
                return Batch.DONE;
              }
            });
    advice.end();
    if (journal != null) {
      journal.end(inputs.modules().size(), console);
    }
    return status;
  }

  private static Path fileOf(String relation, Path folder) {
    return folder.resolve(Names.shortName(relation) + ".facts");
  }

  /** All is derived first, so that a failure leaves an earlier run's files as they were. */
  private void write(
      Input input, Analysis analysis, List<String> names, Path out, Advice advice, Console console)
      throws IOException {
    advice.consider(analysis.session(), input.name(), console);
    analysis.derive(names);
    if (!Files.isDirectory(out)) {
      Files.createDirectories(out);
    }
    for (String name : names) {
      analysis.write(name, fileOf(name, out));
    }
    if (relations.isSet()) {
      DebugInformation.warnIfNeeded(analysis.session(), input.name(), console);
    }
  }
}
