package org.philog.engine.demand;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Rule;
import org.philog.engine.core.Term;

/** Writes one rule for a whole relation or a copy, and the demands that its body makes. */
final class MagicRule implements BindingOrder.Reader {
  /** More bound columns than this must all come from one row. */
  private static final int MOST_COMBINED = 4;

  private final Rule rule;
  private final Clauses of;
  private final @Nullable MagicCopy into;
  private final MagicProgram program;
  private final String head;
  private final Bindings fromHead = new Bindings();

  /** {@code into} is null where the relation is whole. */
  MagicRule(Rule rule, Clauses of, @Nullable MagicCopy into, MagicProgram program) {
    this.rule = rule;
    this.of = of;
    this.into = into;
    this.program = program;
    this.head = into == null ? of.name() : into.name();
  }

  Rule write() {
    List<Literal> body = new ArrayList<>();
    // A fact that nobody asks for does no harm, and without a body it needs no plan.
    if (into != null && !rule.body().isEmpty()) {
      Literal.Atom guard = into.demandFor(rule.head());
      body.add(guard);
      fromHead.add(guard, Bindings.Origin.DEMAND);
    }
    body.addAll(BindingOrder.rewrite(rule.body(), fromHead, this));
    return new Rule(new Literal.Atom(head, rule.head().terms()), body, rule.location());
  }

  @Override
  public boolean mayStartFrom(Literal.Atom atom) {
    return program.policy.mayStartFrom(program.out.clauses(atom.relation()));
  }

  @Override
  public boolean mayStartFromRange() {
    return program.policy.isAsked();
  }

  @Override
  public Literal.Atom read(Literal.Atom atom, Bindings before, boolean mustBeComplete) {
    Clauses read = program.out.clauses(atom.relation());
    MagicLimits.Step step = program.limits.step(atom);
    if (step == MagicLimits.Step.WHOLE || !program.mayCopy(read)) {
      program.out.keepWhole(read.name());
      return atom;
    }
    boolean headOnly =
        step == MagicLimits.Step.HEAD_ONLY
            || (!program.policy.isAsked() && !boundColumns(atom, read, fromHead).isEmpty());
    Bindings bindings = headOnly ? fromHead : before;
    List<Integer> columns = boundColumns(atom, read, bindings);
    // The values of one column are few, but their combinations may outnumber the relation's rows.
    if (!headOnly && !program.policy.isAsked() && columns.size() > 1) {
      columns.subList(1, columns.size()).clear();
    } else if (columns.size() > MOST_COMBINED) {
      columns = bindings.boundTogether(atom.terms(), columns);
    }
    MagicCopy copy = program.copy(read, context(atom, read), columns);
    if (copy == null) {
      program.out.keepWhole(read.name());
      return atom;
    }
    Literal.Atom demand = copy.demandFor(atom);
    if (!copy.name().equals(head) || !hasSameVariables(demand, copy.demandFor(rule.head()))) {
      List<Literal> support = bindings.support(demand.terms());
      boolean crossesStrata =
          !of.isRecursiveWith(read) && (of.needsOwnStratum || read.needsOwnStratum);
      program.out.program.rules().add(new Rule(demand, support, rule.location()));
      program.uses.add(
          new MagicProgram.Use(atom, head, copy, mustBeComplete || crossesStrata, support));
    }
    return new Literal.Atom(copy.name(), atom.terms());
  }

  private List<Integer> boundColumns(Literal.Atom atom, Clauses read, Bindings bindings) {
    List<Integer> columns = new ArrayList<>();
    for (int column = 0; column < atom.terms().size(); column++) {
      Bindings.Origin origin = bindings.origin(atom.terms().get(column));
      if (origin != null
          && !(origin == Bindings.Origin.COMPUTED && of.isRecursiveWith(read))
          && read.mayBeAskedAbout(column)) {
        columns.add(column);
      }
    }
    return columns;
  }

  private int context(Literal.Atom atom, Clauses read) {
    int around = into == null ? 0 : into.context();
    return read.needsOwnStratum && of.isRecursiveWith(read)
        ? around
        : program.limits.context(atom, around);
  }

  private static boolean hasSameVariables(Literal.Atom first, Literal.Atom second) {
    for (int at = 0; at < first.terms().size(); at++) {
      if (!(first.terms().get(at) instanceof Term.Variable one
          && second.terms().get(at) instanceof Term.Variable other
          && one.name().equals(other.name()))) {
        return false;
      }
    }
    return true;
  }
}
