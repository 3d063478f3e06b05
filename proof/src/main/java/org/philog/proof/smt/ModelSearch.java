package org.philog.proof.smt;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds values of a formula's other variables such that it holds for all its universal ones.
 *
 * <p>This is counterexample-guided instantiation (Reynolds and others, CAV 2015). The formula is
 * asserted for a few instances of the universal variables. If those have no model, it has none. If
 * they have one, a second query looks for an instance that breaks it, and that joins the others.
 * Where it can be, an instance is made of terms rather than numbers, so that one covers many
 * models.
 */
public final class ModelSearch {
  /** Ends the origin of a variable that is most telling when it differs from its twin. */
  public static final String TWIN = "'";

  private static final int MOST_INSTANCES = 24;
  private static final int MOST_CANDIDATES = 12;

  private final Solver solver;
  private final Terms terms;
  private final Term formula;
  private final UnaryOperator<Term> axioms;
  private final List<Term> hints;
  private final List<Term> universal = new ArrayList<>();
  private final List<Term> existential = new ArrayList<>();
  private final Map<String, List<Term>> byOrigin = new HashMap<>();

  /**
   * Prepares a search.
   *
   * @param axioms gives what is known of the uninterpreted functions within a term
   * @param hints terms without universal variables, which are worth trying as instances
   */
  public ModelSearch(Solver solver, Term formula, UnaryOperator<Term> axioms, List<Term> hints) {
    this.solver = solver;
    this.terms = formula.terms;
    this.formula = formula;
    this.axioms = axioms;
    this.hints = hints;
    for (Term term : Terms.within(List.of(formula))) {
      Variable variable = term.variable();
      if (variable != null && variable.isUniversal()) {
        universal.add(term);
      } else if (variable != null) {
        existential.add(term);
        byOrigin.computeIfAbsent(origin(term), key -> new ArrayList<>()).add(term);
      }
    }
  }

  /** The values of {@code shown} in a model, at one instance; null if there is no model. */
  public @Nullable List<Term> find(List<Term> shown) {
    Map<Term, Term> first = corresponding();
    Term instances = terms.substitute(formula, first).and(terms.substitute(formula, extremes()));
    for (Term term : Terms.within(shown)) {
      Variable variable = term.variable();
      if (variable != null && variable.isUniversal()) {
        first.putIfAbsent(term, term.constant(0));
      }
    }
    List<Term> wanted = terms.substitute(shown, first);
    for (int count = 0; count < MOST_INSTANCES; count++) {
      Term query = instances.and(axioms.apply(instances));
      Map<Term, Term> model = solver.solve(query, List.of(), probes(query, wanted));
      if (model == null) {
        return null;
      }
      Map<Term, Term> instance = universal.isEmpty() ? null : breaking(model);
      if (instance == null) {
        return wanted.stream().map(model::get).toList();
      }
      instances = instances.and(terms.substitute(formula, instance));
    }
    Term all = formula.and(instances);
    Map<Term, Term> model =
        solver.solve(all.and(axioms.apply(all)), universal, probes(instances, wanted));
    // With quantifiers over floats, Z3 4.8 gives models that do not hold.
    if (model != null && breaking(model) != null) {
      throw new Undecided("z3 gave up");
    }
    return model == null ? null : wanted.stream().map(model::get).toList();
  }

  private List<Term> probes(Term query, List<Term> wanted) {
    Set<Term> probes = new LinkedHashSet<>(wanted);
    if (!universal.isEmpty()) {
      probes.addAll(existential);
      probes.addAll(hints);
      for (Term term : Terms.within(List.of(query))) {
        if (term.function() != null) {
          probes.add(term);
          probes.addAll(term.arguments);
        }
      }
    }
    return List.copyOf(probes);
  }

  /** Pairs the variables of each origin in their order. */
  private Map<Term, Term> corresponding() {
    Map<Term, Term> instance = new HashMap<>();
    Map<String, Integer> taken = new HashMap<>();
    for (Term variable : universal) {
      List<Term> peers = byOrigin.getOrDefault(origin(variable), List.of(variable.constant(0)));
      int place = taken.merge(origin(variable), 1, Integer::sum) - 1;
      instance.put(variable, peers.get(place % peers.size()));
    }
    return instance;
  }

  private Map<Term, Term> extremes() {
    Map<Term, Term> instance = new HashMap<>();
    for (Term variable : universal) {
      instance.put(variable, variable.constant(origin(variable).endsWith(TWIN) ? -1 : 0));
    }
    return instance;
  }

  /** An instance at which the model fails, or null. */
  private @Nullable Map<Term, Term> breaking(Map<Term, Term> model) {
    Map<Term, Term> fixed = new HashMap<>();
    existential.forEach(variable -> fixed.put(variable, valueOf(variable, model)));
    Term query = terms.substitute(formula, fixed).not();
    for (Term term : Terms.within(List.copyOf(model.keySet()))) {
      if (term.function() != null
          && model.containsKey(term)
          && model.keySet().containsAll(term.arguments)) {
        Term[] point = term.arguments.stream().map(model::get).toArray(Term[]::new);
        query = query.and(terms.apply(term.operator, term.width(), point).eq(valueOf(term, model)));
      }
    }
    // Only an answer that needs no axiom shows that the model holds; the axioms just guide.
    Term guided = query.and(axioms.apply(query));
    Term familiar = guided;
    for (Term variable : universal) {
      Term any = variable.eq(0).or(variable.eq(-1));
      for (Term candidate : candidates(variable)) {
        any = any.or(variable.eq(valueOf(candidate, model)));
      }
      familiar = familiar.and(any);
    }
    Map<Term, Term> found = solver.solve(familiar, List.of(), universal);
    found = found != null ? found : solver.solve(guided, List.of(), universal);
    if (found == null && !guided.equals(query)) {
      found = solver.solve(query, List.of(), universal);
    }
    if (found == null) {
      return null;
    }
    Map<Term, Term> instance = new HashMap<>();
    for (Term variable : universal) {
      Term value = valueOf(variable, found);
      instance.put(
          variable,
          candidates(variable).stream()
              .filter(candidate -> valueOf(candidate, model).equals(value))
              .findFirst()
              .orElse(value));
    }
    return instance;
  }

  private List<Term> candidates(Term variable) {
    String origin = origin(variable).replace(TWIN, "");
    return Stream.of(
            byOrigin.getOrDefault(origin, List.of()),
            byOrigin.getOrDefault(origin + TWIN, List.of()),
            hints,
            existential)
        .flatMap(List::stream)
        .filter(term -> term.width() == variable.width())
        .distinct()
        .limit(MOST_CANDIDATES)
        .toList();
  }

  private static Term valueOf(Term term, Map<Term, Term> model) {
    return Objects.requireNonNull(model.get(term));
  }

  private static String origin(Term variable) {
    return variable.width() + " " + Objects.requireNonNull(variable.variable()).origin();
  }
}
