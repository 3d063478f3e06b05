package org.philog.analysis.dependence;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.flow.Site;

/** An immutable polynomial over the integers. Nothing in it wraps. */
final class Polynomial {
  static final Polynomial ZERO = new Polynomial(Map.of());

  private static final Comparator<Variable> BY_ID = Comparator.comparingInt(v -> v.id);

  /** The coefficient, never zero, of each product of variables. Factors are sorted by id. */
  final Map<List<Variable>, BigInteger> terms;

  private @Nullable Set<Variable> variables;
  private int hash;

  private Polynomial(Map<List<Variable>, BigInteger> terms) {
    this.terms = terms;
  }

  static Polynomial of(long constant) {
    return of(BigInteger.valueOf(constant));
  }

  static Polynomial of(BigInteger constant) {
    return constant.signum() == 0 ? ZERO : new Polynomial(Map.of(List.of(), constant));
  }

  static Polynomial of(Variable variable) {
    return new Polynomial(Map.of(List.of(variable), BigInteger.ONE));
  }

  Polynomial plus(long constant) {
    return plus(of(constant));
  }

  Polynomial plus(Polynomial other) {
    Map<List<Variable>, BigInteger> sum = new LinkedHashMap<>(terms);
    other.terms.forEach((factors, coefficient) -> add(sum, factors, coefficient));
    return new Polynomial(sum);
  }

  Polynomial minus(Polynomial other) {
    Map<List<Variable>, BigInteger> sum = new LinkedHashMap<>(terms);
    other.terms.forEach((factors, coefficient) -> add(sum, factors, coefficient.negate()));
    return new Polynomial(sum);
  }

  Polynomial times(long factor) {
    return times(of(factor));
  }

  Polynomial times(Polynomial other) {
    Map<List<Variable>, BigInteger> product = new LinkedHashMap<>();
    for (var left : terms.entrySet()) {
      for (var right : other.terms.entrySet()) {
        List<Variable> factors = new ArrayList<>(left.getKey());
        factors.addAll(right.getKey());
        factors.sort(BY_ID);
        add(product, factors, left.getValue().multiply(right.getValue()));
      }
    }
    return new Polynomial(product);
  }

  private static void add(
      Map<List<Variable>, BigInteger> terms, List<Variable> factors, BigInteger coefficient) {
    if (terms.merge(factors, coefficient, BigInteger::add).signum() == 0) {
      terms.remove(factors);
    }
  }

  /** The greatest common divisor of the coefficients of the terms that have this factor. */
  BigInteger content(Variable factor) {
    BigInteger divisor = BigInteger.ZERO;
    for (var term : terms.entrySet()) {
      if (term.getKey().contains(factor)) {
        divisor = divisor.gcd(term.getValue());
      }
    }
    return divisor;
  }

  /** The terms that have this factor, divided by it and by their {@link #content}. */
  Polynomial quotient(Variable factor) {
    BigInteger content = content(factor);
    Map<List<Variable>, BigInteger> quotient = new LinkedHashMap<>();
    for (var term : terms.entrySet()) {
      List<Variable> factors = new ArrayList<>(term.getKey());
      if (factors.remove(factor)) {
        quotient.put(factors, term.getValue().divide(content));
      }
    }
    return new Polynomial(quotient);
  }

  /** With its twin in the place of each variable that changes. */
  Polynomial withTwins(Predicate<Variable> changes) {
    Map<List<Variable>, BigInteger> renamed = new LinkedHashMap<>();
    for (var term : terms.entrySet()) {
      List<Variable> factors = new ArrayList<>(term.getKey());
      factors.replaceAll(variable -> changes.test(variable) ? variable.twin() : variable);
      renamed.put(factors, term.getValue());
    }
    return new Polynomial(renamed);
  }

  Set<Variable> variables() {
    if (variables == null) {
      variables = new LinkedHashSet<>();
      for (List<Variable> factors : terms.keySet()) {
        variables.addAll(factors);
      }
    }
    return variables;
  }

  /** The value, if there is no variable. */
  @Nullable BigInteger constant() {
    return variables().isEmpty() ? terms.getOrDefault(List.of(), BigInteger.ZERO) : null;
  }

  int degree() {
    int degree = 0;
    for (List<Variable> factors : terms.keySet()) {
      degree = Math.max(degree, factors.size());
    }
    return degree;
  }

  /** The last block that gives one of the variables a value. */
  @Nullable Site home() {
    Site home = null;
    for (Variable variable : variables()) {
      home = Site.later(home, variable.home);
    }
    return home;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other || (other instanceof Polynomial that && terms.equals(that.terms));
  }

  @Override
  public int hashCode() {
    if (hash == 0) {
      hash = terms.hashCode();
    }
    return hash;
  }
}
