package org.philog.engine.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.engine.check.Variables;
import org.philog.engine.core.Comparator;
import org.philog.engine.core.Fold;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Operator;
import org.philog.engine.core.Term;
import org.philog.engine.schema.Declaration;

/**
 * Replaces the uses of views and inline relations in one rule by their rules.
 *
 * <ul>
 *   <li>An atom gives one copy of the rule for each rule of the view.
 *   <li>{@code !view(x)} becomes {@code 0 = count : { body }} for each rule of the view.
 *   <li>In an aggregate, where a row must count once, the view becomes a helper relation over the
 *       bindings that reach it, unless it has one rule and repeated rows cannot matter.
 *   <li>Where an aggregate does not count what differs only under a wildcard, a helper drops that.
 * </ul>
 */
final class ViewExpansion {
  private static final int MOST_COPIES = 65_536;

  /** Past so many copies of a rule, an inline relation is stored instead, if it can be. */
  private static final int PREFERRED_COPIES = 64;

  private final Draft draft;
  private final Lowerer lowerer;
  private final Definition owner;
  private int uses;

  private ViewExpansion(Draft draft, Lowerer lowerer, Definition owner) {
    this.draft = draft;
    this.lowerer = lowerer;
    this.owner = owner;
  }

  /** The rules that stand for {@code draft}. Helper relations are named after {@code owner}. */
  static List<Draft> expand(Draft draft, Lowerer lowerer, Definition owner) {
    Map<String, Boolean> read = new HashMap<>();
    Terms.addRelations(draft.body(), false, read);
    boolean changes = false;
    for (String relation : read.keySet()) {
      changes |= lowerer.view(relation) != null;
    }
    for (Literal literal : draft.body()) {
      changes |= literal instanceof Literal.Aggregate;
    }
    return changes ? new ViewExpansion(draft, lowerer, owner).copies() : List.of(draft);
  }

  private List<Draft> copies() {
    List<List<Literal>> bodies = List.of(List.of());
    for (Literal literal : draft.body()) {
      List<List<Literal>> choices = choices(literal, bodies.size());
      if ((long) bodies.size() * choices.size() > MOST_COPIES) {
        lowerer
            .diagnostics()
            .error(
                draft.location(),
                "inlining gives more than " + MOST_COPIES + " copies of this rule");
        return List.of();
      }
      List<List<Literal>> longer = new ArrayList<>();
      for (List<Literal> body : bodies) {
        for (List<Literal> choice : choices) {
          List<Literal> joined = new ArrayList<>(body);
          joined.addAll(choice);
          longer.add(joined);
        }
      }
      bodies = longer;
    }
    List<Draft> copies = new ArrayList<>();
    for (List<Literal> body : bodies) {
      copies.add(draft.with(body));
    }
    return copies;
  }

  private List<List<Literal>> choices(Literal literal, int copiesSoFar) {
    if (!(literal instanceof Literal.Atom atom)) {
      return List.of(conditions(literal, draft.body()));
    }
    Definition view = lowerer.view(atom.relation());
    if (view == null
        || (view.prefersStorage()
            && (long) copiesSoFar * view.expanded().size() > PREFERRED_COPIES)) {
      return List.of(List.of(atom));
    }
    return bodies(view, atom);
  }

  private List<List<Literal>> bodies(Definition view, Literal.Atom use) {
    List<List<Literal>> bodies = new ArrayList<>();
    for (Draft rule : view.expanded()) {
      List<Literal> body = new Substitution(++uses).apply(rule, use.terms());
      if (body != null) {
        bodies.add(body);
      }
    }
    return bodies;
  }

  /** What stands for a literal that is no atom; {@code context} holds beside it. */
  private List<Literal> conditions(Literal literal, List<Literal> context) {
    if (literal instanceof Literal.Aggregate aggregate) {
      return List.of(aggregate(aggregate, context));
    }
    Literal.Atom atom = literal instanceof Literal.Negation negation ? negation.atom() : null;
    Definition view = atom == null ? null : lowerer.view(atom.relation());
    if (atom == null || view == null) {
      return List.of(literal);
    }
    if (!view.declaration().isView()) {
      checkNegatable(view, atom);
    }
    if (view.prefersStorage()) {
      return List.of(literal);
    }
    Set<String> outer = Terms.variables(List.of(atom));
    List<Literal> conditions = new ArrayList<>();
    for (List<Literal> body : bodies(view, atom)) {
      Term.Variable matches = new Term.Variable(Terms.ABSENCE + ++uses);
      conditions.add(
          new Literal.Aggregate(
              matches, Fold.Builtin.COUNT, new Term.Constant(1), body, List.copyOf(outer)));
      conditions.add(new Literal.Comparison(Comparator.EQUAL, matches, new Term.Constant(0)));
    }
    return conditions;
  }

  /** Soufflé cannot negate these, so a program that does is no program of its dialect. */
  private void checkNegatable(Definition inline, Literal.Atom use) {
    boolean introduces = false;
    for (Term term : use.terms()) {
      introduces |= term instanceof Term.Wildcard;
    }
    for (Draft rule : inline.drafts()) {
      introduces |=
          !Terms.variables(List.of(rule.head())).containsAll(written(Terms.variables(rule.body())));
    }
    if (introduces) {
      lowerer
          .diagnostics()
          .error(
              draft.location(),
              "negating the inline relation "
                  + inline.declaration().shortName()
                  + " would introduce variables; remove inline, or mark it @[view]");
    }
  }

  private static List<String> written(Set<String> names) {
    List<String> written = new ArrayList<>();
    for (String name : names) {
      if (name.indexOf(Variables.MARK) < 0) {
        written.add(name);
      }
    }
    return written;
  }

  private Literal aggregate(Literal.Aggregate aggregate, List<Literal> outerContext) {
    List<Literal> context = new ArrayList<>(outerContext);
    context.addAll(aggregate.body());
    boolean countsRows =
        !(aggregate.fold() instanceof Fold.Builtin fold)
            || !(fold.name().endsWith("MIN") || fold.name().endsWith("MAX"));
    boolean dropsWildcards = countsRows && !Projection.countsWildcards(aggregate.body());
    List<Literal> body = new ArrayList<>();
    for (Literal literal : aggregate.body()) {
      if (!(literal instanceof Literal.Atom atom)) {
        body.addAll(conditions(literal, context));
        continue;
      }
      Definition view = lowerer.view(atom.relation());
      view = view == null || view.prefersStorage() ? null : view;
      boolean projects = dropsWildcards && Projection.hasWildcard(atom.terms());
      if (view == null && !projects) {
        body.add(atom);
        continue;
      }
      List<List<Literal>> bodies = view == null || projects ? List.of() : bodies(view, atom);
      if (view != null
          && bodies.size() == 1
          && (!countsRows || view.declaration().marks().contains("distinct"))) {
        body.addAll(bodies.get(0));
      } else {
        body.addAll(helper(view, atom, projects, context));
      }
    }
    return new Literal.Aggregate(
        aggregate.result(), aggregate.fold(), aggregate.target(), body, aggregate.outer());
  }

  /** Makes a relation of the matches that this use can see, and gives what reads it. */
  private List<Literal> helper(
      @Nullable Definition view, Literal.Atom use, boolean dropsWildcards, List<Literal> context) {
    Projection projection =
        new Projection(use, lowerer.declaration(use.relation()), dropsWildcards);
    Literal.Atom head = new Literal.Atom(owner.nextHelperName(), projection.stored());
    List<Literal> binders =
        view == null ? List.of() : binders(Terms.variables(List.of(head)), context);
    List<Draft> rules = new ArrayList<>();
    for (List<Literal> match :
        view == null
            ? List.of(List.<Literal>of(projection.pattern()))
            : bodies(view, projection.pattern())) {
      List<Literal> body = new ArrayList<>(binders);
      body.addAll(match);
      Draft rule = new Draft(head, null, body, draft.location(), draft.places());
      if (view != null
          && !Grounding.holds(rule)
          && (dropsWildcards || !Projection.hasWildcard(use.terms()))) {
        return presence(view, use);
      }
      rules.add(rule);
    }
    lowerer.addHelper(
        new Declaration(
            head.relation(), projection.columns(), "", Set.of("private"), draft.location()),
        rules);
    return List.of(new Literal.Atom(head.relation(), projection.read()));
  }

  /** Tests that a view holds for arguments that the rest of the body gives it. */
  private List<Literal> presence(Definition view, Literal.Atom use) {
    List<String> outer = List.copyOf(Terms.variables(List.of(use)));
    List<Literal> conditions = new ArrayList<>();
    Term total = new Term.Constant(0);
    for (List<Literal> body : bodies(view, use)) {
      Term.Variable matches = new Term.Variable(Terms.ABSENCE + ++uses);
      conditions.add(
          new Literal.Aggregate(matches, Fold.Builtin.COUNT, new Term.Constant(1), body, outer));
      total = new Term.Operation(Operator.ADD, List.of(total, matches));
    }
    conditions.add(new Literal.Comparison(Comparator.NOT_EQUAL, total, new Term.Constant(0)));
    return conditions;
  }

  /** The stored atoms that bound these variables, but for those that depend on this rule. */
  private List<Literal> binders(Set<String> variables, List<Literal> context) {
    List<Literal> binders = new ArrayList<>();
    for (Literal literal : context) {
      if (literal instanceof Literal.Atom atom && lowerer.view(atom.relation()) == null) {
        Literal.Atom binder = Terms.projection(atom, variables);
        if (binder != null && !lowerer.dependsOn(atom.relation(), draft.head().relation())) {
          binders.add(binder);
        }
      }
    }
    return binders;
  }
}
