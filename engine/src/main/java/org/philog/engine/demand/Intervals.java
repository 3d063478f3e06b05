package org.philog.engine.demand;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.philog.engine.core.Comparator;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Term;
import org.philog.engine.graph.Reachability;

/**
 * A part has a range of numbers to itself. So a number between two places of one row is a place in
 * that row's part, and if it is known to be in the slice, so is the row. Dominance is written so.
 */
final class Intervals {
  private Intervals() {}

  /** Adds what the comparisons of a body imply, and says whether that was anything new. */
  static boolean spread(List<Literal> body, Locality locality, Map<String, Role> known) {
    Map<String, List<String>> upward = new HashMap<>();
    Map<String, List<String>> downward = new HashMap<>();
    for (Literal literal : body) {
      if (literal instanceof Literal.Comparison test
          && (test.comparator() == Comparator.LESS || test.comparator() == Comparator.LESS_OR_EQUAL)
          && test.left() instanceof Term.Variable low
          && test.right() instanceof Term.Variable high) {
        link(low.name(), high.name(), upward);
        link(high.name(), low.name(), downward);
      }
    }
    boolean learned = false;
    for (Literal literal : upward.isEmpty() ? List.<Literal>of() : body) {
      List<String> places =
          literal instanceof Literal.Atom atom ? places(atom, locality) : List.of();
      Set<String> inPart = new HashSet<>(Reachability.from(places, upward));
      inPart.retainAll(Reachability.from(places, downward));
      boolean inSlice = false;
      for (String name : inPart) {
        inSlice |= known.get(name) == Role.PLACE;
      }
      for (String name : inSlice ? inPart : Set.<String>of()) {
        learned |= Locality.learn(new Term.Variable(name), Role.PLACE, known);
      }
    }
    return learned;
  }

  private static void link(String from, String to, Map<String, List<String>> graph) {
    graph.putIfAbsent(from, new ArrayList<>());
    requireNonNull(graph.get(from)).add(to);
  }

  private static List<String> places(Literal.Atom atom, Locality locality) {
    List<Role> roles = locality.declaredRoles(locality.clauses(atom.relation()));
    List<String> places = new ArrayList<>();
    for (int column = 0; column < roles.size(); column++) {
      if (roles.get(column) == Role.PLACE
          && atom.terms().get(column) instanceof Term.Variable variable) {
        places.add(variable.name());
      }
    }
    return places;
  }
}
