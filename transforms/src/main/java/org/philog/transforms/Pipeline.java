package org.philog.transforms;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Analysis;
import org.philog.analysis.Analyzer;
import org.philog.ir.GlobalValue;
import org.philog.ir.IrModule;
import org.philog.ir.verify.Fault;
import org.philog.ir.verify.Verifier;
import org.philog.transforms.choice.Chooser;
import org.philog.transforms.choice.Policy;

/**
 * Runs passes over one module. The module is verified first, and after each round what has changed.
 *
 * <pre>{@code
 * new Pipeline(module).run(Passes.SSA, Passes.LOOP_SIMPLIFY);
 * String text = IrPrinter.print(module);
 * }</pre>
 */
public final class Pipeline {
  private final IrModule module;
  private final Analyzer analyzer;
  private final Chooser chooser;
  private final List<PassStatistics> statistics = new ArrayList<>();
  private Revisions verified;
  private @Nullable Analysis analysis;
  private long analysedRevision;

  /** With the library alone, and a policy that accepts every candidate. */
  public Pipeline(IrModule module) {
    this(module, Analyzer.builder().build(), new Chooser(Policy.EVERYTHING));
  }

  /**
   * Verifies the module. The analyzer must have no rules of the user's. Its time limit holds for
   * all passes together.
   *
   * @throws IrException if the module does not verify
   */
  public Pipeline(IrModule module, Analyzer analyzer, Chooser chooser) {
    this.module = module;
    this.analyzer = analyzer.timedFromNow();
    this.chooser = chooser;
    Verifier.check(module);
    verified = new Revisions(module);
  }

  /**
   * Runs passes of the table.
   *
   * @throws BrokenRewrite if a result does not verify
   */
  public void run(PassDefinition... passes) {
    for (PassDefinition pass : passes) {
      run(pass.name(), pass.create());
    }
  }

  /** Runs any pass, which statistics and errors call {@code name}. */
  public void run(String name, Pass pass) {
    PassStatistics done = new PassStatistics(name);
    long start = System.nanoTime();
    Revisions before = verified;
    done.rounds = new PassContext(this, done).runRounds(pass);
    done.changedFunctions = before.changedFunctions().size();
    done.nanos = System.nanoTime() - start;
    statistics.add(done);
  }

  /** For each pass that has run, in order. */
  public List<PassStatistics> statistics() {
    return Collections.unmodifiableList(statistics);
  }

  /** The warnings of all passes that have run, and of their policy. */
  public List<String> warnings() {
    List<String> all = new ArrayList<>();
    for (PassStatistics pass : statistics) {
      all.addAll(pass.warnings());
    }
    all.addAll(chooser.warnings());
    return all;
  }

  public IrModule module() {
    return module;
  }

  Analyzer analyzer() {
    return analyzer;
  }

  Chooser chooser() {
    return chooser;
  }

  Analysis analysis() {
    if (analysis == null || analysedRevision != module.revision()) {
      analysis = analyzer.analyze(module);
      analysedRevision = module.revision();
    }
    return analysis;
  }

  void verifyChanges(PassStatistics pass) {
    long start = System.nanoTime();
    List<GlobalValue> changed = verified.changedGlobals();
    if (!changed.isEmpty()) {
      analysis = null;
      Fault fault = Verifier.firstFault(changed);
      if (fault != null) {
        throw new BrokenRewrite(pass.pass(), fault);
      }
      verified = new Revisions(module);
    }
    pass.verifyNanos += System.nanoTime() - start;
  }
}
