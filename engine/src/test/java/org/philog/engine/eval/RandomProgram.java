package org.philog.engine.eval;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.philog.engine.core.Comparator;
import org.philog.engine.core.Fold;
import org.philog.engine.core.Kind;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Location;
import org.philog.engine.core.Operator;
import org.philog.engine.core.Program;
import org.philog.engine.core.Relation;
import org.philog.engine.core.Rule;
import org.philog.engine.core.Subsumption;
import org.philog.engine.core.Term;

/** A random program that ends, and whose bodies are grounded in their written order. */
final class RandomProgram {
  private static final Location HERE = new Location("random.dl", 1, 1);

  final List<List<Relation>> strata = new ArrayList<>();
  private final List<Relation> relations = new ArrayList<>();
  private final List<Rule> rules = new ArrayList<>();
  private final List<Subsumption> subsumptions = new ArrayList<>();
  private final Random random;
  private final long[] domain;
  private int variables;

  RandomProgram(long seed) {
    random = new Random(seed);
    domain = new long[4 + random.nextInt(36)];
    long spacing = pick(List.of(1L, 1L, 37L, 4096L, 1L << 40));
    long first = pick(List.of(0L, -9L, 1000L));
    for (int at = 0; at < domain.length; at++) {
      domain[at] = first + at * spacing;
    }
    addInputs();
    addStratum();
    addStratum();
    if (random.nextInt(3) == 0) {
      addSubsumed();
    }
  }

  Program program() {
    return new Program(relations, rules, subsumptions);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private Term constant() {
    return new Term.Constant(domain[random.nextInt(domain.length)]);
  }

  private Term.Variable fresh() {
    return new Term.Variable("v" + variables++);
  }

  private Relation declare(int arity, boolean equivalence) {
    List<Kind> columns = new ArrayList<>();
    for (int column = 0; column < arity; column++) {
      columns.add(!equivalence && random.nextInt(12) == 0 ? Kind.RECORD : Kind.NUMBER);
    }
    Relation relation =
        new Relation(
            "r" + relations.size(),
            columns,
            equivalence,
            List.of(),
            List.of(),
            Relation.NO_LIMIT,
            HERE);
    relations.add(relation);
    return relation;
  }

  private void addInputs() {
    List<Relation> inputs = new ArrayList<>();
    for (int arity : new int[] {1, 2, 2, 3}) {
      Relation relation = declare(arity, false);
      inputs.add(relation);
      for (int rows = 1 + random.nextInt(domain.length * (arity == 1 ? 1 : 12)); rows > 0; rows--) {
        rules.add(new Rule(head(relation, List.of()), List.of(), HERE));
      }
    }
    strata.add(inputs);
  }

  private void addStratum() {
    List<Relation> lower = List.copyOf(relations);
    List<Relation> stratum = new ArrayList<>();
    for (int count = 1 + random.nextInt(2); count > 0; count--) {
      int arity = pick(List.of(0, 1, 2, 2, 2, 2, 2, 3));
      stratum.add(declare(arity, arity == 2 && random.nextInt(8) == 0));
    }
    for (Relation relation : stratum) {
      addRule(relation, lower, List.of());
      for (int count = random.nextInt(3); count > 0; count--) {
        addRule(relation, lower, stratum);
      }
    }
    strata.add(stratum);
  }

  /** Keeps the best last column for each key, or the rows that no other beats in two columns. */
  private void addSubsumed() {
    List<Relation> lower = List.copyOf(relations);
    Relation relation =
        Relation.plain("best", List.of(Kind.NUMBER, Kind.NUMBER, Kind.NUMBER), HERE);
    relations.add(relation);
    addRule(relation, lower, List.of());
    List<Term> loser = List.of(fresh(), fresh(), fresh());
    if (random.nextBoolean()) {
      Term best = fresh();
      Literal.Atom better = new Literal.Atom("best", List.of(loser.get(0), loser.get(1), best));
      Literal order =
          random.nextBoolean() ? comparison(best, loser.get(2)) : comparison(loser.get(2), best);
      if (((Literal.Comparison) order).comparator() != Comparator.NOT_EQUAL) {
        subsumptions.add(
            new Subsumption(new Literal.Atom("best", loser), better, List.of(order), HERE));
      }
      strata.add(List.of(relation));
      return;
    }
    List<Term> winner = List.of(loser.get(0), fresh(), fresh());
    subsumptions.add(
        new Subsumption(
            new Literal.Atom("best", loser),
            new Literal.Atom("best", winner),
            List.of(
                new Literal.Comparison(Comparator.LESS_OR_EQUAL, winner.get(1), loser.get(1)),
                new Literal.Comparison(Comparator.LESS_OR_EQUAL, winner.get(2), loser.get(2))),
            HERE));
    strata.add(List.of(relation));
  }

  private void addRule(Relation relation, List<Relation> lower, List<Relation> growing) {
    List<Term> bound = new ArrayList<>();
    List<Literal> body = new ArrayList<>();
    for (int atoms = 1 + random.nextInt(3); atoms > 0; atoms--) {
      body.add(
          atom(pick(growing.isEmpty() || random.nextBoolean() ? lower : growing), bound, true));
    }
    for (int extras = pick(List.of(0, 0, 0, 1, 1, 2)); extras > 0 && !bound.isEmpty(); extras--) {
      addCondition(body, bound, lower);
    }
    rules.add(new Rule(head(relation, bound), body, HERE));
  }

  private Literal.Atom head(Relation relation, List<Term> bound) {
    List<Term> unused = new ArrayList<>(bound);
    List<Term> terms = new ArrayList<>();
    for (Kind kind : relation.columns()) {
      terms.add(
          kind == Kind.RECORD
              ? new Term.Pack(List.of(known(unused), known(unused)))
              : known(unused));
    }
    return new Literal.Atom(relation.name(), terms);
  }

  private Term known(List<Term> unused) {
    if (unused.isEmpty() || random.nextInt(20) == 0) {
      return constant();
    }
    return random.nextInt(10) == 0 ? pick(unused) : unused.remove(random.nextInt(unused.size()));
  }

  private Literal.Atom atom(Relation relation, List<Term> bound, boolean binds) {
    List<Term> before = new ArrayList<>(bound);
    List<Term> terms = new ArrayList<>();
    for (Kind kind : relation.columns()) {
      terms.add(
          kind == Kind.RECORD
              ? new Term.Pack(
                  List.of(argument(before, bound, binds), argument(before, bound, binds)))
              : argument(before, bound, binds));
    }
    return new Literal.Atom(relation.name(), terms);
  }

  private Term argument(List<Term> unused, List<Term> bound, boolean binds) {
    int roll = random.nextInt(100);
    if (roll < 3) {
      return constant();
    } else if (roll < 11) {
      return Term.ANY;
    } else if (roll < 15 && !bound.isEmpty()) {
      return roll < 13 ? pick(bound) : bounded(pick(bound));
    } else if (!unused.isEmpty() && (roll < 62 || !binds)) {
      return unused.remove(random.nextInt(unused.size()));
    } else if (!binds) {
      return Term.ANY;
    }
    bound.add(fresh());
    return bound.get(bound.size() - 1);
  }

  /** An expression with few values, so that recursion through it ends. */
  private Term bounded(Term term) {
    return new Term.Operation(
        Operator.REMAINDER,
        List.of(new Term.Operation(Operator.ADD, List.of(term, constant())), new Term.Constant(7)));
  }

  private void addCondition(List<Literal> body, List<Term> bound, List<Relation> lower) {
    // A range or aggregate may also have to equal a value that is already bound.
    Term.Variable result = random.nextInt(6) == 0 ? (Term.Variable) pick(bound) : fresh();
    switch (random.nextInt(8)) {
      case 0, 1 -> body.add(new Literal.Negation(atom(pick(lower), bound, false)));
      case 2, 3 -> body.add(comparison(pick(bound), pick(bound)));
      case 4 -> {
        body.add(
            new Literal.Comparison(
                Comparator.EQUAL,
                result,
                random.nextBoolean() ? bounded(pick(bound)) : pick(bound)));
        bound.add(result);
      }
      case 5 -> {
        body.add(
            new Literal.Range(
                result, Kind.NUMBER, new Term.Constant(1), bounded(pick(bound)), null));
        bound.add(result);
      }
      default -> addAggregate(result, body, bound, lower);
    }
  }

  private Literal comparison(Term left, Term right) {
    return new Literal.Comparison(
        pick(
            List.of(
                Comparator.NOT_EQUAL,
                Comparator.LESS,
                Comparator.LESS_OR_EQUAL,
                Comparator.UNSIGNED_LESS)),
        left,
        right);
  }

  private void addAggregate(
      Term.Variable result, List<Literal> body, List<Term> bound, List<Relation> lower) {
    Term.Variable outer = (Term.Variable) pick(bound);
    List<Term> inner = new ArrayList<>(List.of(outer));
    List<Literal> matched = new ArrayList<>();
    for (int atoms = 1 + random.nextInt(4) / 3; atoms > 0; atoms--) {
      matched.add(atom(pick(lower), inner, true));
    }
    Term target = inner.get(inner.size() - 1);
    if (random.nextBoolean()) {
      matched.add(random.nextBoolean() ? comparison(target, outer) : comparison(outer, target));
    }
    Fold fold =
        pick(List.of(Fold.Builtin.COUNT, Fold.Builtin.SUM, Fold.Builtin.MIN, Fold.Builtin.MAX));
    body.add(new Literal.Aggregate(result, fold, target, matched, List.of(outer.name())));
    if (fold == Fold.Builtin.COUNT && random.nextInt(3) == 0) {
      body.add(new Literal.Comparison(Comparator.EQUAL, result, new Term.Constant(0)));
    } else {
      Term.Variable kept = fresh();
      body.add(
          new Literal.Comparison(
              Comparator.EQUAL, kept, fold == Fold.Builtin.SUM ? bounded(result) : result));
      bound.add(kept);
    }
  }
}
