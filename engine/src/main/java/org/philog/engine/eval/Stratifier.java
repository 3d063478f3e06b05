package org.philog.engine.eval;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Program;

/** Orders what some relations depend on into strata, by Tarjan's algorithm with its own stack. */
final class Stratifier {
  private static final class Node {
    final Definition definition;
    final List<Node> uses = new ArrayList<>();

    int visited;
    int lowest;
    int nextUse;
    int stratum = -1;
    @Nullable Node reachedFrom;

    Node(Definition definition) {
      this.definition = definition;
    }

    String name() {
      return definition.relation.name();
    }
  }

  private final Map<String, Node> nodes = new HashMap<>();
  private final Set<String> complete;
  private final List<Stratum> strata = new ArrayList<>();
  private final Deque<Node> open = new ArrayDeque<>();
  private int visits;

  Stratifier(Program program, List<? extends RowSource> sources, Set<String> complete) {
    this.complete = complete;
    for (Definition definition : Definition.allIn(program).values()) {
      nodes.put(definition.relation.name(), new Node(definition));
    }
    for (RowSource source : sources) {
      for (String relation : source.gives()) {
        Node node = nodes.get(relation);
        if (node != null) {
          node.definition.sources.add(source);
        }
      }
    }
  }

  private Node node(String relation) {
    return Objects.requireNonNull(nodes.get(relation), relation);
  }

  /** Each stratum comes after those that it uses. */
  List<Stratum> order(Collection<String> wanted) {
    for (String relation : wanted) {
      if (!complete.contains(relation) && node(relation).visited == 0) {
        search(node(relation));
      }
    }
    return strata;
  }

  private void search(Node root) {
    Deque<Node> path = new ArrayDeque<>();
    path.push(enter(root));
    while (!path.isEmpty()) {
      Node node = path.getFirst();
      if (node.nextUse == node.uses.size()) {
        path.pop();
        if (node.lowest == node.visited) {
          closeStratum(node);
        }
        continue;
      }
      Node used = node.uses.get(node.nextUse);
      if (used.visited == 0) {
        path.push(enter(used));
      } else {
        node.nextUse++;
        node.lowest = used.stratum < 0 ? Math.min(node.lowest, used.lowest) : node.lowest;
      }
    }
  }

  private Node enter(Node node) {
    node.visited = ++visits;
    node.lowest = node.visited;
    open.push(node);
    for (String used : node.definition.uses()) {
      if (!complete.contains(used)) {
        node.uses.add(node(used));
      }
    }
    return node;
  }

  private void closeStratum(Node root) {
    List<Node> members = new ArrayList<>();
    List<Definition> definitions = new ArrayList<>();
    while (root.stratum < 0) {
      Node member = open.pop();
      member.stratum = strata.size();
      members.add(member);
      definitions.add(member.definition);
    }
    for (Node member : members) {
      for (String name : member.definition.needs()) {
        Node needed = nodes.get(name);
        if (needed != null && needed.stratum == member.stratum) {
          throw new EvaluationException(
              member.definition.relation.location(),
              "a provider cannot be part of a cycle: " + cycle(member, needed));
        }
      }
    }
    strata.add(new Stratum(definitions));
  }

  /** The shortest way from what a provider needs back to what it gives. */
  private static String cycle(Node provided, Node needed) {
    Deque<Node> queue = new ArrayDeque<>(List.of(needed));
    needed.reachedFrom = needed;
    while (provided.reachedFrom == null) {
      Node node = queue.removeFirst();
      for (Node used : node.uses) {
        if (used.reachedFrom == null) {
          used.reachedFrom = node;
          queue.addLast(used);
        }
      }
    }
    List<String> names = new ArrayList<>();
    for (Node node = provided; node != needed; node = Objects.requireNonNull(node.reachedFrom)) {
      names.add(node.name());
    }
    names.add(needed.name());
    names.add(provided.name());
    Collections.reverse(names);
    return String.join(" needs ", names);
  }
}
