package org.philog.engine.explain;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.philog.engine.core.Program;
import org.philog.engine.core.Rule;
import org.philog.engine.eval.Database;
import org.philog.engine.eval.RowSource;
import org.philog.engine.explain.Proof.Grounds;
import org.philog.engine.schema.Declaration;

/** Explains the answers to a goal, or why it has none. */
public final class Explainer {
  /** Each missing premise multiplies the rules to show, so a failure is followed less far. */
  private static final int PROOF_LEVELS_PER_FAILURE_LEVEL = 4;

  /** The answers shown are the first in text order among this many. */
  private static final int ANSWERS_SORTED = 1000;

  private final Subject subject;
  private final Prover prover;
  private final Folding folding = new Folding();
  private final int answers;
  private final int depth;

  /**
   * The database has derived the goal, and has kept its history. What the user {@code named} is
   * never folded.
   */
  public Explainer(
      Program program,
      Function<String, Declaration> declarations,
      List<? extends RowSource> sources,
      Database database,
      Extent extent,
      Set<String> named) {
    this.subject =
        new Subject(program, declarations, sources, database, extent.showsPrivate() ? null : named);
    this.answers = extent.answers();
    this.prover = new Prover(subject);
    this.depth = extent.depth();
  }

  /** Trees for the first answers. A goal that is one fact gives that fact's tree alone. */
  public List<Proof> explain(String goal) {
    List<Pattern> rows = new ArrayList<>();
    subject
        .database
        .rows(goal)
        .forEach(
            row -> {
              if (rows.size() < ANSWERS_SORTED) {
                rows.add(Pattern.fact(goal, row.clone()));
              }
            });
    if (rows.isEmpty()) {
      return failures(goal);
    }
    rows.sort(Comparator.comparing(subject.spelling::answer));
    List<Proof> proofs = new ArrayList<>();
    for (Pattern answer : rows.subList(0, Math.min(answers, rows.size()))) {
      List<Proof> premises = folding.fold(prover.premisesOf(answer, depth));
      String claim =
          answer.values().length == 0 ? "the goal holds" : subject.spelling.answer(answer);
      proofs.add(
          premises.size() == 1 && premises.get(0).grounds() != Grounds.FOLDED
              ? premises.get(0)
              : new Proof(claim, Grounds.CONDITION, null, List.of(), premises));
    }
    return proofs;
  }

  private List<Proof> failures(String goal) {
    FailureFinder finder = new FailureFinder(subject, prover);
    Pattern any = new Pattern(goal, new long[subject.relation(goal).arity()], new BitSet());
    List<Proof> failures = new ArrayList<>();
    for (Rule rule : subject.rules(goal)) {
      List<Proof> steps =
          folding.fold(
              finder
                  .failure(rule, any, Math.max(1, depth / PROOF_LEVELS_PER_FAILURE_LEVEL))
                  .premises());
      failures.add(
          steps.size() == 1
              ? steps.get(0)
              : new Proof("the goal", Grounds.FALSE_CONDITION, null, List.of(), steps));
    }
    return failures;
  }
}
