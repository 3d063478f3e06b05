package org.philog.cli.graph;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.philog.analysis.Row;
import org.philog.extractor.Symbols;

/** Rows as a directed graph. Text appears only in labels, so no name can be taken for DOT. */
public final class Graph {
  private static final int LONGEST_LABEL = 4000;

  private final List<Row> rows;
  private final Map<String, String> nodeOfText = new LinkedHashMap<>();
  private final UnaryOperator<String> labels;

  /** Each node's name is {@code prefix} and a number. */
  public Graph(List<Row> rows, String prefix) {
    this(rows, prefix, UnaryOperator.identity());
  }

  Graph(List<Row> rows, String prefix, UnaryOperator<String> labels) {
    this.rows = rows;
    this.labels = labels;
    for (Row row : rows) {
      nodeOfText.putIfAbsent(row.text(0), prefix + nodeOfText.size());
      nodeOfText.putIfAbsent(row.text(1), prefix + nodeOfText.size());
    }
  }

  int edges() {
    return rows.size();
  }

  /** For each value, the name of its node, which is also its {@code id} in SVG. */
  Map<String, String> nodes() {
    return nodeOfText;
  }

  public String dot() {
    StringBuilder dot = new StringBuilder("digraph {\n");
    dot.append("  graph [bgcolor=transparent, ranksep=0.3];\n");
    dot.append(
        "  node [shape=box, style=\"rounded,filled\", fillcolor=white, height=0.3, fontname=monospace, fontsize=11];\n");
    dot.append("  edge [arrowsize=0.7, fontname=monospace, fontsize=10];\n");
    nodeOfText.forEach(
        (text, node) ->
            dot.append("  ")
                .append(node)
                .append(" [id=")
                .append(node)
                .append(", label=")
                .append(quoted(labels.apply(text)))
                .append("];\n"));
    for (Row row : rows) {
      List<String> cells = row.texts();
      dot.append("  ")
          .append(nodeOfText.get(cells.get(0)))
          .append(" -> ")
          .append(nodeOfText.get(cells.get(1)));
      if (cells.size() > 2) {
        dot.append(" [label=")
            .append(
                quoted(
                    String.join(
                        ", ", cells.subList(2, cells.size()).stream().map(labels).toList())))
            .append(']');
      }
      dot.append(";\n");
    }
    return dot.append("}\n").toString();
  }

  /** Graphviz reads backslashes and entities in a label, and limits a string's length. */
  private static String quoted(String text) {
    String shown = text.length() > LONGEST_LABEL ? text.substring(0, LONGEST_LABEL) + "..." : text;
    return '"'
        + Symbols.printable(shown).replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;")
        + '"';
  }
}
