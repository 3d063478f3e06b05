package org.philog.engine.explain;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Comparator;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Rule;
import org.philog.engine.core.Term;
import org.philog.engine.explain.Proof.Grounds;
import org.philog.engine.plan.Terms;

/**
 * Shows where each rule for a missing fact fails: at the first literal that no match of those
 * before it meets.
 */
final class FailureFinder {
  private static final int MOST_RULES = 60;

  private final Subject subject;
  private final Prover prover;
  private final Set<String> shown = new HashSet<>();
  private int rulesTried;

  FailureFinder(Subject subject, Prover prover) {
    this.subject = subject;
    this.prover = prover;
  }

  /** Whether a literal only gives a value another name, which is not worth a line. */
  static boolean isRenaming(Literal literal) {
    return literal instanceof Literal.Comparison comparison
        && comparison.comparator() == Comparator.EQUAL
        && (comparison.left() instanceof Term.Variable
            || comparison.right() instanceof Term.Variable)
        && !(comparison.left() instanceof Term.Operation
            || comparison.right() instanceof Term.Operation);
  }

  /** {@code depth} is how many levels of missing premises to follow. */
  private Proof missing(Pattern pattern, int depth) {
    String claim = subject.spelling.pattern(pattern);
    List<Rule> rules = new ArrayList<>();
    for (Rule rule : subject.rules(pattern.relation())) {
      if (subject.mayGive(rule, pattern)) {
        rules.add(rule);
      }
    }
    if (!rules.isEmpty() && (depth == 0 || rulesTried > MOST_RULES || !shown.add(claim))) {
      return Proof.leaf(claim, Grounds.MISSING_CUT);
    }
    List<Proof> failures = new ArrayList<>();
    for (Rule rule : rules) {
      failures.add(failure(rule, pattern, depth - 1));
    }
    return new Proof(
        claim,
        Grounds.MISSING,
        null,
        rules.isEmpty() ? subject.spelling.symbols(pattern) : List.of(),
        failures);
  }

  Proof failure(Rule rule, Pattern pattern, int depth) {
    rulesTried++;
    List<Literal> left = Subject.unification(rule, pattern.known());
    left.addAll(rule.body());
    List<Literal> met = new ArrayList<>();
    Set<String> bound = new HashSet<>();
    Match.collect(Pattern.inputs(pattern.values().length), bound);
    Match match = null;
    Match.Binding example = columnsOf(pattern);
    while (!left.isEmpty()) {
      List<Literal> next = takeNext(left, bound);
      List<Literal> longer = new ArrayList<>(met);
      longer.addAll(next);
      Match attempt =
          new Match(subject.database, pattern.values().length, longer, List.of(), rule.location());
      List<Match.Binding> found = attempt.find(pattern.values(), 1);
      if (found.isEmpty()) {
        List<Proof> steps = holding(met, match, example);
        for (Literal literal : next) {
          steps.add(
              next.size() == 1
                  ? failed(literal, rule, example, depth)
                  : falseCondition(literal, rule, example));
        }
        return new Proof("", Grounds.FAILING_RULE, rule.location(), List.of(), steps);
      }
      met = longer;
      match = attempt;
      example = found.get(0);
      bound.addAll(example.values().keySet());
    }
    return new Proof(
        "", Grounds.DISPLACED, rule.location(), List.of(), holding(met, match, example));
  }

  private static Match.Binding columnsOf(Pattern pattern) {
    Match.Binding binding = new Match.Binding(new HashMap<>());
    for (int column = 0; column < pattern.values().length; column++) {
      binding.values().put(Pattern.input(column).name(), pattern.values()[column]);
    }
    return binding;
  }

  private List<Proof> holding(List<Literal> met, @Nullable Match match, Match.Binding example) {
    List<Proof> steps = new ArrayList<>();
    for (int place = 0; match != null && place < met.size(); place++) {
      if (met.get(place) instanceof Literal.Atom atom && !subject.hides(atom.relation())) {
        steps.add(
            Proof.leaf(subject.spelling.pattern(match.fact(place, example)), Grounds.CONDITION));
      }
    }
    return steps;
  }

  private Proof falseCondition(Literal literal, Rule rule, Match.Binding example) {
    return Proof.leaf(subject.spelling.literal(literal, rule, example), Grounds.FALSE_CONDITION)
        .hiddenIf(subject.hides(literal, rule));
  }

  private Proof failed(Literal literal, Rule rule, Match.Binding example, int depth) {
    Pattern pattern = literal instanceof Literal.Atom atom ? pattern(atom, example) : null;
    if (pattern != null) {
      boolean hides = subject.hides(pattern.relation());
      return missing(pattern, hides ? depth + 1 : depth).hiddenIf(hides);
    }
    Proof condition = falseCondition(literal, rule, example);
    if (!(literal instanceof Literal.Negation negation)) {
      return condition;
    }
    List<Term> inputs = new ArrayList<>();
    List<Literal> lookup = new ArrayList<>(List.of(negation.atom()));
    long[] values = new long[example.values().size()];
    for (String name : example.values().keySet()) {
      if (!name.startsWith("#")) {
        values[inputs.size()] = example.of(new Term.Variable(name));
        inputs.add(Pattern.input(inputs.size()));
        lookup.add(
            new Literal.Comparison(
                Comparator.EQUAL, new Term.Variable(name), inputs.get(inputs.size() - 1)));
      }
    }
    Match witness = new Match(subject.database, values.length, lookup, List.of(), rule.location());
    List<Proof> blocking = new ArrayList<>();
    for (Match.Binding binding : witness.find(values, 1)) {
      blocking.add(prover.prove(witness.fact(0, binding), Math.max(1, depth)));
    }
    return new Proof(condition.claim(), Grounds.FALSE_CONDITION, null, List.of(), blocking)
        .hiddenIf(condition.isHidden());
  }

  /**
   * Null for an atom that says more than a pattern can: with an expression, or a free variable
   * twice.
   */
  private @Nullable Pattern pattern(Literal.Atom atom, Match.Binding example) {
    long[] values = new long[atom.terms().size()];
    BitSet known = new BitSet();
    Set<String> free = new HashSet<>();
    for (int column = 0; column < values.length; column++) {
      Term term = atom.terms().get(column);
      Long value =
          term instanceof Term.Variable variable
              ? example.values().get(variable.name())
              : subject.literalValue(term);
      if (value != null) {
        values[column] = value;
        known.set(column);
      } else if (!(term instanceof Term.Wildcard
          || (term instanceof Term.Variable variable && free.add(variable.name())))) {
        return null;
      }
    }
    return new Pattern(atom.relation(), values, known);
  }

  /**
   * Takes the first literal that can be tested now, but an atom that shares no bound variable only
   * as a last resort. If none can be tested alone, it takes them all.
   */
  private static List<Literal> takeNext(List<Literal> left, Set<String> bound) {
    int unlinked = -1;
    for (int at = 0; at < left.size(); at++) {
      Literal literal = left.get(at);
      if (isTestable(literal, bound)) {
        Set<String> variables = new HashSet<>();
        Match.collect(Match.termsOf(literal), variables);
        if (!(literal instanceof Literal.Atom)
            || variables.isEmpty()
            || variables.removeAll(bound)) {
          return List.of(left.remove(at));
        }
        unlinked = unlinked < 0 ? at : unlinked;
      }
    }
    if (unlinked >= 0) {
      return List.of(left.remove(unlinked));
    }
    List<Literal> all = List.copyOf(left);
    left.clear();
    return all;
  }

  private static boolean isTestable(Literal literal, Set<String> bound) {
    List<Term> terms = Match.termsOf(literal);
    if (literal instanceof Literal.Atom) {
      return isMatchable(new Term.Pack(terms), bound);
    }
    if (literal instanceof Literal.Comparison comparison
        && comparison.comparator().spelling().equals("=")) {
      return (isKnown(comparison.left(), bound) && isMatchable(comparison.right(), bound))
          || (isKnown(comparison.right(), bound) && isMatchable(comparison.left(), bound));
    }
    boolean hasResult = literal instanceof Literal.Range || literal instanceof Literal.Aggregate;
    Set<String> variables = new HashSet<>();
    Match.collect(terms.subList(hasResult ? 1 : 0, terms.size()), variables);
    return bound.containsAll(variables);
  }

  private static boolean isKnown(Term term, Set<String> bound) {
    if (term instanceof Term.Variable variable) {
      return bound.contains(variable.name());
    }
    for (Term part : Terms.parts(term)) {
      if (!isKnown(part, bound)) {
        return false;
      }
    }
    return !(term instanceof Term.Wildcard);
  }

  /** Whether a value decides the term: only records and variables in it may be unknown. */
  private static boolean isMatchable(Term term, Set<String> bound) {
    if (!(term instanceof Term.Pack pack)) {
      return term instanceof Term.Variable || term instanceof Term.Wildcard || isKnown(term, bound);
    }
    for (Term field : pack.fields()) {
      if (!isMatchable(field, bound)) {
        return false;
      }
    }
    return true;
  }
}
