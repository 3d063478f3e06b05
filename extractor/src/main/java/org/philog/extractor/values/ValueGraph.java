package org.philog.extractor.values;

import java.util.ArrayList;
import java.util.List;
import org.philog.extractor.Output;
import org.philog.ir.Function;
import org.philog.ir.IrModule;

/** A module as the relations of {@code constants/graph.dl}. */
public final class ValueGraph {
  final Graph graph = new Graph();
  final Arithmetic arithmetic = new Arithmetic(graph);
  final Literals literals;
  final Globals globals;
  private final List<Node> operations = new ArrayList<>();

  /** Of the module's function bodies, only those of {@code functions} are looked at. */
  public ValueGraph(IrModule module, List<Function> functions) {
    literals = new Literals(graph, module);
    globals = new Globals(graph, module, functions);
    for (Function function : functions) {
      new FunctionWalk(this, function).run();
    }
    literals.addContents(globals);
    for (int id = graph.nodes.size() - 1; id >= 0; id--) {
      addIfUsed(graph.nodes.get(id));
    }
    new Ladders(graph).add();
  }

  /** Writes the rows of one relation. */
  public void write(String relation, Output out) {
    switch (relation) {
      case "node_operation" -> {
        for (Node node : operations) {
          writeOperation(node, out);
        }
      }
      case "object_constant" -> literals.writeConstants(out);
      default -> rows(relation).write(out);
    }
  }

  /** A node's users come after it, so they have all been seen. */
  private void addIfUsed(Node node) {
    if (!node.used) {
      return;
    }
    if (node.operation == Operation.GIVEN) {
      graph.nodeGiven.put(node).put(node.low).put(node.high).put(node.mode);
    } else if (node.operation == Operation.LOOKUP) {
      graph.nodeLookup.put(node).put(node.inputs[0]).put(node.mode).put(node.inputs[1]);
    } else if (node.operation.isTransfer()) {
      node.inputs[0].used = true;
      node.inputs[1].used = true;
      operations.add(node);
    }
  }

  private static void writeOperation(Node node, Output out) {
    out.put(node.id).put(node.operation.word).put(node.width).put(node.mode);
    out.put(node.inputs[0].id).put(node.inputs[1].id).end();
  }

  private RowBuffer rows(String relation) {
    return switch (relation) {
      case "node_given" -> graph.nodeGiven;
      case "node_lookup" -> graph.nodeLookup;
      case "node_flow" -> graph.nodeFlow;
      case "object_content" -> graph.objectContent;
      case "object_extent" -> graph.objectExtent;
      case "node_ladder" -> graph.nodeLadder;
      case "ladder_step" -> graph.ladderStep;
      case "point_leads" -> graph.pointLeads;
      case "point_gate" -> graph.pointGate;
      case "function_point" -> graph.functionPoint;
      case "block_point" -> graph.blockPoint;
      case "edge_point" -> graph.edgePoint;
      case "parameter_node" -> graph.parameterNode;
      case "result_node" -> graph.resultNode;
      case "variable_node" -> graph.variableNode;
      case "value_node" -> graph.valueNode;
      case "settled_node" -> graph.settledNode;
      case "defined_node" -> graph.definedNode;
      case "operand_node" -> graph.operandNode;
      case "identity_test" -> graph.identityTest;
      default -> throw new AssertionError(relation);
    };
  }
}
