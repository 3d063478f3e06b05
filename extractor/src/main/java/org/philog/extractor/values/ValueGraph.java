package org.philog.extractor.values;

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

  /** Of the module's function bodies, only those of {@code functions} are looked at. */
  public ValueGraph(IrModule module, List<Function> functions) {
    literals = new Literals(graph, module);
    globals = new Globals(graph, module, functions);
    for (Function function : functions) {
      new FunctionWalk(this, function).run();
    }
    literals.addContents(globals);
    for (int id = graph.nodes.size() - 1; id >= 0; id--) {
      Node node = graph.nodes.get(id);
      for (Node input : node.inputs) {
        input.used |= node.used;
      }
    }
    new Ladders(graph).add();
  }

  /** Writes the rows of one relation. */
  public void write(String relation, Output out) {
    switch (relation) {
      case "node_given", "node_operation", "node_lookup" -> writeNodes(relation, out);
      case "object_constant" -> literals.writeConstants(out);
      default -> rows(relation).write(out);
    }
  }

  private void writeNodes(String relation, Output out) {
    for (Node node : graph.nodes) {
      if (node.used && relation.equals(relationOf(node))) {
        write(node, out.put(node.id));
      }
    }
  }

  private static String relationOf(Node node) {
    return switch (node.operation) {
      case GIVEN -> "node_given";
      case LOOKUP -> "node_lookup";
      case MERGE, FIELDS -> "";
      default -> "node_operation";
    };
  }

  private static void write(Node node, Output out) {
    switch (node.operation) {
      case GIVEN -> out.put(node.low).put(node.high).put(node.mode);
      case LOOKUP -> out.put(node.inputs[0].id).put(node.mode).put(node.inputs[1].id);
      default -> {
        out.put(node.operation.word).put(node.width).put(node.mode);
        out.put(node.inputs[0].id).put(node.inputs[1].id);
      }
    }
    out.end();
  }

  private RowBuffer rows(String relation) {
    return switch (relation) {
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
      case "defined_node" -> graph.definedNode;
      case "operand_node" -> graph.operandNode;
      case "identity_test" -> graph.identityTest;
      default -> throw new AssertionError(relation);
    };
  }
}
