package org.philog.engine.eval;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Term;
import org.philog.engine.plan.Terms;
import org.philog.engine.store.ValueList;
import org.philog.engine.table.Table;
import org.philog.engine.value.SymbolTable;

/**
 * The recursive rules of a stratum, and which of them have new rows to follow. A round then costs
 * what changed in the last one, however many rules and relations the stratum has.
 */
final class Agenda {
  /** With so many rules that each want one constant, looking at the new rows once is cheaper. */
  private static final int WORTH_DISPATCHING = 8;

  /** Some rules for the relation at a place in the stratum. */
  record Task(int relation, List<RuleRun> rules) {}

  /** The rules that follow one table. */
  private static final class Followers {
    final List<Integer> ofAnyRow = new ArrayList<>();

    /** For each column, the rules that want each constant there. */
    final Map<Integer, Map<Long, List<Integer>>> byConstant = new HashMap<>(0);
  }

  private final List<RuleRun> rules = new ArrayList<>();
  private final List<Integer> writers = new ArrayList<>();
  private final Map<String, Followers> followers = new HashMap<>();
  private final BitSet due = new BitSet();
  private final SymbolTable symbols;

  Agenda(List<RelationRun> relations, SymbolTable symbols) {
    this.symbols = symbols;
    for (int relation = 0; relation < relations.size(); relation++) {
      for (RuleRun rule : relations.get(relation).recursiveRules()) {
        follow(rule.deltaAtom(), rules.size());
        rules.add(rule);
        writers.add(relation);
      }
    }
  }

  private void follow(Literal.Atom atom, int rule) {
    followers.putIfAbsent(atom.relation(), new Followers());
    Followers known = followers.get(atom.relation());
    for (int column = 0; column < atom.terms().size(); column++) {
      Term term = atom.terms().get(column);
      if (term instanceof Term.Constant || term instanceof Term.Text) {
        long value = Terms.valueOf(term, symbols);
        known.byConstant.putIfAbsent(column, new HashMap<>());
        Map<Long, List<Integer>> byValue = known.byConstant.get(column);
        byValue.putIfAbsent(value, new ArrayList<>());
        byValue.get(value).add(rule);
        return;
      }
    }
    known.ofAnyRow.add(rule);
  }

  boolean isFollowed(Table table) {
    return followers.containsKey(table.relation().name());
  }

  /** Makes the rules due that may match a table's delta. */
  void wake(Table table) {
    Followers known = followers.get(table.relation().name());
    if (known == null) {
      return;
    }
    wake(known.ofAnyRow);
    for (Map.Entry<Integer, Map<Long, List<Integer>>> column : known.byConstant.entrySet()) {
      Map<Long, List<Integer>> byValue = column.getValue();
      if (byValue.size() < WORTH_DISPATCHING || table.relation().equivalence()) {
        for (List<Integer> wanting : byValue.values()) {
          wake(wanting);
        }
      } else {
        ValueList values = new ValueList();
        for (int at = values.load(table.deltaValues(column.getKey())) - 1; at >= 0; at--) {
          wake(byValue.getOrDefault(values.values()[at], List.of()));
        }
      }
    }
  }

  private void wake(List<Integer> woken) {
    for (int at = 0; at < woken.size(); at++) {
      due.set(woken.get(at));
    }
  }

  /** The rules that are due, in a list for each relation that they derive. None is due after it. */
  List<Task> takeDue() {
    List<Task> tasks = new ArrayList<>();
    for (int rule = due.nextSetBit(0); rule >= 0; rule = due.nextSetBit(rule + 1)) {
      int relation = writers.get(rule);
      if (tasks.isEmpty() || tasks.get(tasks.size() - 1).relation != relation) {
        tasks.add(new Task(relation, new ArrayList<>()));
      }
      tasks.get(tasks.size() - 1).rules.add(rules.get(rule));
    }
    due.clear();
    return tasks;
  }
}
