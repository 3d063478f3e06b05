package org.philog.tests.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.philog.tests.support.Philog;

/** Completion, hover and signature help, mostly in rules that are not finished. */
class AssistanceTest {
  @TempDir static Path folder;
  private static Editor editor;

  @BeforeAll
  static void start() throws IOException {
    editor = Editor.start(folder, Philog.ROOT.resolve("examples/matrix.ll"));
  }

  @AfterAll
  static void stop() throws IOException {
    editor.close();
  }

  private static final String PROGRAM =
      """
      /// Must. The loop `l` is deep.
      /// Example: (@f:%inner).
      .decl deep(l: Loop)
      deep(l) :- loop_depth(l, n), n > 1.
      /* A figure in the plane. */
      .type Shape = Dot {} | Box {side: number}
      .decl shape(s: Shape)
      shape($Box(2)).
      .comp Graph<Node> {
        .decl edge(from: Node, to: Node)
        // inside
      }
      .init graph = Graph<number>
      graph.edge(1, 2).
      """;

  private JsonElement ask(String method, String marked) {
    boolean isInside = marked.startsWith(" ");
    String line = marked.replace("|", "");
    editor.open(
        "a.dl",
        isInside
            ? PROGRAM.replace("// inside", line)
            : PROGRAM + line + "\n.decl later(x: number) later(1).\n");
    return editor.result("textDocument/" + method, editor.at("a.dl", marked));
  }

  /** What each item would put in place of the text before the cursor. */
  private List<String> completions(String marked) {
    return Editor.objects(ask("completion", marked).getAsJsonObject().get("items"))
        .map(item -> item.getAsJsonObject("textEdit"))
        .map(
            edit ->
                editor.covered("a.dl", edit.get("range")) + ">" + edit.get("newText").getAsString())
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
      deep(b) :- loop_d|                        # loop_d>loop_depth(${1:l}, ${2:n})     # loop_d>deep(${1:l})
      deep(b) :- loop(b), !lat|                 # lat>later(${1:x})                     # lat>loop(${1:l})
      deep(b) :- loop_d|(b, 1).                 # loop_d>loop_depth                     # loop_d>loop_depth(${1:l}, ${2:n})
      deep(b) :- graph.|                        # graph.>graph.edge(${1:from}, ${2:to}) # graph.>loop(${1:l})
      deep(b) :- philog.loop_p|                 # philog.loop_p>philog.loop_parent(${1:l}, ${2:outer}) # x
      deep(b) :- n = count : { blo|             # blo>block(${1:b}, ${2:f})             # x
      deep(b) :- loop_parent(b, |               # >outer                                # >loop(${1:l})
      deep(inner) :- loop(in|).                 # in>inner                              # x
      deep(b) :- opcode(i, "gete|               # gete>getelementptr"                   # gete>add"
      deep(b) :- opcode(i, "|").                # >phi                                  # >read
      deep(b) :- memory_access(i, |             # >"write"                              # >"phi"
      deep(b) :- opcode(i, k), k = "ph|"        # ph>phi                                # x
      deep(b) :- loop_phi(b, _, "|"             # >reduction                            # >phi
      philog.replace(i, $Bi|                    # Bi>Binary(${1:opcode}, ${2:a}, ${3:b}) # Bi>Box(${1:side})
      philog.replace(i, $Binary("sh|"           # sh>shl                                # sh>shufflevector
      philog.replace(i, $Binary("shl", |        # >\\$Value(${1:v})                     # >$Dot
      shape($B|)                                # B>Box(${1:side})                      # B>Binary(${1:opcode}, ${2:a}, ${3:b})
      repla|                                    # repla>philog.replace(${1:i}, ${2:term}) # x
      .decl big(f: Fu|                          # Fu>Function                           # Fu>function
      .ou|                                      # .ou>.output                           # .ou>.decl
      .output de|                               # de>deep                               # de>deep(${1:l})
      .init other = Gr|                         # Gr>Graph                              # x
      ` edge(a, b) :- ed|`                      # ed>edge(${1:from}, ${2:to})           # x
      ` .decl node(n: No|`                      # No>Node                               # x
      """)
  void completionOffersWhatCanStandThere(String marked, String offered, String left) {
    assertThat(completions(marked)).contains(offered).doesNotContain(left);
  }

  @Test
  void completionOffersTheModulesIdentifiers() {
    // A count waits for the module.
    assertThat(hover("x(l) :- |loop(l). .decl x(l: Loop)")).contains("6 rows");
    assertThat(completions("deep(b) :- block(b, \"@m|\""))
        .containsExactly("@m>@multiply", "@m>@main");
    assertThat(completions("deep(b) :- loop_block(\"@fill:%for.b|\""))
        .contains("@fill:%for.b>@fill:%for.body4");
  }

  @ParameterizedTest
  @ValueSource(strings = {"// loop_d|", "/* loop_d| */", "later(2).|", ".decl fresh|"})
  void nothingIsOfferedWhereNoKnownNameBelongs(String marked) {
    assertThat(completions(marked)).isEmpty();
  }

  private String hover(String marked) {
    return ask("hover", marked)
        .getAsJsonObject()
        .getAsJsonObject("contents")
        .get("value")
        .getAsString();
  }

  @Test
  void hoverGivesDocKindExampleAndRows() {
    assertThat(hover("deep(b) :- loop(b), |dominates(b, b)."))
        .containsSubsequence(
            "dominates(a: Block, b: Block)", "Example:", "**Exact**", "It is a view", " rows");
    assertThat(hover("later(1) :- de|ep(_)."))
        .containsSubsequence(
            "deep(l: Loop)",
            "The loop `l` is deep.",
            "Example:",
            "(@f:%inner)",
            "**Must**",
            "`deep`: 3 rows");
    assertThat(hover("later(1) :- trip_count|(_, "))
        .contains("trip_count(l: Loop, n: number)", "**Must**")
        .doesNotContain("`trip_count`: ");
  }

  @Test
  void hoverKnowsVariablesTypesBranchesAndKeywords() {
    assertThat(hover("later(1) :- operand(_, 0, |v), load(v, _)."))
        .contains("v: Instruction", "Column `v: Value` of `operand`");
    assertThat(hover(".decl s(x: Sh|ape)"))
        .contains(".type Shape = Dot {} | Box {side: number}", "A figure in the plane.");
    assertThat(hover(".decl s(x: |Loop)")).contains(".type Loop = Block", "A natural loop");
    assertThat(hover("philog.replace(i, $|Cast("))
        .contains("$Cast(opcode: symbol, a: Term, type: symbol)");
    assertThat(hover("later(1) :- cost(_, \"si|ze\", _).")).contains("`throughput`, `latency`");
    assertThat(hover("later(n) :- n = |count : loop(_).")).contains("*named* variables");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      deep(b) :- loop_parent(|                           # 0 loop_parent(l: Loop, outer: Loop)
      deep(b) :- cost(i, cat("a,", "b"), |               # 2 cost(i: Instruction, kind: symbol, n: number)
      deep(b) :- cost(i, cat("a", |                      # 1 cost(i: Instruction, kind: symbol, n: number)
      philog.replace(i, $Binary("shl", $Value(x), |      # 2 $Binary(opcode: symbol, a: Term, b: Term)
      philog.insert_before(i, $Call("void", "@f", [a, |  # 2 $Call(type: symbol, function: symbol, arguments: Terms)
      graph.edge(3, |                                    # 1 graph.edge(from: number, to: number)
      """)
  void signatureHelpFollowsTheArguments(String marked, String expected) {
    JsonObject help = ask("signatureHelp", marked).getAsJsonObject();
    assertThat(
            help.get("activeParameter")
                + " "
                + Editor.objects(help.get("signatures"))
                    .findFirst()
                    .orElseThrow()
                    .get("label")
                    .getAsString())
        .isEqualTo(expected);
  }
}
