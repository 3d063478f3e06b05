package org.philog.engine.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.engine.check.DeclaredRelation;
import org.philog.engine.check.Namespace;
import org.philog.engine.check.Scoped;
import org.philog.engine.check.Variables;
import org.philog.engine.core.Comparator;
import org.philog.engine.core.ExternalFunction;
import org.philog.engine.core.Fold;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Location;
import org.philog.engine.core.Term;
import org.philog.engine.schema.Type;
import org.philog.engine.syntax.Condition;
import org.philog.engine.syntax.Expr;
import org.philog.engine.syntax.Statement;

/** The lattices that a program declares, and what they mean in the body of a rule. */
final class Lattices {
  /** What a body needs of a lattice. */
  private record Lattice(String meetName, ExternalFunction meet, Term bottom) {}

  private final Namespace namespace;
  private final IdentityHashMap<Type, Lattice> byType = new IdentityHashMap<>();
  private final IdentityHashMap<Type, ExternalFunction> joins = new IdentityHashMap<>();
  private int made;

  Lattices(Namespace namespace) {
    this.namespace = namespace;
  }

  void define(Lowerer lowerer) {
    for (Scoped<Statement.Lattice> scoped : namespace.lattices()) {
      Statement.Lattice lattice = scoped.statement();
      Location location = lattice.location();
      Type type =
          namespace.types().named(new Statement.Name(lattice.type(), location), scoped.scope());
      String join = functor(lattice, "Lub");
      if (join != null) {
        joins.put(type, lowerer.functor(join, location));
      }
      Expr bottom = lattice.operators().get("Bottom");
      if (bottom == null || !lattice.operators().containsKey("Glb")) {
        namespace
            .diagnostics()
            .warning(
                location,
                "without Glb and Bottom, a body matches this lattice's values by equality");
        continue;
      }
      String meet = functor(lattice, "Glb");
      if (meet != null) {
        Expr typed = new Expr.Compound(Expr.Form.CAST, lattice.type(), List.of(bottom), location);
        Condition.Atom head = new Condition.Atom("", List.of(typed), false, location);
        List<Condition> body = List.of(Condition.Test.equality(typed, bottom));
        ClauseLowering lowering =
            ClauseLowering.of(
                new Statement.Clause(head, null, body), scoped.scope(), true, lowerer);
        if (lowering != null && Grounding.check(lowering.draft(""), namespace.diagnostics())) {
          byType.put(
              type, new Lattice(meet, lowerer.functor(meet, location), lowering.headTerm(0)));
        }
      }
    }
  }

  private @Nullable String functor(Statement.Lattice lattice, String operator) {
    if (lattice.operators().get(operator) instanceof Expr.Compound call
        && call.form() == Expr.Form.USER_FUNCTOR) {
      Scoped<Statement.FunctorDecl> declared = namespace.functors().get(call.name());
      if (declared != null && declared.statement().parameters().size() == 2) {
        return call.name();
      }
    }
    namespace
        .diagnostics()
        .error(
            lattice.location(),
            operator
                + " must be a declared functor of two values, as in "
                + operator
                + " -> @f(_, _)");
    return null;
  }

  @Nullable ExternalFunction join(Type type) {
    return joins.get(type);
  }

  /**
   * A variable that stands in several lattice columns is their greatest lower bound, and a constant
   * matches a value that it meets. Neither may be the bottom.
   */
  List<Literal> meet(List<Literal> body) {
    List<Literal> result = new ArrayList<>();
    Map<String, Term> bounds = new LinkedHashMap<>();
    Map<String, Lattice> shared = new HashMap<>();
    for (Literal literal : body) {
      if (literal instanceof Literal.Negation negation) {
        negate(negation, result);
        continue;
      }
      if (!(literal instanceof Literal.Atom atom)) {
        result.add(literal);
        continue;
      }
      DeclaredRelation relation = namespace.relation(atom.relation());
      List<Term> terms = new ArrayList<>(atom.terms());
      for (int at = 0; at < terms.size(); at++) {
        Lattice lattice = byType.get(relation.declaration().columns().get(at).type());
        if (lattice == null || !relation.syntax().columns().get(at).lattice()) {
          continue;
        }
        Term value = new Term.Variable(Variables.MARK + "l" + ++made);
        Term written = terms.get(at);
        if (written instanceof Term.Variable variable) {
          Term earlier = bounds.get(variable.name());
          bounds.put(variable.name(), earlier == null ? value : meet(lattice, earlier, value));
          if (earlier != null) {
            shared.put(variable.name(), lattice);
          }
          terms.set(at, value);
        } else if (Grounding.haveValues(List.of(written), Set.of())) {
          result.add(
              new Literal.Comparison(
                  Comparator.NOT_EQUAL, meet(lattice, written, value), lattice.bottom));
          terms.set(at, value);
        }
      }
      result.add(new Literal.Atom(atom.relation(), terms));
    }
    for (Map.Entry<String, Term> bound : bounds.entrySet()) {
      Term variable = new Term.Variable(bound.getKey());
      result.add(new Literal.Comparison(Comparator.EQUAL, variable, bound.getValue()));
      Lattice lattice = shared.get(bound.getKey());
      if (lattice != null) {
        result.add(new Literal.Comparison(Comparator.NOT_EQUAL, variable, lattice.bottom));
      }
    }
    return result;
  }

  /** A negated atom holds where the atom has no match, and a constant matches by the lattice. */
  private void negate(Literal.Negation negation, List<Literal> into) {
    List<Literal> match = meet(List.of(negation.atom()));
    Set<String> outer = Terms.variables(List.of(negation));
    if (match.size() == 1) {
      into.add(negation);
      return;
    }
    Term.Variable matches = new Term.Variable(Terms.ABSENCE + "l" + ++made);
    into.add(
        new Literal.Aggregate(
            matches, Fold.Builtin.COUNT, new Term.Constant(1), match, List.copyOf(outer)));
    into.add(new Literal.Comparison(Comparator.EQUAL, matches, new Term.Constant(0)));
  }

  private static Term meet(Lattice lattice, Term first, Term second) {
    return new Term.Call(lattice.meetName, lattice.meet, List.of(first, second));
  }
}
