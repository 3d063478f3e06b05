package org.philog.extractor.values;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.philog.engine.graph.StrongComponents;

/**
 * Picks the merges whose bounds must keep to fixed steps, and the steps.
 *
 * <p>Only a cycle through arithmetic can widen without end. Its steps are -1, 0, 1, the ends of the
 * type, and the first few literals that enter the cycle or bound it, so that a counter's range
 * comes out as its loop has it. A lookup may close a cycle that the graph does not show. What is no
 * integer is constant, not null, or anything.
 */
final class Ladders {
  /** Each literal may cost three more turns around the cycle. */
  private static final int MAX_LITERALS = 4;

  private final Graph graph;
  private final List<Node> nodes;
  private final int[] component;
  private final Map<Integer, TreeSet<Long>> literalsOfCycle = new HashMap<>();
  private final Map<TreeSet<Long>, Integer> ladders = new HashMap<>();
  private final int[] plainLadder = new int[Long.SIZE + 1];

  Ladders(Graph graph) {
    this.graph = graph;
    nodes = graph.nodes;
    component = StrongComponents.of(inputs());
  }

  void add() {
    findCycles();
    for (Node node : nodes) {
      if (node.used && (node.operation == Operation.MERGE || node.operation == Operation.LOOKUP)) {
        add(node);
      }
    }
  }

  private void add(Node node) {
    int width = (int) node.width;
    TreeSet<Long> literals = width > 1 ? literalsOfCycle.get(component[node.id]) : null;
    if (literals != null) {
      graph.nodeLadder.put(node).put(ladder(width, literals));
    } else if (width == 0 || (width > 1 && node.operation == Operation.LOOKUP)) {
      if (plainLadder[width] == 0) {
        plainLadder[width] = ladder(width, Set.of());
      }
      graph.nodeLadder.put(node).put(plainLadder[width]);
    }
  }

  private void findCycles() {
    for (Node node : nodes) {
      noteIfCreeping(node);
    }
    for (Node node : nodes) {
      noteBound(node);
    }
    RowBuffer flows = graph.nodeFlow;
    for (int row = 0; row < flows.size(); row++) {
      addLiteral(nodes.get((int) flows.number(row, 2)), nodes.get((int) flows.number(row, 1)));
    }
  }

  private void noteIfCreeping(Node node) {
    if (node.operation.isArithmetic() && (isInCycle(node, 0) || isInCycle(node, 1))) {
      literalsOfCycle.putIfAbsent(component[node.id], new TreeSet<>());
    }
  }

  private void noteBound(Node node) {
    boolean narrows = node.operation == Operation.MEET || node.operation == Operation.DIFFER;
    if (narrows && isInCycle(node, 0)) {
      Node bound = node.inputs[1];
      addLiteral(node, bound.operation.isCondition() ? bound.inputs[1] : bound);
    }
  }

  private boolean isInCycle(Node node, int input) {
    return component[node.inputs[input].id] == component[node.id];
  }

  private void addLiteral(Node member, Node literal) {
    if (literal.isLiteral() && (literal.low < -1 || literal.low > 1)) {
      TreeSet<Long> literals = literalsOfCycle.get(component[member.id]);
      if (literals != null && literals.size() < MAX_LITERALS) {
        literals.add(literal.low);
      }
    }
  }

  private int ladder(int width, Set<Long> literals) {
    long least = width == 0 ? 0 : ~Graph.top(width);
    long most = width == 0 ? Long.MAX_VALUE : Graph.top(width);
    TreeSet<Long> steps = new TreeSet<>(List.of(least, most));
    List<Long> centres = new ArrayList<>(literals);
    centres.add(0L);
    for (long centre : centres) {
      for (long step : new long[] {centre - 1, centre, centre + 1}) {
        if (step > least && step < most) {
          steps.add(step);
        }
      }
    }
    Integer ladder = ladders.get(steps);
    if (ladder == null) {
      ladder = ladders.size() + 1;
      ladders.put(steps, ladder);
      long below = least;
      for (long above : steps.tailSet(least, false)) {
        graph.ladderStep.put(ladder).put(below).put(above);
        below = above;
      }
    }
    return ladder;
  }

  /** For each node, those whose bounds its own are computed from. A comparison cannot creep. */
  private int[][] inputs() {
    RowBuffer flows = graph.nodeFlow;
    int[] unfilled = new int[nodes.size()];
    for (int row = 0; row < flows.size(); row++) {
      unfilled[(int) flows.number(row, 2)]++;
    }
    int[][] inputs = new int[nodes.size()][];
    for (Node node : nodes) {
      inputs[node.id] =
          node.operation.isTransfer() && !node.operation.isComparison()
              ? new int[] {node.inputs[0].id, node.inputs[1].id}
              : new int[unfilled[node.id]];
    }
    for (int row = 0; row < flows.size(); row++) {
      int to = (int) flows.number(row, 2);
      inputs[to][--unfilled[to]] = (int) flows.number(row, 1);
    }
    return inputs;
  }
}
