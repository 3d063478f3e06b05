package org.philog.proof.encode;

import java.util.ArrayList;
import java.util.List;
import org.philog.proof.smt.ModelSearch;
import org.philog.proof.smt.Term;
import org.philog.proof.smt.Terms;
import org.philog.proof.smt.Variable;

/**
 * The state of one function as it is encoded: where control is, what it has chosen, and when its
 * behaviour is undefined.
 *
 * <p>The source's choices are universal, as a counterexample must defeat them all. The target's are
 * existential. An {@code undef} is a volatile variable, which each use copies.
 */
final class Execution {
  final World world;
  final Terms terms;
  final boolean isSource;

  /** Whether the branches lead to the current block. */
  Term reached;

  /** Whether all calls so far have returned. */
  Term running;

  Term undefined;

  /** Whether it makes choices that hold for all uses, as {@code freeze} does. */
  boolean hasChoices;

  Execution(World world, boolean isSource) {
    this.world = world;
    this.terms = world.terms;
    this.isSource = isSource;
    reached = terms.truth(true);
    running = reached;
    undefined = terms.truth(false);
  }

  Term active() {
    return reached.and(running);
  }

  void undefinedIf(Term condition) {
    undefined = undefined.or(active().and(condition));
  }

  /** For behaviour that may or may not be undefined: only the target's is taken to be. */
  void perhapsUndefinedIf(Term condition, String subject) {
    if (!isSource) {
      undefinedIf(condition);
    }
    doubtIf(condition, subject);
  }

  void doubtIf(Term condition, String subject) {
    Term here = active().and(condition);
    if (!here.isFalse()) {
      world.doubts.add(new Doubt(here, subject));
    }
  }

  void doubt(String subject) {
    doubtIf(terms.truth(true), subject);
  }

  private Term choose(int width, String origin) {
    hasChoices = true;
    return terms.variable(width, new Variable(isSource, false, origin));
  }

  /**
   * A choice that an operation makes, such as a NaN's sign. It holds for all uses of the result,
   * unless they see different operands, as they may with {@code undef}.
   */
  Term choose(int width, String origin, List<Lane> operands) {
    List<Lane> fixed = copy(operands, false, ModelSearch.TWIN);
    Term varies = terms.truth(false);
    for (int i = 0; i < fixed.size(); i++) {
      varies = varies.or(operands.get(i).bits().ne(fixed.get(i).bits()));
    }
    return varies.select(undef(width, origin + " of undef"), choose(width, origin));
  }

  Term undef(int width, String origin) {
    return terms.variable(width, new Variable(isSource, true, origin));
  }

  /** The value as one use sees it. */
  List<Lane> use(List<Lane> value) {
    return copy(value, true, "");
  }

  List<Lane> freeze(List<Lane> value) {
    List<Lane> fixed = copy(value, false, "");
    hasChoices |= !fixed.equals(value);
    List<Lane> frozen = new ArrayList<>();
    for (Lane lane : fixed) {
      frozen.add(
          lane.poison().isFalse()
              ? lane
              : Lane.select(
                  lane.poison(),
                  Lane.of(choose(lane.bits().width(), "freeze " + frozen.size())),
                  new Lane(lane.bits(), terms.truth(false), lane.provenance())));
    }
    return frozen;
  }

  /** Makes poison undefined behaviour, and also a value that two uses could see differently. */
  List<Lane> wellDefined(List<Lane> value) {
    List<Lane> one = copy(value, false, "");
    List<Lane> other = copy(value, false, ModelSearch.TWIN);
    List<Lane> defined = new ArrayList<>();
    for (int i = 0; i < one.size(); i++) {
      Lane lane = one.get(i);
      Lane twin = other.get(i);
      undefinedIf(lane.poison().or(lane.bits().ne(twin.bits())));
      defined.add(new Lane(lane.bits(), terms.truth(false), lane.provenance()));
    }
    return defined;
  }

  Lane wellDefined(Lane lane) {
    return wellDefined(List.of(lane)).get(0);
  }

  private List<Lane> copy(List<Lane> value, boolean isVolatile, String suffix) {
    List<Term> roots = new ArrayList<>();
    value.forEach(lane -> roots.addAll(List.of(lane.bits(), lane.poison(), lane.provenance())));
    List<Term> copies =
        terms.copy(roots, old -> new Variable(isSource, isVolatile, old.origin() + suffix));
    List<Lane> lanes = new ArrayList<>();
    for (int i = 0; i < copies.size(); i += 3) {
      lanes.add(new Lane(copies.get(i), copies.get(i + 1), copies.get(i + 2)));
    }
    return lanes;
  }
}
