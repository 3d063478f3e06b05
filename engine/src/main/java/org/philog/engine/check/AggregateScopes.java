package org.philog.engine.check;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.philog.engine.core.Location;
import org.philog.engine.syntax.Condition;
import org.philog.engine.syntax.Expr;
import org.philog.engine.syntax.Statement;

/**
 * Gives each aggregate and range an equality {@code result = ...} of its own, and decides what the
 * variables inside an aggregate mean.
 *
 * <ul>
 *   <li>One that occurs only in aggregates is local to each, and gets a name of its own.
 *   <li>One that the rest of the body binds is that variable, unless it is in the target and the
 *       aggregate binds it too: then it is local.
 *   <li>One that has its value only from this aggregate's result is local too.
 *   <li>One that only a minimum or maximum binds is a witness, and takes the values at which the
 *       extreme is reached: {@code m = min x : a(x, w)} also gets {@code a(y, w), y = m}.
 * </ul>
 */
public final class AggregateScopes {
  private int made;

  private AggregateScopes() {}

  public static Statement.Clause resolve(Statement.Clause clause) {
    AggregateScopes scopes = new AggregateScopes();
    Condition.Atom head = clause.head();
    Condition.Atom dominating = clause.dominating();
    List<Expr> exposed = new ArrayList<>(head.arguments());
    Set<String> known = Set.of();
    if (dominating != null) {
      exposed.addAll(dominating.arguments());
      known = Variables.bound(List.of(head, dominating), known);
    }
    List<Condition> body = scopes.resolve(clause.body(), exposed, Set.of(), known);
    int arity = head.arguments().size();
    return new Statement.Clause(
        head.with(exposed.subList(0, arity)),
        dominating == null ? null : dominating.with(exposed.subList(arity, exposed.size())),
        body);
  }

  /** Resolves a body. {@code exposed} is the head or target, which is rewritten in place. */
  private List<Condition> resolve(
      List<Condition> body, List<Expr> exposed, Set<String> outerNames, Set<String> outerBound) {
    List<Condition.Test> generators = new ArrayList<>();
    List<Condition> result = new ArrayList<>();
    for (Condition condition : body) {
      result.add(condition.with(hoist(condition.arguments(), generators)));
    }
    Collections.copy(exposed, hoist(exposed, generators));
    if (generators.isEmpty()) {
      return result;
    }
    List<Condition> all = new ArrayList<>(result);
    int firstGenerator = all.size();
    all.addAll(generators);
    Map<String, Location> shallow = new HashMap<>();
    Variables.collect(all, false, shallow);
    for (Expr expr : exposed) {
      Variables.collect(expr, false, shallow);
    }
    Set<String> visible = new HashSet<>(outerNames);
    visible.addAll(shallow.keySet());
    Set<String> bound = Variables.bound(all, outerBound);
    for (int at = 0; at < generators.size(); at++) {
      Condition.Test generator = generators.get(at);
      if (generator.right() instanceof Expr.Aggregate aggregate) {
        Map<String, Location> shadowed = new LinkedHashMap<>();
        Variables.collect(aggregate, true, shadowed);
        shadowed.keySet().retainAll(bound);
        if (!shadowed.isEmpty()) {
          List<Condition> others = new ArrayList<>(all);
          others.remove(firstGenerator + at);
          shadowed.keySet().removeAll(Variables.bound(others, outerBound));
        }
        resolve(
            generator.left(),
            Variables.rename(aggregate, renaming(List.copyOf(shadowed.keySet()))),
            visible,
            bound,
            result);
      } else {
        result.add(generator);
      }
    }
    return result;
  }

  private void resolve(
      Expr result,
      Expr.Aggregate aggregate,
      Set<String> visible,
      Set<String> bound,
      List<Condition> into) {
    Map<String, Location> inside = new LinkedHashMap<>();
    Variables.collect(aggregate.target(), true, inside);
    Set<String> given = new HashSet<>(bound);
    given.removeAll(inside.keySet());
    Variables.collect(aggregate.body(), true, inside);
    Set<String> boundInside = Variables.bound(aggregate.body(), given);

    List<String> locals = new ArrayList<>();
    List<String> witnesses = new ArrayList<>();
    for (String name : inside.keySet()) {
      boolean own = boundInside.contains(name) && !given.contains(name);
      if (!visible.contains(name) || (own && bound.contains(name))) {
        locals.add(name);
      } else if (own && isExtreme(aggregate)) {
        witnesses.add(name);
      }
    }
    liftNestedWitnesses(aggregate, visible, bound, locals, into);
    if (!witnesses.isEmpty()) {
      Expr.Aggregate copy = Variables.rename(aggregate, renaming(locals));
      List<Condition> reached = new ArrayList<>(copy.body());
      reached.add(Condition.Test.equality(copy.target(), result));
      into.addAll(resolve(reached, new ArrayList<>(), visible, bound));
      locals.addAll(witnesses);
    }
    Expr.Aggregate own = Variables.rename(aggregate, renaming(locals));
    List<Expr> target = new ArrayList<>(List.of(own.target()));
    List<Condition> body = resolve(own.body(), target, visible, bound);
    into.add(
        Condition.Test.equality(
            result,
            new Expr.Aggregate(
                own.fold(), aggregate.initial(), target.get(0), body, own.location())));
  }

  /**
   * A witness may reach out of an extreme that stands in another aggregate. It is local to that.
   */
  private void liftNestedWitnesses(
      Expr.Aggregate aggregate,
      Set<String> visible,
      Set<String> bound,
      List<String> locals,
      List<Condition> into) {
    List<Condition.Test> nested = new ArrayList<>();
    for (Condition condition : aggregate.body()) {
      hoist(condition.arguments(), nested);
    }
    Map<String, Location> own = new HashMap<>();
    Variables.collect(aggregate.body(), false, own);
    for (Condition.Test generator : nested) {
      if (generator.right() instanceof Expr.Aggregate inner && isExtreme(inner)) {
        Set<String> witnesses = Variables.bound(inner.body(), bound);
        witnesses.retainAll(visible);
        witnesses.removeAll(bound);
        witnesses.removeAll(own.keySet());
        if (!witnesses.isEmpty()) {
          resolve(generator.left(), inner, visible, bound, into);
          locals.addAll(witnesses);
        }
      }
    }
  }

  private static boolean isExtreme(Expr.Aggregate aggregate) {
    return aggregate.fold().equals("min") || aggregate.fold().equals("max");
  }

  private Map<String, String> renaming(List<String> names) {
    Map<String, String> renaming = new HashMap<>();
    for (String name : names) {
      renaming.put(name, fresh(Variables.written(name)));
    }
    return renaming;
  }

  private List<Expr> hoist(List<Expr> exprs, List<Condition.Test> generators) {
    List<Expr> rest = new ArrayList<>(exprs.size());
    for (Expr expr : exprs) {
      Expr plain =
          expr instanceof Expr.Compound compound
              ? compound.with(hoist(compound.arguments(), generators))
              : expr;
      if (plain instanceof Expr.Aggregate || isRange(plain)) {
        Expr result = new Expr.Variable(fresh(""), expr.location());
        generators.add(Condition.Test.equality(result, plain));
        plain = result;
      }
      rest.add(plain);
    }
    return rest;
  }

  public static boolean isRange(Expr expr) {
    return expr instanceof Expr.Compound compound
        && compound.form() == Expr.Form.FUNCTOR
        && compound.name().equals("range");
  }

  private String fresh(String written) {
    // The planner names its own variables with the mark and a bare number.
    return written + Variables.MARK + "a" + ++made;
  }
}
