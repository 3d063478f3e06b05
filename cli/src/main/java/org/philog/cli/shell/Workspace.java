package org.philog.cli.shell;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Analysis;
import org.philog.analysis.Analyzer;
import org.philog.analysis.Table;
import org.philog.cli.batch.Input;
import org.philog.cli.console.Console;
import org.philog.cli.console.UsageException;
import org.philog.cli.options.ModuleOptions;
import org.philog.cli.report.DebugInformation;
import org.philog.engine.Backend;
import org.philog.engine.CompiledProgram;
import org.philog.engine.ProgramCompiler;
import org.philog.engine.eval.RowSource;
import org.philog.engine.explain.Proof;
import org.philog.engine.io.Environment;
import org.philog.engine.schema.Declaration;
import org.philog.ir.IrModule;
import org.philog.ir.Value;

/**
 * A loaded module, rules that may change, and what has been derived. Rule files are read for each
 * question, and only relations whose rules changed, or that depend on those, are derived again.
 */
public final class Workspace {
  private final Analysis analysis;
  private final List<Path> ruleFiles = new ArrayList<>();
  private final List<String> typedRules = new ArrayList<>();
  private final Environment environment;
  private final Backend backend;
  private final Input input;
  private final Console console;
  private boolean warned;

  /** The answers to a goal. */
  public record Answers(Declaration goal, Table rows) {}

  /** An input that ends in {@code .dl} is a plain program, which has no module. */
  public Workspace(
      ModuleOptions options,
      Input input,
      List<Path> rules,
      @Nullable Path factDirectory,
      Console console)
      throws IOException {
    this.input = input;
    this.console = console;
    boolean isProgram = input.name().endsWith(".dl");
    if (isProgram) {
      ruleFiles.add(input.path());
    }
    ruleFiles.addAll(rules);
    analysis =
        options
            .analyzer(List.of())
            .build()
            .analyze(isProgram ? new IrModule() : options.load(input, console));
    environment =
        new Environment(
            factDirectory, null, InputStream.nullInputStream(), OutputStream.nullOutputStream());
    backend = options.engine().usesSouffle() ? Backend.SOUFFLE : Backend.EMBEDDED;
  }

  /** Makes {@link #explain} possible. Call it before the first question. */
  public Workspace keepingHistory() {
    analysis.database().keepHistory();
    return this;
  }

  IrModule module() {
    return analysis.module();
  }

  /** The IR that an identifier names, or null. */
  @Nullable Value valueOf(String identifier) {
    return valueOf(analysis.symbols().of(identifier));
  }

  @Nullable Value valueOf(long symbol) {
    return analysis.symbols().value(symbol);
  }

  /** Adds a rule file, unless it has an error. */
  void load(Path file) {
    if (!ruleFiles.contains(file)) {
      compiler().file(file).compile();
      ruleFiles.add(file);
    }
  }

  /** Adds declarations and rules, unless they have an error. */
  void addRules(String text) {
    compiler().text(typedName(typedRules.size()), text).compile();
    typedRules.add(text);
  }

  /** Drops the rules that were added last, and returns them; null if there are none. */
  @Nullable String dropLastRules() {
    return typedRules.isEmpty() ? null : typedRules.remove(typedRules.size() - 1);
  }

  /** The user's relations, as the rules now stand. */
  List<Declaration> declarations() {
    return compiler().compile().declarations();
  }

  Answers answer(String goal) {
    CompiledProgram program = prepare(goal);
    program.derive(analysis.database(), sources(program), List.of(program.goal().name()), backend);
    warnOnce();
    return new Answers(program.goal(), analysis.rowsOf(program.goal()).sorted());
  }

  public List<Proof> explain(String goal, int answers, int depth) {
    if (backend != Backend.EMBEDDED) {
      throw new UsageException("only the embedded engine can explain a fact");
    }
    CompiledProgram program = prepare(goal);
    List<Proof> proofs = program.explain(analysis.database(), sources(program), answers, depth);
    warnOnce();
    return proofs;
  }

  /** Ends the running question soon. Any thread may call it. */
  void cancel() {
    analysis.cancel();
  }

  private void warnOnce() {
    if (!warned && DebugInformation.wasNeeded(analysis)) {
      warned = true;
      DebugInformation.warnIfMissing(analysis, input.name(), console);
    }
  }

  private CompiledProgram prepare(String goal) {
    analysis.database().restart();
    CompiledProgram program = compiler().goal(goal).compile();
    analysis.database().forget(List.of(program.goal().name()));
    analysis
        .database()
        .forgetChangedIn(program.link(sources(program), List.of(program.goal().name())));
    return program;
  }

  private List<RowSource> sources(CompiledProgram program) {
    List<RowSource> sources = new ArrayList<>(analysis.sources());
    sources.addAll(program.inputs(environment));
    return sources;
  }

  private ProgramCompiler compiler() {
    ProgramCompiler compiler = new ProgramCompiler().library(Analyzer.library());
    for (Path file : ruleFiles) {
      compiler = compiler.file(file);
    }
    for (int at = 0; at < typedRules.size(); at++) {
      compiler = compiler.text(typedName(at), typedRules.get(at));
    }
    return compiler;
  }

  private static String typedName(int index) {
    return "<typed " + (index + 1) + ">";
  }
}
