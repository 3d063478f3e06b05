package org.philog.engine.demand;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Location;
import org.philog.engine.core.Program;
import org.philog.engine.core.Relation;
import org.philog.engine.core.Rule;
import org.philog.engine.core.Term;
import org.philog.engine.eval.Database;
import org.philog.engine.eval.Rows;

/**
 * A program in which each rule for some plain relations writes to a temporary relation of its own,
 * so that a row can be traced to its rule. The relations themselves are the unions of those.
 */
public final class RuleSplit {
  /** The rows that the rule at one place gives to a relation. */
  public record Part(String relation, Location rule, Rows rows) {}

  private final Program program;
  private final Map<String, Temporary> temporaries = new LinkedHashMap<>();
  private final Map<String, Location> places = new HashMap<>();

  public RuleSplit(Program whole, Collection<String> split) {
    Map<String, Relation> relations = new HashMap<>();
    for (Relation relation : whole.relations()) {
      relations.put(relation.name(), relation);
    }
    program =
        new Program(new ArrayList<>(whole.relations()), new ArrayList<>(), whole.subsumptions());
    // A rule with alternatives or views has become several, all with its place.
    Map<String, String> names = new HashMap<>();
    for (Rule rule : whole.rules()) {
      String head = rule.head().relation();
      if (!split.contains(head)) {
        program.rules().add(rule);
        continue;
      }
      String key = head + " " + rule.location();
      String name = names.get(key);
      if (name == null) {
        name = head + "#rule" + names.size();
        names.put(key, name);
        addPart(name, Objects.requireNonNull(relations.get(head)), rule.location());
      }
      program
          .rules()
          .add(new Rule(new Literal.Atom(name, rule.head().terms()), rule.body(), rule.location()));
    }
  }

  private void addPart(String name, Relation of, Location place) {
    List<Integer> columns = new ArrayList<>();
    List<Term> row = new ArrayList<>();
    for (int column = 0; column < of.arity(); column++) {
      columns.add(column);
      row.add(new Term.Variable("c" + column));
    }
    temporaries.put(name, new Temporary(of.name(), columns));
    places.put(name, place);
    program.relations().add(Relation.plain(name, of.columns(), place));
    program
        .rules()
        .add(
            new Rule(
                new Literal.Atom(of.name(), row), List.of(new Literal.Atom(name, row)), place));
  }

  public Program program() {
    return program;
  }

  /** The relations to derive, by name. */
  public Map<String, Temporary> temporaries() {
    return temporaries;
  }

  /** Once those are derived, their rows, in the order of each relation's rules. */
  public List<Part> parts(Database database) {
    List<Part> parts = new ArrayList<>();
    for (Map.Entry<String, Temporary> each : temporaries.entrySet()) {
      Location place = Objects.requireNonNull(places.get(each.getKey()));
      parts.add(new Part(each.getValue().original(), place, database.rows(each.getKey())));
    }
    return parts;
  }
}
