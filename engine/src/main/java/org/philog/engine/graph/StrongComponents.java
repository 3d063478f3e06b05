package org.philog.engine.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Internal. Strongly connected components, by Tarjan's algorithm. It keeps its own stack, so a path
 * may be as long as the graph.
 */
public final class StrongComponents {
  private final int[][] successors;
  private final int[] component;

  /** When each node was reached, from 1, and the earliest open node that it is known to reach. */
  private final int[] reached;

  private final int[] lowest;
  private final int[] nextEdge;
  private final int[] path;

  /** The nodes that are reached and not yet in a component. */
  private final int[] open;

  /** The nodes in the order in which they were given a component. */
  private final int[] closed;

  private int openCount;
  private int closedCount;
  private int components;

  private StrongComponents(int[][] successors) {
    this.successors = successors;
    component = new int[successors.length];
    reached = new int[successors.length];
    lowest = new int[successors.length];
    nextEdge = new int[successors.length];
    path = new int[successors.length];
    open = new int[successors.length];
    closed = new int[successors.length];
    for (int node = 0; node < successors.length; node++) {
      if (reached[node] == 0) {
        search(node);
      }
    }
  }

  /**
   * For each node, a number from 1 that it shares with just the nodes on a cycle with it. No edge
   * leads to a higher number.
   */
  public static int[] of(int[][] successors) {
    return new StrongComponents(successors).component;
  }

  /**
   * The components of a graph of names, each after those that it reaches. The search starts from
   * the keys in their order, and passes over a successor that is no key.
   */
  public static List<List<String>> of(Map<String, ? extends Collection<String>> successors) {
    List<String> names = new ArrayList<>(successors.keySet());
    Map<String, Integer> numbers = new HashMap<>();
    for (String name : names) {
      numbers.put(name, numbers.size());
    }
    int[][] edges = new int[names.size()][];
    int node = 0;
    for (Collection<String> targets : successors.values()) {
      int[] numbered = new int[targets.size()];
      int count = 0;
      for (String target : targets) {
        Integer number = numbers.get(target);
        if (number != null) {
          numbered[count++] = number;
        }
      }
      edges[node++] = Arrays.copyOf(numbered, count);
    }
    StrongComponents found = new StrongComponents(edges);
    List<List<String>> components = new ArrayList<>();
    for (int member : found.closed) {
      if (found.component[member] > components.size()) {
        components.add(new ArrayList<>());
      }
      components.get(components.size() - 1).add(names.get(member));
    }
    return components;
  }

  /** For each name, the place of its component in the list. */
  public static Map<String, Integer> places(List<List<String>> components) {
    Map<String, Integer> places = new HashMap<>();
    for (int place = 0; place < components.size(); place++) {
      for (String name : components.get(place)) {
        places.put(name, place);
      }
    }
    return places;
  }

  private void search(int root) {
    int depth = 0;
    path[depth++] = enter(root);
    while (depth > 0) {
      int node = path[depth - 1];
      if (nextEdge[node] == successors[node].length) {
        depth--;
        if (lowest[node] == reached[node]) {
          close(node);
        }
        continue;
      }
      int next = successors[node][nextEdge[node]];
      if (reached[next] == 0) {
        path[depth++] = enter(next);
      } else {
        nextEdge[node]++;
        lowest[node] = component[next] == 0 ? Math.min(lowest[node], lowest[next]) : lowest[node];
      }
    }
  }

  private int enter(int node) {
    open[openCount++] = node;
    reached[node] = openCount + closedCount;
    lowest[node] = reached[node];
    return node;
  }

  private void close(int root) {
    components++;
    while (component[root] == 0) {
      int member = open[--openCount];
      component[member] = components;
      closed[closedCount++] = member;
    }
  }
}
