package org.philog.extractor.values;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.ir.GlobalValue;
import org.philog.ir.IntType;
import org.philog.ir.StructType;
import org.philog.ir.Type;

/** The nodes, points and rows made so far. Each buffer is named after its relation. */
final class Graph {
  /** The point that always runs. */
  static final int ALWAYS = 0;

  /** A struct with more fields is one value. */
  static final int MAX_FIELDS = 16;

  final List<Node> nodes = new ArrayList<>();

  final RowBuffer nodeGiven = new RowBuffer(0, 4);
  final RowBuffer nodeLookup = new RowBuffer(0, 4);
  final RowBuffer nodeFlow = new RowBuffer(0, 3);
  final RowBuffer objectContent = new RowBuffer(0, 3);
  final RowBuffer objectExtent = new RowBuffer(0, 3);
  final RowBuffer nodeLadder = new RowBuffer(0, 2);
  final RowBuffer ladderStep = new RowBuffer(0, 3);
  final RowBuffer pointLeads = new RowBuffer(0, 2);
  final RowBuffer pointGate = new RowBuffer(0, 5);
  final RowBuffer functionPoint = new RowBuffer(1, 1);
  final RowBuffer blockPoint = new RowBuffer(1, 1);
  final RowBuffer edgePoint = new RowBuffer(2, 2);
  final RowBuffer parameterNode = new RowBuffer(1, 2);
  final RowBuffer resultNode = new RowBuffer(1, 2);
  final RowBuffer variableNode = new RowBuffer(1, 2);
  final RowBuffer valueNode = new RowBuffer(1, 3);
  final RowBuffer settledNode = new RowBuffer(1, 3);
  final RowBuffer definedNode = new RowBuffer(1, 3);
  final RowBuffer operandNode = new RowBuffer(1, 3);
  final RowBuffer identityTest = new RowBuffer(1, 3);

  private final Map<Node, Node> unique = new HashMap<>();
  private final @Nullable Node[] unknownOfWidth = new Node[Long.SIZE + 1];
  private int points = ALWAYS + 1;

  /** The bits of an integer that the rules compute with; 0 for any other type. */
  static int width(Type type) {
    return type instanceof IntType integer && integer.bits() <= Long.SIZE ? integer.bits() : 0;
  }

  /** The greatest signed number of a width. */
  static long top(long width) {
    return ~(-1L << (width - 1));
  }

  static boolean hasFields(Type type) {
    return type instanceof StructType struct && struct.fields().size() <= MAX_FIELDS;
  }

  Node literal(long value) {
    return given(value, value, 0);
  }

  Node given(long low, long high, long gap) {
    return shared(new Node(low, high, gap));
  }

  Node nonNull() {
    return given(1, Long.MAX_VALUE, 0);
  }

  Node unknown(int width) {
    Node node = unknownOfWidth[width];
    if (node == null) {
      node = width == 0 ? given(0, Long.MAX_VALUE, 0) : given(~top(width), top(width), 0);
      unknownOfWidth[width] = node;
    }
    return node;
  }

  Node unknown(Type type) {
    return hasFields(type) ? eachField((StructType) type, false) : unknown(width(type));
  }

  /** A node of its own, with nothing flowing in yet. */
  Node merge(Type type) {
    return hasFields(type) ? eachField((StructType) type, true) : merge(width(type));
  }

  Node merge(int width) {
    return add(new Node(Operation.MERGE, width, 0));
  }

  Node apply(Operation operation, long width, long mode, Node left, Node right) {
    return shared(new Node(operation, width, mode, left, right));
  }

  Node apply(Operation operation, long width, long mode, Node operand) {
    return apply(operation, width, mode, operand, operand);
  }

  static Node struct(Node... fields) {
    return new Node(Operation.FIELDS, 0, 0, fields);
  }

  /** Both nodes are of one type. */
  void flow(int point, Node from, Node to) {
    for (int i = 0; i < to.partCount(); i++) {
      nodeFlow.put(point).put(from.part(i)).put(to.part(i));
    }
  }

  /** Adds a row for each part of a merge, with the node of all that the part could be. */
  void open(RowBuffer relation, GlobalValue owner, Node merge) {
    for (int i = 0; i < merge.partCount(); i++) {
      relation.put(owner).put(merge.part(i)).put(unknown((int) merge.part(i).width));
    }
  }

  int newPoint() {
    return points++;
  }

  void gate(int from, Node node, long low, long high, int to) {
    pointGate.put(from).put(node).put(low).put(high).put(to);
  }

  /** A new point that runs if {@code from} does and the {@code i1} may have this value. */
  int gate(int from, Node condition, boolean value) {
    int to = newPoint();
    gate(from, condition, value ? -1 : 0, value ? -1 : 0, to);
    return to;
  }

  private Node eachField(StructType type, boolean merges) {
    Node[] fields = new Node[type.fields().size()];
    for (int i = 0; i < fields.length; i++) {
      int width = width(type.fields().get(i));
      fields[i] = merges ? merge(width) : unknown(width);
    }
    return struct(fields);
  }

  private Node shared(Node node) {
    Node known = unique.putIfAbsent(node, node);
    return known != null ? known : add(node);
  }

  private Node add(Node node) {
    node.id = nodes.size();
    nodes.add(node);
    return node;
  }
}
