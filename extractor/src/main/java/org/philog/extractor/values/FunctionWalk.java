package org.philog.extractor.values;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Argument;
import org.philog.ir.Block;
import org.philog.ir.Branch;
import org.philog.ir.Call;
import org.philog.ir.DominatorTree;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.Opcode;
import org.philog.ir.Phi;
import org.philog.ir.Return;
import org.philog.ir.Switch;
import org.philog.ir.Value;

/**
 * Adds one function to the graph. Blocks come in the dominator tree's order, so that a value's node
 * is known before its uses, and a condition holds until the walk leaves the block below its edge.
 */
final class FunctionWalk {
  /** All edges from one block to another. */
  private static final class Edge {
    final Block from;
    final Block to;
    final List<Phis.Entry> entries = new ArrayList<>(0);
    List<Bindings.Binding> narrowed = List.of();
    int point;

    // The least and the greatest case of a switch that take the edge.
    long low = Long.MAX_VALUE;
    long high = Long.MIN_VALUE;

    Edge(Block from, Block to, int point) {
      this.from = from;
      this.to = to;
      this.point = point;
    }
  }

  private final Graph graph;
  private final Literals literals;
  private final Function function;
  private final Globals.Signature signature;
  private final DominatorTree tree;
  private final Bindings bindings;
  private final Promises promises;
  private final Conditions conditions;
  private final Instructions instructions;
  private final Phis phis;

  // By the block's index.
  private final int[] predecessorCount;
  private final int[] points;
  private final @Nullable Edge[] latestEdgeTo;

  FunctionWalk(ValueGraph module, Function function) {
    graph = module.graph;
    literals = module.literals;
    this.function = function;
    signature = requireNonNull(module.globals.signature(function));
    tree = DominatorTree.of(function);
    bindings = new Bindings(graph, literals, function);
    promises = new Promises(graph, module.arithmetic, function);
    conditions = new Conditions(graph, module.arithmetic, bindings, promises);
    instructions = new Instructions(module, promises, bindings);
    phis = new Phis(graph, function, tree.preorder());
    int blocks = function.blocks().size();
    predecessorCount = new int[blocks];
    points = new int[blocks];
    latestEdgeTo = new Edge[blocks];
  }

  void run() {
    List<Block> order = tree.preorder();
    countPredecessors(order);
    points[0] = signature.entry();
    for (Argument argument : function.arguments()) {
      Node node = signature.parameters().get(argument.index());
      define(argument, promises.apply(node, argument.type(), argument.attributes()), points[0]);
    }
    int[] markAtDepth = new int[order.size() + 1];
    for (Block block : order) {
      int depth = tree.depth(block);
      bindings.restore(markAtDepth[depth]);
      visit(block);
      markAtDepth[depth + 1] = bindings.mark();
    }
  }

  private void countPredecessors(List<Block> blocks) {
    Block[] latest = new Block[points.length];
    for (Block block : blocks) {
      Instruction terminator = block.terminator();
      for (int i = 0; i < terminator.operandCount(); i++) {
        if (terminator.operand(i) instanceof Block target && latest[target.index()] != block) {
          latest[target.index()] = block;
          if (++predecessorCount[target.index()] == 2) {
            points[target.index()] = graph.newPoint();
          }
        }
      }
    }
  }

  private void visit(Block block) {
    int point = points[block.index()];
    graph.blockPoint.put(block).put(point);
    Edge only = predecessorCount[block.index()] == 1 ? latestEdgeTo[block.index()] : null;
    for (int i = 0; only != null && i < only.narrowed.size(); i++) {
      bindings.narrow(only.narrowed.get(i).value(), only.narrowed.get(i).node());
    }
    for (Instruction at = block.first(); at != null; at = at.next()) {
      if (at instanceof Phi phi) {
        define(phi, phis.define(phi, point), point);
      } else {
        visit(at, point);
      }
    }
    leave(block, point);
  }

  private void visit(Instruction instruction, int point) {
    if (instruction instanceof Call call && call.isIntrinsic("llvm.assume")) {
      conditions.assume(call);
      return;
    }
    for (int i = 0; i < instruction.operandCount() && bindings.mark() > 0; i++) {
      Value operand = instruction.operand(i);
      if (Bindings.isLocal(operand) && bindings.get(operand).equated) {
        graph.operandNode.put(instruction).put(i).put(bindings.get(operand)).put(point);
      }
    }
    Node node = instructions.translate(instruction, point);
    if (instruction.hasResult()) {
      define(instruction, node, point);
    } else if (instruction instanceof Return && signature.result() != null) {
      graph.flow(point, bindings.get(instruction.operand(0)), signature.result());
    }
  }

  private void define(Value value, Node node, int point) {
    bindings.define(value, node);
    int width = Graph.width(value.type());
    if (!node.isStruct() && (width > 0 || node.id != graph.unknown(0).id)) {
      boolean isSettled = node.operation == Operation.GIVEN && !node.isLiteral();
      (isSettled ? graph.settledNode : graph.valueNode).put(value).put(node).put(point).put(width);
    }
  }

  private void leave(Block block, int point) {
    Instruction terminator = block.terminator();
    boolean chooses =
        terminator.opcode() == Opcode.INDIRECTBR
            || (terminator instanceof Branch branch && branch.isConditional())
            || (terminator instanceof Switch choice && Graph.width(choice.condition().type()) > 0);
    List<Edge> edges = new ArrayList<>(2);
    for (int i = 0; i < terminator.operandCount(); i++) {
      if (terminator.operand(i) instanceof Block target && !hasEdge(block, target)) {
        Edge edge = new Edge(block, target, chooses ? graph.newPoint() : point);
        latestEdgeTo[target.index()] = edge;
        edges.add(edge);
      }
    }
    if (chooses) {
      addGates(terminator, point, edges);
    }
    for (Phis.Entry entry = phis.entriesFrom(block); entry != null; entry = entry.next()) {
      if (hasEdge(block, entry.phi().block())) {
        edgeTo(entry.phi().block()).entries.add(entry);
      }
    }
    for (int i = 0; i < edges.size(); i++) {
      Edge edge = edges.get(i);
      if (chooses) {
        graph.edgePoint.put(block).put(edge.to).put(point).put(edge.point);
      }
      follow(edge, chooses && edges.size() > 1);
    }
  }

  private void addGates(Instruction terminator, int point, List<Edge> edges) {
    Node chooser = bindings.get(terminator.operand(0));
    if (terminator instanceof Branch branch) {
      graph.gate(point, chooser, -1, -1, edgeTo(branch.ifTrue()).point);
      graph.gate(point, chooser, 0, 0, edgeTo(branch.ifFalse()).point);
    } else if (terminator instanceof Switch choice) {
      addCaseGates(choice, chooser, point);
    } else {
      for (Edge edge : edges) {
        long address = literals.address(edge.to);
        graph.gate(point, chooser, address, address, edge.point);
      }
    }
  }

  /** The default gets a gate for each stretch between the cases. */
  private void addCaseGates(Switch choice, Node chooser, int point) {
    long[] values = new long[choice.caseCount()];
    for (int i = 0; i < values.length; i++) {
      values[i] = choice.caseValue(i).longValue();
      Edge edge = edgeTo(choice.caseTarget(i));
      edge.low = Math.min(edge.low, values[i]);
      edge.high = Math.max(edge.high, values[i]);
      graph.gate(point, chooser, values[i], values[i], edge.point);
    }
    Arrays.sort(values);
    int otherwise = edgeTo(choice.defaultTarget()).point;
    long first = Long.MIN_VALUE;
    for (long value : values) {
      if (first < value) {
        graph.gate(point, chooser, first, value - 1, otherwise);
      }
      first = value + 1;
    }
    if (values.length == 0 || values[values.length - 1] < Long.MAX_VALUE) {
      graph.gate(point, chooser, first, Long.MAX_VALUE, otherwise);
    }
  }

  private void follow(Edge edge, boolean isChosen) {
    boolean isOnlyWayIn = predecessorCount[edge.to.index()] == 1;
    int mark = bindings.mark();
    Instruction terminator = edge.from.terminator();
    if (isChosen && (isOnlyWayIn || !edge.entries.isEmpty())) {
      if (terminator instanceof Branch branch) {
        conditions.assume(branch.condition(), edge.to == branch.ifTrue());
      } else if (terminator instanceof Switch choice && edge.to != choice.defaultTarget()) {
        conditions.assumeWithin(choice.condition(), edge.low, edge.high);
      }
    }
    for (int i = 0; i < edge.entries.size(); i++) {
      Phis.Entry entry = edge.entries.get(i);
      phis.flow(entry, edge.point, bindings.get(entry.value()));
    }
    if (isOnlyWayIn) {
      points[edge.to.index()] = edge.point;
      edge.narrowed = bindings.since(mark);
    } else {
      graph.pointLeads.put(edge.point).put(points[edge.to.index()]);
    }
    bindings.restore(mark);
  }

  private boolean hasEdge(Block from, Block to) {
    Edge edge = latestEdgeTo[to.index()];
    return edge != null && edge.from == from;
  }

  private Edge edgeTo(Block target) {
    return requireNonNull(latestEdgeTo[target.index()]);
  }
}
