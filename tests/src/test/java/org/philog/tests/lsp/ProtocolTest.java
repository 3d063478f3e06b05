package org.philog.tests.lsp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.philog.tests.support.Philog;
import org.philog.tests.support.Tools;

/** Whatever a client sends, the server goes on. Closing an editor checks that it still answers. */
class ProtocolTest {
  private static final String WRONG = "nope(1).";

  @TempDir Path folder;

  private static String request(String rest) {
    return "{\"jsonrpc\":\"2.0\",\"id\":77," + rest + "}";
  }

  @Test
  void aMalformedMessageGetsAnErrorAndTheNextOneAnAnswer() throws IOException {
    try (Editor editor = Editor.start(folder)) {
      for (String body :
          List.of("", "{", "not json", "[]", "42", "null", "{}", "\0\0", "[".repeat(100_000))) {
        editor.frame(body);
        assertThat(Editor.error(editor.take(message -> message.has("error"))))
            .as(body)
            .startsWith("-32700");
      }
      Map<String, String> codes =
          Map.of(
              "\"method\":\"no/such\"", "-32601",
              "\"method\":\"textDocument/hover\"", "-32602",
              "\"method\":\"textDocument/hover\",\"params\":{}", "-32602",
              "\"method\":\"textDocument/hover\",\"params\":{\"textDocument\":7}", "-32602",
              "\"method\":\"workspace/symbol\",\"params\":{\"query\":\"\"}", "-32601",
              "\"method\":\"workspace/executeCommand\",\"params\":{\"command\":\"philog.runGoal\"}",
                  "-32602",
              "\"method\":\"textDocument/documentSymbol\",\"params\":{\"textDocument\":{\"uri\":\"file:///\\u0000%zz\"}}",
                  "-32803",
              "\"method\":\"initialize\",\"params\":{\"capabilities\":{}}", "-32600");
      codes.forEach(
          (rest, code) -> {
            editor.frame(request(rest));
            assertThat(Editor.error(editor.reply(77))).as(rest).startsWith(code);
          });
      editor.frame("{\"jsonrpc\":\"2.0\",\"id\":5,\"result\":1}");
      editor.frame("{\"jsonrpc\":\"2.0\",\"method\":\"textDocument/didOpen\"}");
      editor.notify(
          "textDocument/didChange",
          Map.of(
              "textDocument",
              Map.of("uri", "file:///never/opened.dl", "version", 1),
              "contentChanges",
              List.of(Map.of("text", ""))));
      assertThat(editor.open("a.dl", WRONG)).hasSize(1);
    }
  }

  @Test
  void aWrongHeaderCostsOnlyItsOwnMessage() throws IOException {
    try (Editor editor = Editor.start(folder)) {
      List<String> damaged =
          new ArrayList<>(
              List.of(
                  "garbage without an end",
                  "Content-Type: x\r\n\r\n{}",
                  "Content-Length: -5\r\n\r\n{}",
                  "Content-Length: ten\r\n\r\n{}",
                  "Content-Length: 99999999999999999999999\r\n\r\n{}",
                  "Content-Length: 2000000000\r\n\r\n{}",
                  "Content-Length: 5000\r\n\r\n{\"cut\":",
                  "Content-Length: 7\r\n"));
      IntStream.rangeClosed(0, 40)
          .forEach(length -> damaged.add("Content-Length: " + length + "\r\n\r\n{\"a\":1}"));
      for (String bytes : damaged) {
        editor.raw(bytes);
        assertThat(editor.open("a.dl", WRONG)).as(bytes).hasSize(1);
      }
      String body = request("\"method\":\"no/such\"");
      editor.raw(
          "content-length:"
              + body.length()
              + "\r\nContent-Type: application/vscode-jsonrpc; charset=utf-8\r\n\r\n"
              + body);
      assertThat(Editor.error(editor.reply(77))).startsWith("-32601");
    }
  }

  @Test
  void theOrderOfInitializeShutdownAndExitIsKept() throws IOException {
    try (Editor editor = Editor.connect(folder)) {
      assertThat(
              Editor.error(
                  editor.reply(
                      editor.send("textDocument/documentSymbol", editor.document("a.dl")))))
          .startsWith("-32002");
      editor.initialize().frame("{\"jsonrpc\":\"2.0\",\"method\":\"exit\"}");
      assertThat(editor.status()).isEqualTo(1);
    }
  }

  private static String megabyte(IntFunction<String> piece) {
    StringBuilder text = new StringBuilder();
    for (int at = 0; text.length() < 1 << 20; at++) {
      text.append(piece.apply(at));
    }
    return text.toString();
  }

  static Stream<Named<String>> megabytes() {
    String a = ".decl a(x: number) a(1).\n";
    return Stream.of(
        Named.of(
            "rules",
            a
                + megabyte(
                    n -> ".decl r" + n + "(x: number)\nr" + n + "(x) :- a(x), x < " + n + ".\n")),
        Named.of(
            "errors",
            a
                + megabyte(
                    n -> ".decl r" + n + "(x: number) r" + n + "(x) :- unknown" + n + "(x, y).\n")),
        Named.of("one line", ".decl a(s: symbol) " + megabyte(n -> "a(\"😀" + n + "\"). ")),
        Named.of(
            "one rule",
            a + "a(x0) :- " + megabyte(n -> "a(x" + n + "), x" + n + " = y" + n + ", ") + "true."),
        Named.of("one doc", megabyte(n -> "/// doc\n") + a),
        Named.of("macros", megabyte(n -> "#define M" + n + " M" + (n + 1) + "\n") + "M0"),
        Named.of("brackets", "a(" + "(".repeat(1 << 20)),
        Named.of("components", megabyte(n -> ".comp C {")),
        Named.of("one name", megabyte(n -> "a.")));
  }

  @ParameterizedTest
  @MethodSource("megabytes")
  void aMegabyteIsServedAndHoldsUpNoOtherFile(String text) throws IOException {
    try (Editor editor = Editor.start(folder)) {
      editor.show("big.dl", text);
      assertThat(editor.open("small.dl", WRONG)).hasSize(1);
      editor.notification(
          "textDocument/publishDiagnostics",
          params -> params.get("uri").getAsString().endsWith("big.dl"));
      Map<String, Object> end = new HashMap<>(editor.document("big.dl"));
      end.put("position", Map.of("line", 1, "character", 1 << 19));
      for (String method : List.of("completion", "hover", "signatureHelp", "definition")) {
        editor.result("textDocument/" + method, end);
      }
      assertThat(editor.replace("big.dl", text, WRONG)).hasSize(1);
    }
  }

  /** Every request, at every place of randomly damaged programs, gets an answer or a refusal. */
  @Test
  void noDamageToAProgramBreaksARequest() throws IOException {
    String whole =
        Files.readString(Philog.ROOT.resolve("examples/loop_report.dl"))
            + "#define M(x) x.r(1)\n.type T = A {x: number} | B {}\n.comp C<U> : D<U> { @[view] .decl r(t: U) r($A(1)). .init i = D<T> }\n.comp D<V> {}\n.init c = C<T>\n.functor f(number): T\nc.r(@f(n)) :- n = count : { opcode(_, \"add\") }, M(c).";
    Random random = new Random(21);
    try (Editor editor = Editor.start(folder)) {
      for (int round = 0; round < 150; round++) {
        StringBuilder text = new StringBuilder(whole);
        for (int cuts = random.nextInt(4); cuts > 0; cuts--) {
          int at = random.nextInt(text.length());
          text.replace(
              at,
              Math.min(text.length(), at + random.nextInt(12)),
              List.of("", "", "\"", "(", "}", "{", ".", "/*", "\n#", "\\").get(random.nextInt(10)));
        }
        editor.open("a.dl", text.toString());
        Map<String, Integer> place =
            Map.of("line", random.nextInt(21), "character", random.nextInt(70));
        Map<String, Object> params = new HashMap<>(editor.document("a.dl"));
        params.putAll(
            Map.of(
                "position",
                place,
                "range",
                Map.of("start", place, "end", place),
                "newName",
                "fresh",
                "context",
                Map.of("diagnostics", List.of(), "includeDeclaration", true, "triggerKind", 1)));
        for (String method :
            List.of(
                "completion",
                "hover",
                "signatureHelp",
                "definition",
                "references",
                "rename",
                "codeAction",
                "documentSymbol")) {
          JsonObject reply = editor.reply(editor.send("textDocument/" + method, params));
          if (reply.has("error")) {
            assertThat(method + " " + Editor.error(reply))
                .as("at %s of%n%s", place, text)
                .startsWith("rename -32803");
          }
        }
      }
    }
  }

  @Test
  void theLauncherServesItAndNoOtherCommandLoadsIt() throws IOException {
    assumeTrue(
        Files.exists(Philog.ROOT.resolve("cli/target/lib/philog.jar")),
        "needs Maven's package phase");
    try (Editor editor = Editor.launch(folder, Map.of())) {
      assertThat(editor.open("a.dl", WRONG)).containsExactly("[nope] unknown relation nope");
    }
    ProcessBuilder query =
        new ProcessBuilder(
            Philog.ROOT.resolve("philog").toString(),
            "query",
            Philog.ROOT.resolve("examples/matrix.ll").toString(),
            "opcode(i, \"gep\")");
    query.environment().put("PHILOG_OPTS", "-Xlog:class+load");
    assertThat(Tools.run(query).succeeded())
        .contains("QueryCommand")
        .doesNotContain("org.philog.lsp", "lsp4j", "gson");
  }
}
