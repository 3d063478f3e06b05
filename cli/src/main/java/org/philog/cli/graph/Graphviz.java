package org.philog.cli.graph;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Lays graphs out with the {@code dot} on PATH. */
public final class Graphviz {
  /** Past this, {@code dot} takes minutes and the picture cannot be read. */
  static final int MOST_EDGES = 5000;

  private Graphviz() {}

  /** One SVG document for each graph. A failure's message is for the user. */
  public static List<String> svg(List<Graph> graphs) throws IOException {
    StringBuilder source = new StringBuilder();
    for (Graph graph : graphs) {
      if (graph.edges() > MOST_EDGES) {
        throw new IOException(
            "a drawing may have "
                + MOST_EDGES
                + " edges, and this one has "
                + graph.edges()
                + "; narrow the goal, or write a .dot file");
      }
      source.append(graph.dot());
    }
    Path input = Files.createTempFile("philog", ".dot");
    Path errors = Files.createTempFile("philog", ".log");
    try {
      Files.writeString(input, source);
      return List.of(run(input, errors).split("(?=<\\?xml )"));
    } finally {
      Files.delete(input);
      Files.delete(errors);
    }
  }

  private static String run(Path input, Path errors) throws IOException {
    Process dot;
    try {
      dot =
          new ProcessBuilder("dot", "-Tsvg")
              .redirectInput(input.toFile())
              .redirectError(errors.toFile())
              .start();
    } catch (IOException missing) {
      throw new IOException(
          "drawing needs Graphviz's dot on PATH; install the package graphviz, or write a .dot file",
          missing);
    }
    try {
      String svg = new String(dot.getInputStream().readAllBytes(), UTF_8);
      if (dot.waitFor() != 0) {
        throw new IOException("dot failed: " + Files.readString(errors).strip());
      }
      return svg;
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    } finally {
      dot.destroy();
    }
  }
}
