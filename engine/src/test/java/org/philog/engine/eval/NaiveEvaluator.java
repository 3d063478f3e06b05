package org.philog.engine.eval;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.philog.engine.core.Fold;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Program;
import org.philog.engine.core.Relation;
import org.philog.engine.core.Rule;
import org.philog.engine.core.Subsumption;
import org.philog.engine.core.Term;

/**
 * The meaning of a program, computed the slow way: literals in their written order, every rule
 * again until nothing changes. A value is a {@code Long}, or a list of values for a record.
 */
final class NaiveEvaluator {
  /** The program needs more steps than a quick test has. */
  static final class TooSlow extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final Map<String, Set<List<Object>>> rows = new HashMap<>();
  private final Map<List<Object>, Map<Object, List<List<Object>>>> indexes = new HashMap<>();
  private long stepsLeft = 150_000;

  /** Strata are lists of relations, lowest first. */
  static Map<String, Set<List<Object>>> evaluate(Program program, List<List<Relation>> strata) {
    NaiveEvaluator evaluator = new NaiveEvaluator();
    program.relations().forEach(relation -> evaluator.rows.put(relation.name(), new HashSet<>()));
    for (List<Relation> stratum : strata) {
      for (boolean changed = true; changed; ) {
        changed = false;
        for (Relation relation : stratum) {
          changed |= evaluator.extend(relation, program);
        }
      }
      stratum.forEach(relation -> evaluator.subsume(relation, program));
    }
    return evaluator.rows;
  }

  private boolean extend(Relation relation, Program program) {
    Set<List<Object>> found = new HashSet<>();
    for (Rule rule : program.rules()) {
      if (rule.head().relation().equals(relation.name())) {
        match(rule.body(), 0, Map.of(), binding -> found.add(values(rule.head().terms(), binding)));
      }
    }
    if (relation.equivalence()) {
      for (List<Object> pair : rows.get(relation.name())) {
        found.add(List.of(pair.get(1), pair.get(0)));
        for (List<Object> next : withValue(relation.name(), 0, pair.get(1))) {
          spend();
          found.add(List.of(pair.get(0), next.get(1)));
        }
      }
    }
    indexes.clear();
    return rows.get(relation.name()).addAll(found);
  }

  private void subsume(Relation relation, Program program) {
    Set<List<Object>> dominated = new HashSet<>();
    for (Subsumption each : program.subsumptions()) {
      if (each.dominated().relation().equals(relation.name())) {
        List<Literal> body = new ArrayList<>(List.of(each.dominated(), each.dominating()));
        body.addAll(each.body());
        match(
            body,
            0,
            Map.of(),
            binding -> {
              List<Object> lower = values(each.dominated().terms(), binding);
              if (!lower.equals(values(each.dominating().terms(), binding))) {
                dominated.add(lower);
              }
            });
      }
    }
    rows.get(relation.name()).removeAll(dominated);
    indexes.clear();
  }

  private void spend() {
    if (--stepsLeft < 0) {
      throw new TooSlow();
    }
  }

  private void match(
      List<Literal> body, int at, Map<String, Object> binding, Consumer<Map<String, Object>> end) {
    spend();
    if (at == body.size()) {
      end.accept(binding);
      return;
    }
    Consumer<Map<String, Object>> rest = next -> match(body, at + 1, next, end);
    Literal literal = body.get(at);
    if (literal instanceof Literal.Atom atom) {
      for (List<Object> row : candidates(atom, binding)) {
        unify(new Term.Pack(atom.terms()), row, binding, rest);
      }
    } else if (literal instanceof Literal.Negation negation) {
      if (matches(List.of(negation.atom()), binding).isEmpty()) {
        rest.accept(binding);
      }
    } else if (literal instanceof Literal.Comparison comparison) {
      compare(comparison, binding, rest);
    } else if (literal instanceof Literal.Range range) {
      long from = number(range.from(), binding);
      long to = number(range.to(), binding);
      for (long value = from; value != to; value += from < to ? 1 : -1) {
        unify(range.result(), value, binding, rest);
      }
    } else {
      fold((Literal.Aggregate) literal, binding, rest);
    }
  }

  private Iterable<List<Object>> candidates(Literal.Atom atom, Map<String, Object> binding) {
    for (int column = 0; column < atom.terms().size(); column++) {
      if (atom.terms().get(column) instanceof Term.Variable variable
          && binding.containsKey(variable.name())) {
        return withValue(atom.relation(), column, binding.get(variable.name()));
      }
    }
    return rows.get(atom.relation());
  }

  private List<List<Object>> withValue(String relation, int column, Object value) {
    return indexes
        .computeIfAbsent(
            List.of(relation, column),
            key -> {
              Map<Object, List<List<Object>>> index = new HashMap<>();
              rows.get(relation)
                  .forEach(
                      row ->
                          index
                              .computeIfAbsent(row.get(column), absent -> new ArrayList<>())
                              .add(row));
              return index;
            })
        .getOrDefault(value, List.of());
  }

  private List<Map<String, Object>> matches(List<Literal> body, Map<String, Object> binding) {
    List<Map<String, Object>> found = new ArrayList<>();
    match(body, 0, binding, found::add);
    return found;
  }

  private void compare(
      Literal.Comparison comparison,
      Map<String, Object> binding,
      Consumer<Map<String, Object>> rest) {
    Term left = comparison.left();
    Term right = comparison.right();
    boolean holds =
        switch (comparison.comparator()) {
          case EQUAL -> {
            unify(left, value(right, binding), binding, rest);
            yield false;
          }
          case NOT_EQUAL -> !value(left, binding).equals(value(right, binding));
          case LESS -> number(left, binding) < number(right, binding);
          case LESS_OR_EQUAL -> number(left, binding) <= number(right, binding);
          case UNSIGNED_LESS ->
              Long.compareUnsigned(number(left, binding), number(right, binding)) < 0;
          default -> throw new IllegalArgumentException(comparison.toString());
        };
    if (holds) {
      rest.accept(binding);
    }
  }

  private void fold(
      Literal.Aggregate aggregate,
      Map<String, Object> binding,
      Consumer<Map<String, Object>> rest) {
    List<Map<String, Object>> found = matches(aggregate.body(), binding);
    var targets =
        found.stream().mapToLong(each -> number(aggregate.target(), each)).summaryStatistics();
    Fold fold = aggregate.fold();
    if (fold == Fold.Builtin.COUNT || fold == Fold.Builtin.SUM) {
      unify(
          aggregate.result(),
          fold == Fold.Builtin.SUM ? targets.getSum() : targets.getCount(),
          binding,
          rest);
    } else if (!found.isEmpty()) {
      unify(
          aggregate.result(),
          fold == Fold.Builtin.MIN ? targets.getMin() : targets.getMax(),
          binding,
          rest);
    }
  }

  private void unify(
      Term term, Object value, Map<String, Object> binding, Consumer<Map<String, Object>> rest) {
    spend();
    Map<String, Object> extended = new HashMap<>(binding);
    if (bind(term, value, extended)) {
      rest.accept(extended);
    }
  }

  private static boolean bind(Term term, Object value, Map<String, Object> binding) {
    if (term instanceof Term.Variable variable) {
      return binding.computeIfAbsent(variable.name(), name -> value).equals(value);
    }
    if (term instanceof Term.Pack pack) {
      for (int at = 0; at < pack.fields().size(); at++) {
        if (!bind(pack.fields().get(at), ((List<?>) value).get(at), binding)) {
          return false;
        }
      }
      return true;
    }
    return term instanceof Term.Wildcard || value(term, binding).equals(value);
  }

  private static List<Object> values(List<Term> terms, Map<String, Object> binding) {
    return terms.stream().map(term -> value(term, binding)).toList();
  }

  private static long number(Term term, Map<String, Object> binding) {
    return (Long) value(term, binding);
  }

  private static Object value(Term term, Map<String, Object> binding) {
    if (term instanceof Term.Variable variable) {
      return binding.get(variable.name());
    } else if (term instanceof Term.Constant constant) {
      return constant.bits();
    } else if (term instanceof Term.Pack pack) {
      return values(pack.fields(), binding);
    }
    Term.Operation operation = (Term.Operation) term;
    long left = number(operation.operands().get(0), binding);
    long right = number(operation.operands().get(1), binding);
    return switch (operation.operator()) {
      case ADD -> left + right;
      case REMAINDER -> left % right;
      case MIN -> Math.min(left, right);
      default -> throw new IllegalArgumentException(operation.toString());
    };
  }
}
