package org.philog.engine.lower;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.engine.check.Namespace;
import org.philog.engine.schema.Names;

/**
 * Checks what depends on recursion: no negation or aggregate inside a cycle, and no counter in one.
 * Cycles are found by Tarjan's algorithm, with a stack of its own.
 */
final class Stratification {
  private static final class Node {
    final String name;
    final int number;
    final Map<String, Boolean> reads = new LinkedHashMap<>();
    Iterator<String> unvisited = Collections.emptyIterator();
    int lowest;
    int component = -1;

    Node(String name, int number) {
      this.name = name;
      this.number = number;
      this.lowest = number;
    }
  }

  private final Lowerer lowerer;
  private final Namespace namespace;
  private final boolean entersLibrary;
  private final Map<String, Node> nodes = new LinkedHashMap<>();

  /** A cycle can pass through the library only if the program adds rules to it. */
  Stratification(Lowerer lowerer, Namespace namespace, boolean entersLibrary) {
    this.lowerer = lowerer;
    this.namespace = namespace;
    this.entersLibrary = entersLibrary;
  }

  void check(List<String> relations) {
    for (String name : relations) {
      if (!nodes.containsKey(name)) {
        search(name);
      }
    }
    for (Node node : nodes.values()) {
      for (Draft draft : lowerer.written(node.name)) {
        if (!draft.body().isEmpty()) {
          checkCycles(node, draft);
        }
      }
    }
  }

  private void search(String root) {
    Deque<Node> path = new ArrayDeque<>();
    Deque<Node> open = new ArrayDeque<>();
    enter(root, path, open);
    while (!path.isEmpty()) {
      Node node = path.element();
      if (node.unvisited.hasNext()) {
        String name = node.unvisited.next();
        Node next = nodes.get(name);
        if (next == null && (entersLibrary || !namespace.isForeign(namespace.relation(name)))) {
          enter(name, path, open);
        } else if (next != null && next.component < 0) {
          node.lowest = Math.min(node.lowest, next.number);
        }
        continue;
      }
      path.pop();
      if (node.lowest < node.number) {
        path.element().lowest = Math.min(path.element().lowest, node.lowest);
      }
      while (node.lowest == node.number && node.component < 0) {
        open.pop().component = node.number;
      }
    }
  }

  private void enter(String name, Deque<Node> path, Deque<Node> open) {
    Node node = new Node(name, nodes.size());
    for (Draft draft : lowerer.written(name)) {
      Terms.addRelations(draft.body(), false, node.reads);
    }
    node.unvisited = node.reads.keySet().iterator();
    nodes.put(name, node);
    path.push(node);
    open.push(node);
  }

  private boolean isRecursive(Node head, @Nullable String read) {
    Node node = nodes.get(read);
    return node != null && node.component == head.component;
  }

  private void checkCycles(Node head, Draft draft) {
    Map<String, Boolean> reads = new LinkedHashMap<>();
    Terms.addRelations(draft.body(), false, reads);
    for (Map.Entry<String, Boolean> read : reads.entrySet()) {
      if (!isRecursive(head, read.getKey())) {
        continue;
      }
      if (read.getValue()) {
        lowerer
            .diagnostics()
            .error(
                draft.location(),
                "cannot stratify: this rule negates or aggregates "
                    + Names.shortName(read.getKey())
                    + " inside the cycle "
                    + cycle(head, read.getKey()));
      } else if (Terms.counts(draft)) {
        lowerer.diagnostics().error(draft.location(), "a recursive rule cannot use autoinc()");
      }
    }
  }

  /** A shortest way from the head through {@code first} back to the head. */
  private String cycle(Node head, String first) {
    Map<String, String> routes = new HashMap<>();
    routes.put(first, Names.shortName(head.name) + " -> " + Names.shortName(first));
    Deque<String> work = new ArrayDeque<>(List.of(first));
    while (!routes.containsKey(head.name)) {
      String from = work.remove();
      for (String to : requireNonNull(nodes.get(from)).reads.keySet()) {
        if (isRecursive(head, to)
            && routes.putIfAbsent(to, routes.get(from) + " -> " + Names.shortName(to)) == null) {
          work.add(to);
        }
      }
    }
    return routes.get(head.name);
  }
}
