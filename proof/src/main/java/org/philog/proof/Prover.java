package org.philog.proof;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Function;
import org.philog.ir.IrModule;
import org.philog.proof.encode.Counterexample;
import org.philog.proof.encode.Doubt;
import org.philog.proof.encode.Refinement;
import org.philog.proof.encode.Undefs;
import org.philog.proof.smt.ModelSearch;
import org.philog.proof.smt.Solver;
import org.philog.proof.smt.Term;
import org.philog.proof.smt.Undecided;

/**
 * Decides whether one function refines another: whether, on every input, it does only what the
 * other may do. It keeps one solver process, and serves one thread.
 *
 * <p>The functions may be of different modules. So one replaced value is proved by copying it and
 * the instructions that feed it into two functions, whose arguments are the values left outside.
 */
public final class Prover implements AutoCloseable {
  /** The time for one pair of functions, unless the user gives another. */
  public static final Duration USUAL_LIMIT = Duration.ofSeconds(10);

  private final Solver solver;
  private final Duration limit;

  /** Uses {@code z3} from PATH, for at most {@code limit} on each pair. */
  public Prover(Duration limit) {
    this("z3", limit);
  }

  Prover(String program, Duration limit) {
    this.solver = new Solver(program);
    this.limit = limit;
  }

  /** Both functions must have bodies, and have passed the verifier. */
  public Verdict prove(Function source, Function target) {
    return prove(source, target, limit);
  }

  /** The same, with a time limit of its own. */
  public Verdict prove(Function source, Function target, Duration time) {
    solver.allow(time);
    try {
      // Without undef the formula is far simpler, and so is a counterexample.
      Refinement plain = new Refinement(source, target, Undefs.NOWHERE);
      Verdict verdict = decide(plain);
      if (verdict.kind() == Verdict.Kind.CORRECT && plain.hasInputs(Undefs.ARGUMENTS)) {
        verdict = decide(new Refinement(source, target, Undefs.ARGUMENTS));
      }
      if (verdict.kind() == Verdict.Kind.CORRECT && plain.hasInputs(Undefs.EVERYWHERE)) {
        Refinement full = new Refinement(source, target, Undefs.EVERYWHERE);
        if (find(full, full.violation(), false, List.of()) != null) {
          return Verdict.unknown("it is correct unless memory or a call gives undef");
        }
      }
      return verdict;
    } catch (Undecided undecided) {
      return Verdict.unknown(Objects.requireNonNull(undecided.getMessage()));
    }
  }

  /**
   * Compares each wanted function that {@code before} defines with its namesake, in the module's
   * order. Each proof takes the function's callees to be refined too.
   */
  public Map<String, Verdict> prove(IrModule before, IrModule after, Predicate<Function> wanted) {
    Map<String, Verdict> verdicts = new LinkedHashMap<>();
    for (Function source : before.definitions()) {
      if (wanted.test(source)) {
        Function target = after.function(source.spelling());
        verdicts.put(
            source.reference(),
            target == null || target.isDeclaration()
                ? Verdict.unknown("the other module does not define it")
                : prove(source, target));
      }
    }
    return verdicts;
  }

  private Verdict decide(Refinement refinement) {
    List<Doubt> doubts = refinement.doubts();
    Term violation = refinement.violation();
    List<Term> doubted =
        find(refinement, violation, false, doubts.stream().map(Doubt::condition).toList());
    if (doubted == null) {
      return Verdict.CORRECT;
    }
    for (Doubt doubt : doubts) {
      violation = violation.and(doubt.condition().not());
    }
    Counterexample counterexample = refinement.counterexample();
    List<Term> probes = counterexample.probes();
    Term isPlain = counterexample.isPlain();
    List<Term> values = find(refinement, violation.and(isPlain), true, probes);
    if (values == null && !isPlain.isTrue()) {
      values = find(refinement, violation, true, probes);
    }
    if (values != null) {
      List<Term> model = values;
      return new Verdict(
          Verdict.Kind.WRONG, counterexample.describe(term -> model.get(probes.indexOf(term))));
    }
    String subject =
        doubts.isEmpty()
            ? "the reuse of an address"
            : doubts.get(Math.max(0, doubted.indexOf(violation.terms().truth(true)))).subject();
    return Verdict.unknown(subject + " is not modelled in full");
  }

  private @Nullable List<Term> find(
      Refinement refinement, Term formula, boolean isStrict, List<Term> shown) {
    return new ModelSearch(
            solver, formula, term -> refinement.axioms(term, isStrict), refinement.hints())
        .find(shown);
  }

  @Override
  public void close() {
    solver.close();
  }
}
