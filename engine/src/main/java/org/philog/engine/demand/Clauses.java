package org.philog.engine.demand;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Program;
import org.philog.engine.core.Relation;
import org.philog.engine.core.Rule;
import org.philog.engine.core.Subsumption;
import org.philog.engine.core.Term;
import org.philog.engine.eval.RowSource;
import org.philog.engine.graph.StrongComponents;
import org.philog.engine.lower.Terms;
import org.philog.engine.schema.Names;

/** All that gives or takes the rows of one relation of a linked program. */
final class Clauses {
  final Relation relation;
  final List<Rule> rules = new ArrayList<>();
  final List<Subsumption> subsumptions = new ArrayList<>(0);
  final List<RowSource> sources = new ArrayList<>(0);

  /** What its clauses read and its sources need. The value says whether that must be complete. */
  final Map<String, Boolean> reads = new LinkedHashMap<>();

  /** The {@link Effects} of its clauses. */
  int effects;

  /** The relations that depend on it and that it depends on, itself too. */
  List<Clauses> component = List.of();

  /** The place of its component, which comes after all that it reads. */
  int stratum;

  /**
   * Whether the rows of its component depend on the iteration in which a premise arrives, or may be
   * taken back. Such a component must stay a stratum of its own.
   */
  boolean needsOwnStratum;

  private Clauses(Relation relation) {
    this.relation = relation;
  }

  /** By name, in the program's order. */
  static Map<String, Clauses> of(Program program, List<? extends RowSource> sources) {
    Map<String, Clauses> all = new LinkedHashMap<>();
    for (Relation relation : program.relations()) {
      all.put(relation.name(), new Clauses(relation));
    }
    for (Rule rule : program.rules()) {
      Clauses clauses = requireNonNull(all.get(rule.head().relation()));
      clauses.rules.add(rule);
      clauses.add(rule.head(), rule.body());
    }
    for (Subsumption subsumption : program.subsumptions()) {
      Clauses clauses = requireNonNull(all.get(subsumption.dominated().relation()));
      clauses.subsumptions.add(subsumption);
      clauses.add(subsumption.dominated(), subsumption.body());
      clauses.effects |= Effects.of(subsumption.dominating());
    }
    for (RowSource source : sources) {
      for (String name : source.gives()) {
        Clauses clauses = all.get(name);
        if (clauses != null) {
          clauses.sources.add(source);
          for (String needed : source.needs(name)) {
            clauses.reads.put(needed, true);
          }
        }
      }
    }
    findComponents(all);
    return all;
  }

  private void add(Literal.Atom head, List<Literal> body) {
    Terms.addRelations(body, false, reads);
    effects |= Effects.of(head) | Effects.of(body);
  }

  private static void findComponents(Map<String, Clauses> all) {
    Map<String, Set<String>> graph = new LinkedHashMap<>();
    for (Clauses clauses : all.values()) {
      graph.put(clauses.name(), clauses.reads.keySet());
    }
    int strata = 0;
    for (List<String> names : StrongComponents.of(graph)) {
      strata++;
      List<Clauses> component = new ArrayList<>();
      boolean ownStratum = false;
      for (String name : names) {
        Clauses member = requireNonNull(all.get(name));
        component.add(member);
        ownStratum |=
            member.dependsOnOrder()
                || !member.subsumptions.isEmpty()
                || !member.relation.latticeColumns().isEmpty();
      }
      for (Clauses member : component) {
        member.component = component;
        member.stratum = strata;
        member.needsOwnStratum = ownStratum;
      }
    }
  }

  String name() {
    return relation.name();
  }

  boolean isLibrary() {
    return name().startsWith(Names.LIBRARY);
  }

  boolean isRecursive() {
    return component.size() > 1 || reads.containsKey(name());
  }

  boolean isRecursiveWith(Clauses other) {
    return stratum == other.stratum;
  }

  /** Whether which rows it has depends on rows that are derived before them. */
  boolean dependsOnOrder() {
    return !relation.choiceKeys().isEmpty()
        || relation.sizeLimit() != Relation.NO_LIMIT
        || (effects & Effects.COUNTS) != 0;
  }

  /** Whether some of its rows can be derived without the others. */
  boolean isDivisible() {
    return !dependsOnOrder() && !relation.equivalence();
  }

  /**
   * Whether the rows with some values in this column can be derived without the rest: each rule can
   * test the column, and rows that differ in it never replace each other.
   */
  boolean mayBeAskedAbout(int column) {
    for (Rule rule : rules) {
      if (!rule.body().isEmpty() && Effects.of(rule.head().terms().get(column)) != 0) {
        return false;
      }
    }
    for (Relation.LatticeColumn lattice : relation.latticeColumns()) {
      if (lattice.column() == column) {
        return false;
      }
    }
    for (Subsumption subsumption : subsumptions) {
      if (!(subsumption.dominated().terms().get(column) instanceof Term.Variable lower
          && subsumption.dominating().terms().get(column) instanceof Term.Variable higher
          && lower.name().equals(higher.name()))) {
        return false;
      }
    }
    return true;
  }
}
