package org.philog.engine.demand;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Program;
import org.philog.engine.core.Relation;
import org.philog.engine.core.Rule;
import org.philog.engine.core.Subsumption;
import org.philog.engine.eval.RowSource;
import org.philog.engine.lower.Grounding;

/** Checks that a transform has kept what {@link Program} promises. A fault is a bug in philog. */
final class ProgramCheck {
  private final Map<String, Relation> relations = new HashMap<>();
  private final String transform;

  private ProgramCheck(String transform) {
    this.transform = transform;
  }

  /**
   * Gives the clauses of each relation.
   *
   * @throws IllegalStateException with the transform's name and the fault
   */
  static Map<String, Clauses> check(
      Program program, List<? extends RowSource> sources, String transform) {
    ProgramCheck check = new ProgramCheck(transform);
    for (Relation relation : program.relations()) {
      check.require(
          check.relations.put(relation.name(), relation) == null,
          relation.name(),
          "is declared twice");
    }
    for (Rule rule : program.rules()) {
      check.atoms(List.of(rule.head()));
      check.atoms(rule.body());
      check.require(
          rule.body().isEmpty() || Grounding.holds(rule),
          rule.head().relation(),
          "has an ungrounded rule");
    }
    for (Subsumption subsumption : program.subsumptions()) {
      check.atoms(List.of(subsumption.dominated(), subsumption.dominating()));
      check.atoms(subsumption.body());
    }
    Map<String, Clauses> all = Clauses.of(program, sources);
    for (Clauses reader : all.values()) {
      for (Map.Entry<String, Boolean> read : reader.reads.entrySet()) {
        Clauses other = all.get(read.getKey());
        check.require(
            !read.getValue() || other == null || !reader.isRecursiveWith(other),
            reader.name(),
            "is in a cycle with a relation that must be complete before it");
      }
    }
    return all;
  }

  private void atoms(List<Literal> body) {
    for (Literal literal : body) {
      if (literal instanceof Literal.Atom atom) {
        Relation relation = relations.get(atom.relation());
        require(
            relation != null && relation.arity() == atom.terms().size(),
            atom.relation(),
            "is not declared as it is used");
      } else if (literal instanceof Literal.Negation negation) {
        atoms(List.of(negation.atom()));
      } else if (literal instanceof Literal.Aggregate aggregate) {
        atoms(aggregate.body());
      }
    }
  }

  private void require(boolean holds, String relation, String fault) {
    if (!holds) {
      throw new IllegalStateException("after " + transform + ", " + relation + " " + fault);
    }
  }
}
