package org.philog.extractor;

import java.util.List;
import org.philog.extractor.values.ValueGraph;

/** The graph on which constants and intervals are propagated: {@code constants/graph.dl}. */
final class ValueFacts implements Topic {
  @Override
  public List<String> gives() {
    return List.of(
        "node_given",
        "node_operation",
        "node_flow",
        "node_lookup",
        "object_content",
        "object_extent",
        "object_constant",
        "node_ladder",
        "ladder_step",
        "point_leads",
        "point_gate",
        "function_point",
        "block_point",
        "edge_point",
        "parameter_node",
        "result_node",
        "variable_node",
        "value_node",
        "settled_node",
        "defined_node",
        "operand_node",
        "identity_test");
  }

  @Override
  public void extract(String relation, Scope scope, Output out) {
    ValueGraph graph = scope.kept(ValueGraph.class);
    if (graph == null) {
      graph = scope.keep(new ValueGraph(scope.module, scope.functions));
    }
    graph.write(relation, out);
  }
}
