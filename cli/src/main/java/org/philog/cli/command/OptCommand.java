package org.philog.cli.command;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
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
import org.philog.cli.console.UsageException;
import org.philog.cli.options.ModuleOptions;
import org.philog.cli.options.PassOptions;
import org.philog.cli.options.PolicyOptions;
import org.philog.cli.options.ResumeOption;
import org.philog.cli.report.DecisionLog;
import org.philog.cli.report.OutputFile;
import org.philog.cli.report.PassReport;
import org.philog.frontend.tool.FileKinds;
import org.philog.ir.IrModule;
import org.philog.ir.text.IrPrinter;
import org.philog.transforms.PassDefinition;
import org.philog.transforms.Passes;
import org.philog.transforms.Pipeline;
import org.philog.transforms.choice.Chooser;
import org.philog.transforms.choice.Policy;

/** {@code philog opt}. */
final class OptCommand extends Command {
  private final Option operands =
      operands("INPUT...", 1, ANY, "Modules, folders or compile databases.");
  private final PassOptions passes = new PassOptions(this);
  private final Option file =
      option("FILE", "Where to write; it may be the input. - is standard output.", "-o").writes();
  private final Option folder =
      option("DIR", "Where to write each input, under its own name.", "-D").incidental();
  private final ResumeOption resume = new ResumeOption(this);
  private final Option reprint =
      flag("Print every function from the model, touched or not.", "--reprint");
  private final Option stats =
      flag("Report what each pass did and its time, on standard error.", "--stats").incidental();
  private final Option prove =
      flag("Prove with z3 that each changed function refines the original.", "--prove");
  private final PolicyOptions policies = new PolicyOptions(this, false);
  private final ModuleOptions modules = new ModuleOptions(this);

  OptCommand() {
    super(
        "opt",
        "Rewrite modules, and write them as text IR.",
        "philog opt examples/matrix.ll -p ssa,loop-simplify -o out.ll --stats");
  }

  @Override
  public int run(Console console) throws IOException {
    PassDefinition[] chosen = passes.chosen(modules, console).toArray(new PassDefinition[0]);
    resume.dependOn(passes.files());
    for (String unmet : Passes.unmetNeeds(List.of(chosen))) {
      console.err().println("philog: note: " + unmet);
    }
    if (file.isSet() == folder.isSet()) {
      throw new UsageException("opt needs either -o FILE or -D DIR");
    }
    if (file.isSet() && resume.isSet()) {
      throw new UsageException("--resume needs -D DIR");
    }
    Inputs inputs =
        modules.inputs(operands.paths(), folder.isSet() ? folder.path() : null, console);
    if (file.isSet() && inputs.modules().size() > 1) {
      throw new UsageException("-o takes one module; for several, use -D DIR or --link");
    }
    Prefetch reader =
        resume.isSet()
            ? Prefetch.later(modules.loader(), inputs)
            : Prefetch.read(modules.loader(), inputs);
    Analyzer analyzer = modules.analyzer(List.of(), inputs, console);
    Policy policy = policies.policy(passes.names());
    Analyzer rules = policies.rules(modules, console);
    // Rules compile while the module is read. A built-in rule file does so when its pass is first
    // made.
    for (PassDefinition pass : chosen) {
      List<String> needs = pass.create().needs();
      if (!needs.isEmpty()) {
        analyzer.prepare(needs);
      }
    }
    try (DecisionLog log = policies.log(passes.names(), console, "module")) {
      ResumeJournal journal =
          folder.isSet()
              ? resume.journal(folder.path(), inputs, rules, log != null, modules, console)
              : null;
      int status =
          runAll(inputs, new Setup(reader, chosen, analyzer, policy, rules, log), journal, console);
      if (log != null) {
        log.commit();
      }
      if (journal != null) {
        journal.end(inputs.modules().size(), console);
      }
      return status;
    }
  }

  @Override
  protected boolean mayReplace(Option output, Path input) {
    // Text IR may have any name, if it is named as an operand.
    boolean isText =
        input.toString().endsWith(".ll")
            || (operands.paths().contains(input)
                && !FileKinds.isInput(input)
                && !FileKinds.isDatabase(input));
    return output.equals(file) && isText;
  }

  /** What all inputs share. {@code rules} are the user's, which only the policy sees. */
  private record Setup(
      Prefetch reader,
      PassDefinition[] passes,
      Analyzer analyzer,
      Policy policy,
      @Nullable Analyzer rules,
      @Nullable DecisionLog log) {}

  private int runAll(Inputs inputs, Setup setup, @Nullable ResumeJournal journal, Console console)
      throws IOException {
    Map<String, String> stems =
        folder.isSet() ? OutputNames.of(inputs.modules(), folder.path()) : Map.of();
    return Batch.run(
        inputs.modules(),
        modules.jobs(),
        console,
        new Batch.Job() {
          @Override
          public Batch.Result run(Input input, Console own) throws IOException {
            Path output =
                file.isSet() ? file.path() : folder.path().resolve(stems.get(input.name()) + ".ll");
            byte[] decisions =
                journal == null
                    ? rewrite(input, output, setup, own)
                    : journal.once(
                        input, List.of(output), () -> rewrite(input, output, setup, own));
            DecisionLog log = setup.log();
            return log == null ? Batch.DONE : log.adding(decisions);
          }
        });
  }

  /** Gives the module's lines of the decision log. */
  private byte[] rewrite(Input input, Path output, Setup setup, Console console)
      throws IOException {
    PassReport report = new PassReport(input.name());
    IrModule module = setup.reader().load(input, console);
    report.step("read, verify");
    if (file.isSet()) {
      passes.adviseOn(module, console);
    }
    PassProofs proofs = prove.isSet() ? new PassProofs(input.name(), module) : null;
    Chooser chooser = Chooser.of(setup.policy().forModule(input.name()), setup.rules(), module);
    if (setup.log() != null) {
      chooser.keepEdits(module);
    }
    Pipeline pipeline = new Pipeline(module, setup.analyzer(), chooser);

    pipeline.run(setup.passes());
    for (String warning : pipeline.warnings()) {
      console.err().println(warning);
    }
    report.passes(pipeline.statistics());
    if (proofs != null) {
      proofs.check(module, modules.isWholeProgram(), console);
      report.step("prove");
    }
    write(module, output, console);
    report.step("write");
    if (stats.isSet()) {
      report.print(console.err());
    }
    DecisionLog log = setup.log();
    return log == null ? new byte[0] : log.lines(List.of(input.name()), chooser.decisions());
  }

  private void write(IrModule module, Path output, Console console) throws IOException {

    if (output.toString().endsWith(".bc") || FileKinds.isSource(output)) {
      throw new UsageException(
          "opt writes text IR, so " + output + " would be misnamed; name it .ll");
    }
    if (folder.isSet() && !Files.isDirectory(folder.path())) {
      Files.createDirectories(folder.path());
    }
    try (OutputFile out = new OutputFile(output, console)) {
      IrPrinter.write(module, reprint.isSet(), out.stream());
      out.commit();
    } catch (IOException e) {
      throw OutputFile.failure(output, e);
    }
  }
}
