package org.philog.engine.eval;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Program;
import org.philog.engine.core.Relation;
import org.philog.engine.core.Rule;
import org.philog.engine.core.Subsumption;
import org.philog.engine.table.Dominance;

/** All that gives or takes the rows of one relation. */
final class Definition {
  final Relation relation;
  final List<Rule> rules = new ArrayList<>();
  final List<Subsumption> subsumptions = new ArrayList<>(0);
  final List<RowSource> sources = new ArrayList<>(0);

  private Definition(Relation relation) {
    this.relation = relation;
  }

  /** By name, and so far without sources. */
  static Map<String, Definition> allIn(Program program) {
    Map<String, Definition> all = new HashMap<>();
    for (Relation relation : program.relations()) {
      all.put(relation.name(), new Definition(relation));
    }
    for (Rule rule : program.rules()) {
      Objects.requireNonNull(all.get(rule.head().relation())).rules.add(rule);
    }
    for (Subsumption each : program.subsumptions()) {
      Objects.requireNonNull(all.get(each.dominated().relation())).subsumptions.add(each);
    }
    return all;
  }

  /** Its subsumptions, if they can be applied as rows come. */
  @Nullable Dominance dominance() {
    return Dominance.of(relation, subsumptions);
  }

  /** The relations that its sources need. */
  List<String> needs() {
    List<String> needs = new ArrayList<>();
    for (RowSource source : sources) {
      needs.addAll(source.needs(relation.name()));
    }
    return needs;
  }

  /** Those, and the relations that its rules read. */
  List<String> uses() {
    List<String> uses = needs();
    for (Rule rule : rules) {
      addUses(rule.body(), uses);
    }
    for (Subsumption subsumption : subsumptions) {
      addUses(subsumption.body(), uses);
    }
    return uses;
  }

  private static void addUses(List<Literal> body, List<String> uses) {
    for (Literal literal : body) {
      if (literal instanceof Literal.Atom atom) {
        uses.add(atom.relation());
      } else if (literal instanceof Literal.Negation negation) {
        uses.add(negation.atom().relation());
      } else if (literal instanceof Literal.Aggregate aggregate) {
        addUses(aggregate.body(), uses);
      }
    }
  }
}
