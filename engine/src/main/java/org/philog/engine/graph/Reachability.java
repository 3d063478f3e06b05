package org.philog.engine.graph;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Internal. Breadth-first search in a graph of names. A name that is no key has no successors. */
public final class Reachability {
  private Reachability() {}

  /** The starts and all that they reach. */
  public static Set<String> from(
      Collection<String> starts, Map<String, ? extends Collection<String>> successors) {
    return search(starts, null, successors).keySet();
  }

  /** A shortest path, with both its ends. There must be one. */
  public static List<String> path(
      String from, String to, Map<String, ? extends Collection<String>> successors) {
    Map<String, String> before = search(List.of(from), to, successors);
    List<String> path = new ArrayList<>();
    for (String node = to; !node.equals(from); node = requireNonNull(before.get(node))) {
      path.add(node);
    }
    path.add(from);
    Collections.reverse(path);
    return path;
  }

  /** Each name that is reached, with the one that it was reached from. */
  private static Map<String, String> search(
      Collection<String> starts,
      @Nullable String goal,
      Map<String, ? extends Collection<String>> successors) {
    Map<String, String> before = new LinkedHashMap<>();
    List<String> queue = new ArrayList<>(starts);
    for (String start : starts) {
      before.put(start, start);
    }
    for (int at = 0; at < queue.size() && !before.containsKey(goal); at++) {
      Collection<String> targets = successors.get(queue.get(at));
      for (String target : targets == null ? List.<String>of() : targets) {
        if (before.putIfAbsent(target, queue.get(at)) == null) {
          queue.add(target);
        }
      }
    }
    return before;
  }
}
