package org.philog.engine.lower;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.philog.engine.check.Namespace;
import org.philog.engine.graph.Reachability;
import org.philog.engine.graph.StrongComponents;
import org.philog.engine.schema.Names;

/** Checks that no cycle of relations holds a negation, an aggregate or a use of autoinc. */
final class Stratification {
  /** A longer cycle is shown by its ends. */
  private static final int LONGEST_SHOWN = 20;

  private final Lowerer lowerer;
  private final Namespace namespace;
  private final boolean entersLibrary;
  private final Map<String, List<String>> reads = new LinkedHashMap<>();

  /** A cycle can pass through the library only if the program adds rules to it. */
  Stratification(Lowerer lowerer, Namespace namespace, boolean entersLibrary) {
    this.lowerer = lowerer;
    this.namespace = namespace;
    this.entersLibrary = entersLibrary;
  }

  void check(List<String> relations) {
    List<String> work = new ArrayList<>(relations);
    for (int next = 0; next < work.size(); next++) {
      String name = work.get(next);
      if (!reads.containsKey(name)
          && (entersLibrary || !namespace.isForeign(namespace.relation(name)))) {
        reads.put(name, lowerer.writtenReads(name));
        work.addAll(lowerer.writtenReads(name));
      }
    }
    for (List<String> component : StrongComponents.of(reads)) {
      Set<String> members = new HashSet<>(component);
      for (String name : component) {
        if (members.size() > 1 || requireNonNull(reads.get(name)).contains(name)) {
          for (Draft draft : lowerer.written(name)) {
            check(name, draft, members);
          }
        }
      }
    }
  }

  private void check(String head, Draft draft, Set<String> recursive) {
    Map<String, Boolean> read = new LinkedHashMap<>();
    Terms.addRelations(draft.body(), false, read);
    for (Map.Entry<String, Boolean> use : read.entrySet()) {
      if (!recursive.contains(use.getKey())) {
        continue;
      }
      if (use.getValue()) {
        lowerer
            .diagnostics()
            .error(
                draft.location(),
                "cannot stratify: this rule negates or aggregates "
                    + Names.shortName(use.getKey())
                    + (lowerer.diagnostics().hasMany()
                        ? " inside a cycle"
                        : " inside the cycle " + cycle(head, use.getKey())));
      } else if (Terms.counts(draft)) {
        lowerer.diagnostics().error(draft.location(), "a recursive rule cannot use autoinc()");
      }
    }
  }

  /** A shortest way from the head through {@code first} back to the head. */
  private String cycle(String head, String first) {
    List<String> names = new ArrayList<>(List.of(Names.shortName(head)));
    for (String name : Reachability.path(first, head, reads)) {
      names.add(Names.shortName(name));
    }
    if (names.size() > LONGEST_SHOWN) {
      names.subList(LONGEST_SHOWN / 2, names.size() - LONGEST_SHOWN / 2).clear();
      names.add(LONGEST_SHOWN / 2, "...");
    }
    return String.join(" -> ", names);
  }
}
