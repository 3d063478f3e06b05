package org.philog.analysis.dependence;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.dependence.Integers.Reading;
import org.philog.analysis.dependence.Solver.Between;
import org.philog.analysis.scev.ScalarEvolution;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.flow.Site;
import org.philog.ir.Block;
import org.philog.ir.Call;
import org.philog.ir.Value;

/**
 * Asks in which iterations two accesses of one function can share a byte.
 *
 * <p>Each access has its address and its iteration domain as polynomials. What may change between
 * the two is renamed in the second, and the solver tries to refute that their bytes overlap.
 */
final class DependenceTests {
  /** After this many different questions about one loop, the answer is "may". */
  private static final int MAX_QUESTIONS = 2000;

  /** After this many that its bounds did not settle either, only addresses are compared. */
  private static final int MAX_UNREFUTED = 64;

  private static final long MAX_DISTANCE = 1 << 20;

  private record Extent(Address address, Polynomial start, Polynomial bytes, Integers domain) {}

  /** Unrolled code asks the same of many pairs, so the question leaves out which they are. */
  private record Question(
      Loop loop,
      boolean carried,
      Integers first,
      Integers second,
      Between overlap,
      List<Clause> order) {}

  private final ScalarEvolution evolution;
  private final Set<SteadyBase> steadyBases;
  private final Variables variables;
  private final Domains domains;
  private final Polynomial laps;
  private final Map<Footprint, Extent> extents = new HashMap<>();
  private final Map<Question, Boolean> answers = new HashMap<>();
  private final Map<Loop, Integer> asked = new HashMap<>();
  private final Map<Loop, Integer> unrefuted = new HashMap<>();

  /** A base pointer that the loop of this header loads anew, with the same result each time. */
  record SteadyBase(Block header, Value base) {}

  DependenceTests(ScalarEvolution evolution, Set<SteadyBase> steadyBases) {
    this.evolution = evolution;
    this.steadyBases = steadyBases;
    variables = new Variables(evolution);
    domains = new Domains(evolution, variables);
    laps = variables.free();
  }

  /** Whether {@code to} may touch, in a later iteration of the loop, what {@code from} touched. */
  boolean mayCarry(Loop loop, Footprint from, Footprint to) {
    return mayCarry(loop, from, to, List.of());
  }

  /** The same, where the iteration of {@code inner} rises (1), stays (0) or falls (-1). */
  boolean mayCarry(Loop loop, Footprint from, Footprint to, Loop inner, int direction) {
    Polynomial distance = distance(inner);
    return mayCarry(
        loop,
        from,
        to,
        direction == 0
            ? List.of(
                Clause.atMost(distance, Polynomial.ZERO), Clause.atMost(Polynomial.ZERO, distance))
            : List.of(Clause.less(Polynomial.ZERO, distance.times(direction))));
  }

  /** The one number of iterations that can lie between the two; 0 if there may be several. */
  long onlyDistance(Loop loop, Footprint from, Footprint to) {
    long tooNear = 0;
    long enough = 1;
    while (!mayCarryWithin(loop, from, to, enough)) {
      if (enough == MAX_DISTANCE) {
        return 0;
      }
      tooNear = enough;
      enough *= 2;
    }
    while (enough - tooNear > 1) {
      long middle = (tooNear + enough) / 2;
      if (mayCarryWithin(loop, from, to, middle)) {
        enough = middle;
      } else {
        tooNear = middle;
      }
    }
    List<Clause> further = List.of(Clause.less(Polynomial.of(enough), distance(loop)));
    return mayCarry(loop, from, to, further) ? 0 : enough;
  }

  /** Whether the two may share a byte in one iteration. The loop must hold no irreducible cycle. */
  boolean mayMeetWithin(Loop loop, Footprint from, Footprint to) {
    return mayMeet(loop, false, from, to, List.of());
  }

  private boolean mayCarryWithin(Loop loop, Footprint from, Footprint to, long most) {
    return mayCarry(loop, from, to, List.of(Clause.atMost(distance(loop), Polynomial.of(most))));
  }

  private boolean mayCarry(Loop loop, Footprint from, Footprint to, List<Clause> also) {
    List<Clause> order = new ArrayList<>(also);
    order.add(Clause.less(Polynomial.ZERO, distance(loop)));
    return mayMeet(loop, true, from, to, order);
  }

  private Polynomial distance(Loop loop) {
    Polynomial counter = variables.counter(loop);
    return counter.withTwins(variable -> true).minus(counter);
  }

  private boolean mayMeet(
      Loop loop, boolean carried, Footprint from, Footprint to, List<Clause> order) {
    if (!evolution.isTracked(from.pointer()) || !evolution.isTracked(to.pointer())) {
      return true;
    }
    Extent first = extents.computeIfAbsent(from, this::extent);
    Extent second = extents.computeIfAbsent(to, this::extent);
    Value base = first.address.base();
    if (!base.equals(second.address.base())
        || (changes(evolution.flow().home(base), loop, carried)
            && !steadyBases.contains(new SteadyBase(loop.headerBlock(), base)))) {
      return true;
    }
    Predicate<Variable> changes = variable -> changes(variable.home, loop, carried);
    Polynomial gap = first.start.minus(second.start.withTwins(changes));
    if (first.address.mayWrap() || second.address.mayWrap()) {
      gap = gap.plus(laps.times(Variables.powerOfTwo(first.address.width())));
    }
    Between overlap =
        new Between(first.bytes.times(-1).plus(1), gap, second.bytes.withTwins(changes).plus(-1));
    Question question = new Question(loop, carried, first.domain, second.domain, overlap, order);
    Boolean answer = answers.get(question);
    if (answer == null) {
      if (asked.merge(loop, 1, Integer::sum) > MAX_QUESTIONS) {
        return true;
      }
      // Most pairs that never meet are refuted by their addresses alone, which is far cheaper.
      answer = !Solver.refutes(order, List.of(overlap));
      if (answer && unrefuted.getOrDefault(loop, 0) < MAX_UNREFUTED) {
        Set<Clause> clauses = new LinkedHashSet<>(order);
        clauses.addAll(facts(first, second, loop));
        for (Clause fact : facts(second, first, loop)) {
          clauses.add(fact.withTwins(changes));
        }
        answer = !Solver.refutes(List.copyOf(clauses), List.of(overlap));
        unrefuted.merge(loop, answer ? 1 : 0, Integer::sum);
      }
      answers.put(question, answer);
    }
    return answer;
  }

  /**
   * Whether what a block defines may differ between two accesses of a loop, or of one iteration.
   */
  private static boolean changes(@Nullable Site home, Loop loop, boolean carried) {
    return home != null && loop.contains(home) && (carried || !loop.equals(home.loop()));
  }

  /** What holds at an access, as far as it bears on either address. */
  private List<Clause> facts(Extent own, Extent other, Loop loop) {
    Set<Variable> seeds = new LinkedHashSet<>(variables.counter(loop).variables());
    seeds.addAll(own.start.variables());
    seeds.addAll(own.bytes.variables());
    for (Variable variable : other.start.variables()) {
      if (!loop.contains(variable.home)) {
        seeds.add(variable);
      }
    }
    List<Clause> facts = new ArrayList<>(own.domain.factsAbout(seeds));
    facts.add(Clause.less(Polynomial.ZERO, own.bytes));
    return facts;
  }

  private Extent extent(Footprint footprint) {
    Integers domain =
        domains.at(Objects.requireNonNull(evolution.flow().home(footprint.instruction())));
    Address address = Address.of(footprint.pointer(), domain);
    Polynomial bytes =
        footprint.bytes() == Footprint.LENGTH_ARGUMENT
            ? domain.read(((Call) footprint.instruction()).argument(2), Reading.UNSIGNED)
            : Polynomial.of(footprint.bytes());
    return new Extent(address, address.offset().plus(footprint.offset()), bytes, domain);
  }
}
