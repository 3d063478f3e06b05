package org.philog.engine.eval;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.philog.engine.core.Program;
import org.philog.engine.core.Relation;
import org.philog.engine.core.Rule;
import org.philog.engine.core.Subsumption;

/**
 * Finds the complete relations whose rows another program might not give. Moving a rule changes
 * nothing.
 */
final class Staleness {
  private Staleness() {}

  static Set<String> find(Map<String, Definition> complete, Program program) {
    Deque<String> changed = new ArrayDeque<>();
    for (Definition now : Definition.allIn(program).values()) {
      Definition before = complete.get(now.relation.name());
      if (before != null && !meaning(before).equals(meaning(now))) {
        changed.add(now.relation.name());
      }
    }
    return withUsers(complete, changed);
  }

  /** The relations, and all that were derived from them. */
  private static Set<String> withUsers(Map<String, Definition> complete, Deque<String> relations) {
    Map<String, List<String>> users = new HashMap<>();
    for (Definition definition : relations.isEmpty() ? List.<Definition>of() : complete.values()) {
      for (String used : definition.uses()) {
        users.computeIfAbsent(used, absent -> new ArrayList<>()).add(definition.relation.name());
      }
    }
    Set<String> stale = new HashSet<>();
    while (!relations.isEmpty()) {
      String relation = relations.remove();
      if (stale.add(relation)) {
        relations.addAll(users.getOrDefault(relation, List.of()));
      }
    }
    return stale;
  }

  /**
   * Lists compare the same objects at once, so a library's rules, which are shared, cost nothing.
   */
  private static List<Object> meaning(Definition definition) {
    Relation relation = definition.relation;
    List<Object> parts =
        new ArrayList<>(
            List.of(
                relation.columns(),
                relation.equivalence(),
                relation.choiceKeys(),
                relation.latticeColumns(),
                relation.sizeLimit()));
    for (Rule rule : definition.rules) {
      parts.add(rule.head().terms());
      parts.add(rule.body());
    }
    for (Subsumption subsumption : definition.subsumptions) {
      parts.add(subsumption.dominated().terms());
      parts.add(subsumption.dominating().terms());
      parts.add(subsumption.body());
    }
    return parts;
  }
}
