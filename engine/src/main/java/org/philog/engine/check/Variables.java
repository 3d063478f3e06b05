package org.philog.engine.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.philog.engine.core.Location;
import org.philog.engine.syntax.Condition;
import org.philog.engine.syntax.Expr;

/** Finds and renames the variables of clauses as they were written. */
public final class Variables {
  /** No name that a user writes holds this. It parts a written name from a number. */
  public static final char MARK = '#';

  private Variables() {}

  /** The name that the user wrote, which is empty for a variable that the compiler made. */
  public static String written(String name) {
    int mark = name.indexOf(MARK);
    return mark < 0 ? name : name.substring(0, mark);
  }

  /** Adds each variable with its first place, with or without those inside aggregates. */
  public static void collect(List<Condition> body, boolean deep, Map<String, Location> into) {
    for (Condition condition : body) {
      for (Expr argument : condition.arguments()) {
        collect(argument, deep, into);
      }
    }
  }

  static void collect(Expr expr, boolean deep, Map<String, Location> into) {
    if (expr instanceof Expr.Variable variable) {
      into.putIfAbsent(variable.name(), variable.location());
    } else if (expr instanceof Expr.Compound compound) {
      for (Expr argument : compound.arguments()) {
        collect(argument, deep, into);
      }
    } else if (expr instanceof Expr.Aggregate aggregate) {
      if (aggregate.initial() != null) {
        collect(aggregate.initial(), deep, into);
      }
      if (deep) {
        collect(aggregate.target(), true, into);
        collect(aggregate.body(), true, into);
      }
    }
  }

  static Expr.Aggregate rename(Expr.Aggregate aggregate, Map<String, String> names) {
    List<Condition> body = new ArrayList<>();
    for (Condition condition : aggregate.body()) {
      body.add(condition.with(rename(condition.arguments(), names)));
    }
    Expr initial = aggregate.initial();
    return new Expr.Aggregate(
        aggregate.fold(),
        initial == null ? null : rename(initial, names),
        rename(aggregate.target(), names),
        body,
        aggregate.location());
  }

  private static List<Expr> rename(List<Expr> exprs, Map<String, String> names) {
    List<Expr> renamed = new ArrayList<>();
    for (Expr expr : exprs) {
      renamed.add(rename(expr, names));
    }
    return renamed;
  }

  private static Expr rename(Expr expr, Map<String, String> names) {
    if (expr instanceof Expr.Variable variable) {
      return new Expr.Variable(
          names.getOrDefault(variable.name(), variable.name()), variable.location());
    } else if (expr instanceof Expr.Compound compound) {
      return compound.with(rename(compound.arguments(), names));
    }
    return expr instanceof Expr.Aggregate aggregate ? rename(aggregate, names) : expr;
  }

  /** The variables that a body gives values to, if {@code known} and its aggregates have some. */
  static Set<String> bound(List<Condition> body, Set<String> known) {
    Set<String> bound = new HashSet<>(known);
    int before;
    do {
      before = bound.size();
      for (Condition condition : body) {
        if (condition instanceof Condition.Atom atom && !atom.negated()) {
          bind(atom.arguments(), bound);
        } else if (condition instanceof Condition.Test test
            && test.isEquality()
            && (hasValue(test.left(), bound) || hasValue(test.right(), bound))) {
          bind(test.arguments(), bound);
        }
      }
    } while (bound.size() > before);
    return bound;
  }

  private static void bind(List<Expr> patterns, Set<String> bound) {
    for (Expr pattern : patterns) {
      if (pattern instanceof Expr.Variable variable) {
        bound.add(variable.name());
      } else if (pattern instanceof Expr.Compound compound
          && (compound.isPattern() || compound.form() == Expr.Form.CAST)) {
        bind(compound.arguments(), bound);
      }
    }
  }

  private static boolean hasValue(Expr expr, Set<String> bound) {
    Map<String, Location> used = new HashMap<>();
    collect(expr, false, used);
    return bound.containsAll(used.keySet());
  }
}
