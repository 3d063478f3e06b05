package org.philog.engine.eval;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.philog.engine.core.Program;
import org.philog.engine.graph.Reachability;
import org.philog.engine.graph.StrongComponents;

/** Orders what some relations depend on into strata. */
final class Stratifier {
  private final Map<String, Definition> definitions;
  private final Set<String> complete;

  /** What each relation uses, for those that are wanted and incomplete. */
  private final Map<String, List<String>> uses = new LinkedHashMap<>();

  Stratifier(Program program, List<? extends RowSource> sources, Set<String> complete) {
    this.complete = complete;
    this.definitions = Definition.allIn(program);
    for (RowSource source : sources) {
      for (String relation : source.gives()) {
        Definition definition = definitions.get(relation);
        if (definition != null) {
          definition.sources.add(source);
        }
      }
    }
  }

  /** Each stratum comes after those that it uses. */
  List<Stratum> order(Collection<String> wanted) {
    List<String> work = new ArrayList<>(wanted);
    for (int next = 0; next < work.size(); next++) {
      String name = work.get(next);
      if (!complete.contains(name) && !uses.containsKey(name)) {
        List<String> used = requireNonNull(definitions.get(name), name).uses();
        uses.put(name, used);
        work.addAll(used);
      }
    }
    List<Stratum> strata = new ArrayList<>();
    for (List<String> members : StrongComponents.of(uses)) {
      strata.add(stratum(members));
    }
    return strata;
  }

  private Stratum stratum(List<String> members) {
    List<Definition> parts = new ArrayList<>();
    for (String member : members) {
      Definition definition = requireNonNull(definitions.get(member));
      parts.add(definition);
      for (String needed : definition.needs()) {
        if (members.contains(needed)) {
          throw new EvaluationException(
              definition.relation.location(),
              "a provider cannot be part of a cycle: "
                  + member
                  + " needs "
                  + String.join(" needs ", Reachability.path(needed, member, uses)));
        }
      }
    }
    return new Stratum(parts);
  }
}
