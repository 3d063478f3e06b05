package org.philog.tests.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Times {@code ./philog lsp} from sending an edit until its diagnostics have arrived.
 *
 * <p>Run it from the project's root as a single source file. It makes two files of 1,000 lines, and
 * also times any rule files that are named. The edits put a wrong rule at the top of the file and
 * take it out again, and each answer must report that error just when it is there.
 */
public final class EditLatency {
  private static final int LINES = 1000;
  private static final int WARMING_EDITS = 10;
  private static final int TIMED_EDITS = 100;
  private static final String WRONG = "no_such_relation(1).";

  private final Process server;
  private final InputStream replies;

  private EditLatency() throws IOException {
    server =
        new ProcessBuilder("./philog", "lsp", "examples/matrix.ll")
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    replies = new BufferedInputStream(server.getInputStream());
  }

  public static void main(String[] files) throws IOException {
    Path scratch = Files.createDirectories(Path.of("tests", "target", "latency"));
    List<Path> all = new ArrayList<>();
    all.add(Files.write(scratch.resolve("plain.dl"), plain()));
    all.add(Files.write(scratch.resolve("library.dl"), overTheLibrary()));
    Arrays.stream(files).map(Path::of).forEach(all::add);
    for (Path file : all) {
      new EditLatency().measure(file);
    }
  }

  /** Recursion, negation and an aggregate over relations of its own. */
  private static List<String> plain() {
    String rules =
        """
        .decl rN(a: number, b: number) .output rN
        rN(a, b) :- rM(a, b), !rM(b, a).
        rN(a, c) :- rN(a, b), rM(b, c), a != c.
        rN(a, n) :- rM(a, _), n = count : { rM(a, b), b > N }.
        """;
    List<String> lines = new ArrayList<>(List.of(".decl r0(a: number, b: number)", "r0(1, 2)."));
    for (int n = 1; lines.size() < LINES; n++) {
      rules.replace("N", "" + n).replace("M", "" + (n - 1)).lines().forEach(lines::add);
    }
    return lines;
  }

  /** Two lines for each public relation of the library, but one that needs an argument given. */
  private static List<String> overTheLibrary() throws IOException {
    String schema =
        new String(
            new ProcessBuilder("./philog", "schema").start().getInputStream().readAllBytes(),
            UTF_8);
    List<MatchResult> relations =
        Pattern.compile("(?m)^(?!value_origin\\()([\\w.]+)\\((.*)\\)$")
            .matcher(schema)
            .results()
            .toList();
    List<String> lines = new ArrayList<>();
    for (int n = 0; lines.size() < LINES; n++) {
      MatchResult relation = relations.get(n % relations.size());
      String columns = relation.group(2);
      String variables =
          IntStream.range(0, columns.split(":", -1).length - 1)
              .mapToObj(column -> "v" + column)
              .collect(Collectors.joining(", "));
      lines.add(".decl copy%d(%s)".formatted(n, columns));
      lines.add("copy%d(%s) :- %s(%2$s).".formatted(n, variables, relation.group(1)));
    }
    return lines;
  }

  private void measure(Path file) throws IOException {
    String document = "'uri': " + quoted(file.toUri().toString());
    String text = "\n" + Files.readString(file);
    long start = System.nanoTime();
    send("'id': 1, 'method': 'initialize', 'params': {'capabilities': {}}");
    send("'method': 'initialized', 'params': {}");
    send(
        "'method': 'textDocument/didOpen', 'params': {'textDocument': {%s, 'languageId': 'datalog', 'version': 0, 'text': %s}}"
            .formatted(document, quoted(text)));
    awaitDiagnostics(0, false);
    double first = (System.nanoTime() - start) / 1e6;
    double[] times = new double[TIMED_EDITS];
    for (int version = 1; version <= WARMING_EDITS + TIMED_EDITS; version++) {
      boolean isWrong = version % 2 == 1;
      start = System.nanoTime();
      // The comment makes every version a text that the server has not seen.
      send(
          "'method': 'textDocument/didChange', 'params': {'textDocument': {%s, 'version': %d}, 'contentChanges': [{'range': {'start': {'line': 0, 'character': 0}, 'end': {'line': 1, 'character': 0}}, 'text': '%s // %2$d\\n'}]}"
              .formatted(document, version, isWrong ? WRONG : ""));
      awaitDiagnostics(version, isWrong);
      times[version % TIMED_EDITS] = (System.nanoTime() - start) / 1e6;
    }
    server.getOutputStream().close();
    Arrays.sort(times);
    System.out.printf(
        "%-20s %5d lines | from the start %5.0f ms | an edit: median %4.0f ms, slowest %4.0f ms%n",
        file.getFileName(),
        text.lines().count(),
        first,
        times[TIMED_EDITS / 2],
        times[TIMED_EDITS - 1]);
  }

  private void awaitDiagnostics(int version, boolean isWrong) throws IOException {
    Pattern current = Pattern.compile("\"version\":" + version + "\\b");
    String message = receive();
    while (!message.contains("publishDiagnostics") || !current.matcher(message).find()) {
      message = receive();
    }
    if (message.contains("unknown relation no_such_relation") != isWrong
        || (!isWrong && message.contains("\"severity\":1"))) {
      throw new IllegalStateException("wrong diagnostics: " + message);
    }
  }

  /** A JSON string, in the single quotes that {@link #send} takes. */
  private static String quoted(String text) {
    return text.chars()
        .mapToObj(c -> c < ' ' || "\"'\\".indexOf(c) >= 0 ? "\\u%04x".formatted(c) : "" + (char) c)
        .collect(Collectors.joining("", "'", "'"));
  }

  private void send(String members) throws IOException {
    byte[] body = ("{'jsonrpc': '2.0', " + members + "}").replace('\'', '"').getBytes(UTF_8);
    server.getOutputStream().write(("Content-Length: " + body.length + "\r\n\r\n").getBytes(UTF_8));
    server.getOutputStream().write(body);
    server.getOutputStream().flush();
  }

  private String receive() throws IOException {
    StringBuilder header = new StringBuilder();
    while (header.indexOf("\r\n\r\n") < 0) {
      int next = replies.read();
      if (next < 0) {
        throw new EOFException("the server has ended");
      }
      header.append((char) next);
    }
    return new String(
        replies.readNBytes(Integer.parseInt(header.toString().replaceAll("\\D", ""))), UTF_8);
  }
}
