package org.philog.cli.graph;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Analysis;
import org.philog.analysis.Row;
import org.philog.analysis.Table;
import org.philog.ir.Block;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.Value;

/**
 * One self-contained page: for each function, its IR beside the graph, its loops and derived facts.
 * If every edge lies within a function, each function has its own graph; otherwise all share one.
 */
public final class Page {
  private static final int MOST_FUNCTIONS = 2000;
  private static final int DEEPEST_SHADE = 4;

  /** Shown for each function, by the value in their first column. */
  private static final List<String> FACTS =
      List.of(
          "loop_depth",
          "trip_count",
          "backedge_count",
          "idom",
          "ipdom",
          "dom_frontier",
          "stride",
          "constant_value");

  private final Analysis analysis;
  private final String module;
  private final String goal;
  private final Table rows;
  private final StringBuilder html = new StringBuilder();
  private final Map<String, Map<Value, List<Row>>> facts = new LinkedHashMap<>();

  public Page(Analysis analysis, String module, String goal, Table rows) {
    this.analysis = analysis;
    this.module = module;
    this.goal = goal;
    this.rows = rows;
  }

  /** A failure's message is for the user. */
  public String render() throws IOException {
    Map<Function, List<Row>> rowsOfFunction = new LinkedHashMap<>();
    boolean local = !rows.isEmpty();
    for (Row row : rows) {
      Function from = owner(row.valueOrNull(0));
      Function to = owner(row.valueOrNull(1));
      local &= from != null && from == to && !(row.valueOrNull(0) instanceof Function);
      for (Function function : new Function[] {to, from}) {
        if (function != null) {
          rowsOfFunction.computeIfAbsent(function, absent -> new ArrayList<>());
        }
      }
      if (from != null) {
        rowsOfFunction.computeIfAbsent(from, absent -> new ArrayList<>()).add(row);
      }
    }
    List<Function> functions = new ArrayList<>(rowsOfFunction.keySet());
    functions.sort(Comparator.comparingInt(Function::index));
    if (functions.size() > MOST_FUNCTIONS) {
      throw new IOException(
          "a page may show "
              + MOST_FUNCTIONS
              + " functions, and this one has "
              + functions.size()
              + "; narrow the goal");
    }
    List<Graph> graphs = new ArrayList<>();
    for (Function function : local ? functions : List.<Function>of()) {
      graphs.add(
          new Graph(
              rowsOfFunction.getOrDefault(function, List.of()),
              "f" + graphs.size() + "n",
              text -> within(function, text)));
    }
    write(functions, local ? graphs : List.of(new Graph(rows, "n")));
    return html.toString();
  }

  private static @Nullable Function owner(@Nullable Value value) {
    Function function =
        value instanceof Function whole ? whole : value == null ? null : value.enclosingFunction();
    return function == null || function.isDeclaration() ? null : function;
  }

  private static String within(Function function, String identifier) {
    String prefix = function.identifier() + ":";
    return identifier.startsWith(prefix) ? identifier.substring(prefix.length()) : identifier;
  }

  private void write(List<Function> functions, List<Graph> graphs) throws IOException {
    List<String> pictures = Graphviz.svg(graphs);
    for (String relation : FACTS) {
      facts.put(relation, analysis.library().relation(relation).sorted().groupBy(0));
    }
    Map<Value, List<Row>> depths = analysis.library().relation("block_depth").groupBy(0);
    html.append("<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>")
        .append(escaped(module))
        .append("</title>\n");
    html.append("<style>\n")
        .append(resource("page.css"))
        .append("</style>\n<header><b>")
        .append(escaped(module));
    html.append("</b> <code>")
        .append(escaped(goal))
        .append("</code> <select aria-label=\"Function\">");
    for (Function function : functions) {
      html.append("<option data-id=\"")
          .append(escaped(function.identifier()))
          .append("\">")
          .append(escaped(function.identifier()))
          .append("</option>");
    }
    html.append(
        "</select> <span>Click a node, a line or a fact.</span></header>\n<main>\n<section id=\"ir\">\n");
    functions.forEach(function -> writeIr(function, depths));
    html.append("</section>\n<section id=\"graph\">\n");
    for (int at = 0; at < graphs.size(); at++) {
      writeGraph(graphs.get(at), pictures.get(at));
    }
    html.append("</section>\n<section id=\"facts\">\n");
    functions.forEach(this::writeFacts);
    html.append("</section>\n</main>\n<script>\n")
        .append(resource("page.js"))
        .append("</script>\n</html>\n");
  }

  private void writeIr(Function function, Map<Value, List<Row>> depths) {
    html.append("<div>");
    line(function, "header", IrText.line(function));
    for (Block block : function.blocks()) {
      List<Row> depth = depths.getOrDefault(block, List.of());
      html.append("<div class=\"depth")
          .append(depth.isEmpty() ? 0 : Math.min(DEEPEST_SHADE, depth.get(0).number(1)))
          .append("\">");
      line(block, "label", IrText.label(block));
      for (Instruction instruction : block) {
        line(instruction, "instruction", "  " + IrText.withoutMetadata(IrText.whole(instruction)));
      }
      html.append("</div>\n");
    }
    html.append("</div>\n");
  }

  private void line(Value value, String kind, String text) {
    html.append("<pre class=\"")
        .append(kind)
        .append("\" data-id=\"")
        .append(escaped(value.identifier()))
        .append("\">")
        .append(escaped(text))
        .append("</pre>");
  }

  private void writeGraph(Graph graph, String svg) {
    html.append("<div>").append(svg, svg.indexOf("<svg"), svg.length());
    graph
        .nodes()
        .forEach(
            (text, node) ->
                html.append("<i data-node=\"")
                    .append(node)
                    .append("\" data-of=\"")
                    .append(escaped(text))
                    .append("\"></i>"));
    html.append("</div>\n");
  }

  private void writeFacts(Function function) {
    List<Value> subjects = new ArrayList<>(function.arguments());
    for (Block block : function.blocks()) {
      subjects.add(block);
      subjects.addAll(block.instructions());
    }
    html.append("<div>");
    facts.forEach(
        (relation, bySubject) -> {
          List<Row> found =
              subjects.stream()
                  .flatMap(subject -> bySubject.getOrDefault(subject, List.of()).stream())
                  .toList();
          if (!found.isEmpty()) {
            html.append("<h2>").append(relation).append("</h2><table>");
            found.forEach(row -> writeFact(function, row));
            html.append("</table>\n");
          }
        });
    html.append("</div>\n");
  }

  private void writeFact(Function function, Row row) {
    html.append("<tr data-id=\"").append(escaped(row.text(0))).append("\">");
    for (String cell : row.texts()) {
      html.append("<td>").append(escaped(within(function, cell))).append("</td>");
    }
    html.append("</tr>");
  }

  private static String escaped(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
