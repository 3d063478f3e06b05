package org.philog.cli.command;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.philog.analysis.Analyzer;
import org.philog.analysis.Session;
import org.philog.cli.arguments.Command;
import org.philog.cli.arguments.Option;
import org.philog.cli.batch.Batch;
import org.philog.cli.batch.Inputs;
import org.philog.cli.batch.Prefetch;
import org.philog.cli.console.Console;
import org.philog.cli.console.Status;
import org.philog.cli.findings.Baseline;
import org.philog.cli.findings.FindingPrinter;
import org.philog.cli.findings.FindingReader;
import org.philog.cli.findings.Triage;
import org.philog.cli.options.ModuleOptions;
import org.philog.cli.report.Advice;
import org.philog.cli.report.DebugInformation;
import org.philog.cli.report.Finding;
import org.philog.cli.report.ProjectRoot;
import org.philog.cli.report.SarifWriter;
import org.philog.cli.report.SourceFiles;

/** {@code philog scan}. */
final class ScanCommand extends Command {
  private enum Style {
    TABLE,
    SARIF
  }

  private final Option operands =
      operands("INPUT...", 1, ANY, "Source files, modules, folders or compile databases.");
  private final Option rules = ModuleOptions.rules(this);
  private final Option format = option("NAME", "table (the default) or sarif.", "--format");
  private final Option baseline =
      option("FILE", "Leave out the findings of this earlier SARIF log.", "--baseline").reads();
  private final Option sourceRoot =
      option(
          "DIR",
          "What SARIF's paths are relative to. By default, the Git checkout or the working directory.",
          "--source-root");
  private final Option failOnRows =
      flag("Exit with status 1 if there is a finding.", "--fail-on-rows");
  private final ModuleOptions modules = new ModuleOptions(this);

  private final SourceFiles lines = new SourceFiles();
  private final Set<Finding.Rule> checked = new LinkedHashSet<>();
  private final List<Finding> findings = new ArrayList<>();
  private int answered;

  ScanCommand() {
    super(
        "scan",
        "Find bugs: misuse of memory, leaks and command injection.",
        "philog scan examples/project/compile_commands.json --link");
  }

  @Override
  public int run(Console console) throws IOException {
    Style style = format.choice(Style.values(), Style.TABLE);
    ProjectRoot root = root();
    Triage triage =
        new Triage(baseline.isSet() ? Baseline.read(baseline.path()) : Set.of(), root, lines);
    Inputs inputs = modules.inputs(operands.paths(), null, console);
    Analyzer analyzer = modules.analyzer(rules.paths(), inputs, console);
    Prefetch reader = Prefetch.read(modules.loader(), inputs);
    analyzer.prepare(FindingReader.RELATIONS);
    Advice advice = new Advice(analyzer.rules().program(), inputs.isSeveral(), console);
    FindingPrinter printer = new FindingPrinter(console, lines);
    int status =
        Batch.run(
            inputs.modules(),
            modules.jobs(),
            console,
            (input, own) -> {
              Session session = analyzer.open(reader.load(input, own));
              advice.consider(session, input.name(), own);
              FindingReader rows = new FindingReader(session, input.path().toFile(), lines);
              List<Finding.Rule> described = rows.rules();
              List<FindingReader.Placed> found = rows.findings();
              DebugInformation.warnIfMissing(session, input.name(), own);
              return () -> {
                List<Finding> selected = triage.select(found);
                answered++;
                checked.addAll(described);
                findings.addAll(selected);
                if (style == Style.TABLE) {
                  selected.forEach(printer::print);
                }
                return failOnRows.isSet() && !selected.isEmpty() ? Status.FAILED : Status.DONE;
              };
            });
    advice.end();
    if (style == Style.SARIF) {
      new SarifWriter(console.out(), root, lines)
          .write(checked, findings, answered == inputs.modules().size());
    } else if (answered > 0) {
      printer.end(findings.size(), triage.known(), triage.suppressed());
    }
    return status;
  }

  private ProjectRoot root() {
    if (sourceRoot.isSet() && !Files.isDirectory(sourceRoot.path())) {
      throw sourceRoot.invalid("a folder");
    }
    return sourceRoot.isSet()
        ? new ProjectRoot(sourceRoot.path().toFile())
        : ProjectRoot.checkout();
  }
}
