package org.philog.tests.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NavigationTest {
  @TempDir Path folder;
  private Editor editor;

  @BeforeEach
  void start() throws IOException {
    editor = Editor.start(folder);
  }

  @AfterEach
  void stop() throws IOException {
    editor.close();
  }

  private static final String GRAPHS =
      """
      .type Id <: number
      .comp Graph<Node> {
        .decl edge(a: Node, b: Node) overridable
        .decl path(a: Node, b: Node)
        path(a, b) :- edge(a, b) ; path(a, c), edge(c, b).
      }
      .comp Line : Graph<Id> {
        .override edge
        edge(1, 2).
      }
      .comp Unused : Graph<Id> { path(a, a) :- edge(a, _). }
      .comp Other { .decl edge(a: number) edge(1). }
      #define LINKED(x) line.edge(x, _)
      """;

  private static final String MAIN =
      """
      #include "graphs.dl"
      .init line = Line
      .init other = Other
      .decl edge(a: Id) // Not the graph's edge.
      edge(a) :- line.edge(a, _), LINKED(a), other.edge(1), "edge" != "".
      #ifdef NEVER
      edge(a) :- line.edge(_, a).
      #endif
      .output line.edge
      """;

  @BeforeEach
  void write() throws IOException {
    Files.writeString(folder.resolve("graphs.dl"), "\uFEFF" + GRAPHS.replace("\n", "\r\n"));
  }

  private List<String> definitions(String name, String marked) {
    return editor.places(editor.result("textDocument/definition", editor.at(name, marked)));
  }

  private List<String> references(String name, String marked) {
    Map<String, Object> params = editor.at(name, marked);
    params.put("context", Map.of("includeDeclaration", true));
    return editor.places(editor.result("textDocument/references", params));
  }

  private JsonObject rename(String name, String marked, String newName) {
    Map<String, Object> params = editor.at(name, marked);
    params.put("newName", newName);
    return editor.reply(editor.send("textDocument/rename", params));
  }

  @Test
  void definitionsCrossIncludesAndComponents() {
    assertThat(editor.open("main.dl", MAIN)).isEmpty();
    assertThat(definitions("main.dl", ":- line.ed|ge")).containsExactly("graphs.dl:3 edge");
    assertThat(definitions("main.dl", ":- |line.edge")).containsExactly("main.dl:2 line");
    assertThat(definitions("main.dl", "other.edge|")).containsExactly("graphs.dl:12 edge");
    assertThat(definitions("main.dl", "= |Line")).containsExactly("graphs.dl:7 Line");
    assertThat(definitions("main.dl", "|LINKED")).containsExactly("graphs.dl:13 LINKED");
    assertThat(definitions("main.dl", "\"gra|phs.dl")).containsExactly("graphs.dl:1 ");
    assertThat(definitions("graphs.dl", "b: |Node")).containsExactly("graphs.dl:2 Node");
    assertThat(definitions("graphs.dl", ":- |edge(a, _)")).containsExactly("graphs.dl:3 edge");
  }

  @Test
  void definitionsLeadIntoTheLibraryAndOnFromThere() {
    editor.open(
        "a.dl", "philog.replace(i, $Value(x)) :- loop_depth(_, 1), taint.reached(x), load(i, ");
    assertThat(definitions("a.dl", "$|Value")).singleElement().asString().endsWith(" Value");
    assertThat(definitions("a.dl", "taint.|reached"))
        .singleElement()
        .asString()
        .endsWith(" reached");
    JsonElement found = editor.result("textDocument/definition", editor.at("a.dl", "|loop_depth"));
    assertThat(editor.places(found)).singleElement().asString().matches("loops.dl:\\d+ loop_depth");
    String uri = Editor.objects(found).findFirst().orElseThrow().get("uri").getAsString();
    assertThat(editor.open(uri, editor.text(uri))).isEmpty();
    assertThat(definitions(uri, "|cfg_edge("))
        .singleElement()
        .asString()
        .matches("graphs.dl:\\d+ cfg_edge");
    assertThat(references("a.dl", "|loop_depth"))
        .contains("a.dl:1 loop_depth")
        .anyMatch(place -> place.startsWith("loops.dl"));
    assertThat(Editor.error(rename("a.dl", "|loop_depth", "nesting"))).contains("is the library's");
  }

  @Test
  void referencesAreThoseThatMeanTheSame() {
    editor.open("main.dl", MAIN);
    assertThat(references("main.dl", ":- line.|edge"))
        .map(place -> place.split(" ")[0])
        .containsExactlyInAnyOrder(
            "graphs.dl:3",
            "graphs.dl:5",
            "graphs.dl:5",
            "graphs.dl:8",
            "graphs.dl:9",
            "graphs.dl:11",
            "graphs.dl:13",
            "main.dl:5",
            "main.dl:7",
            "main.dl:9");
    assertThat(references("main.dl", ".decl |edge"))
        .containsExactly("main.dl:4 edge", "main.dl:5 edge", "main.dl:7 edge");
    assertThat(references("main.dl", "LINKED(|a)"))
        .containsExactly("main.dl:5 a", "main.dl:5 a", "main.dl:5 a");
  }

  @Test
  void renamingReachesEveryProgramThatSharesTheFileAndUnfinishedRules() throws IOException {
    Files.writeString(
        folder.resolve("second.dl"), "#include \"graphs.dl\"\n.init g = Graph<Id>\ng.edge(1, 1).");
    String main = MAIN + "edge(b) :- line.edge(b, \nedge(c) :- other.edge(c).\n";
    editor.open("main.dl", main);
    JsonElement edit = rename("main.dl", ":- line.|edge", "arc").get("result");
    assertThat(editor.edited("main.dl", edit)).isEqualTo(main.replace("line.edge", "line.arc"));
    assertThat(editor.edited("second.dl", edit)).endsWith("g.arc(1, 1).");
    assertThat(editor.edited("graphs.dl", edit))
        .contains(".override arc\r\n", "line.arc(x, _)", ".decl edge(a: number) edge(1).");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      .type |Shape     # Shape
      $|Box(w)         # Box
      .init |first     # first
      .comp |Pair      # Pair
      <|Item>          # Item
      SIZES(|sized)    # sized
      |?width = 1      # ?width
      """)
  void everyKindOfNameIsRenamed(String marked, String name) {
    String text =
        """
        .type Shape = Dot {} | Box {side: number}
        .functor twice(n: number): number
        .comp Pair<Item> { .decl both(a: Item, b: Item) }
        .init first = Pair<Shape>
        #define SIZES(r) .printsize r
        .decl sized(n: number)
        sized(@twice(w)) :- first.both($Box(w), as(s, Shape)), s = $Dot, ?width = 1, ?width < w.
        SIZES(sized)
        """;
    editor.open("a.dl", text);
    assertThat(editor.edited("a.dl", rename("a.dl", marked, "fresh").get("result")))
        .isEqualTo(text.replace(name, "fresh"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      .decl |near # far    # already declared
      .decl |near # block  # error
      .decl |near # loop   # loop already means something else
      .decl |near # count  # reserved word
      .decl |near # a b    # is not a name
      near(|x)    # y      # y already means something else
      .decl |a_in # b_in   # unknown relation a_in
      :- |made    # other  # declared by the macro MAKE
      """)
  void aRenamingThatWouldChangeTheProgramIsRefused(String marked, String name, String reason) {
    assertThat(
            editor.open(
                "a.dl",
                """
        #define IN(r) r##_in
        #define MAKE .decl made(l: Loop) .input made
        MAKE
        .decl near, far(l: Loop)
        .decl a_in(l: Loop) .input a_in
        near(x) :- loop(x), block(y, _), x != y.
        far(l) :- made(l), IN(a)(l).
        """))
        .isEmpty();
    assertThat(Editor.error(rename("a.dl", marked, name))).contains(reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      .input |e                           # .input fresh(name="e")
      .input |e()                         # .input fresh(name="e")
      .input |e(headers=true)             # .input fresh(name="e", headers=true)
      .input |e(IO=sqlite, dbname="d")    # .input fresh(name="e", IO=sqlite, dbname="d")
      .input |e(filename="f") .output e   # .input fresh(filename="f") .output fresh
      .input |e(IO=stdin)                 # .input fresh(IO=stdin)
      .input |g.e                         # .input fresh.e(name="g.e")
      .output g.|e .input e               # .output g.fresh .input e
      .input |e broken(                   # .input fresh(name="e") broken(
      .output |e .pragma "magic-transform" "g.e,e"   # .output fresh .pragma "magic-transform" "g.e,fresh"
      .output |g.e .pragma "inline-exclude" "e,g.e"  # .output fresh.e .pragma "inline-exclude" "e,fresh.e"
      """)
  void aRenamedRelationReadsWhatItDid(String marked, String expected) {
    editor.open(
        "a.dl",
        ".decl e(x: number) .comp G { .decl e(x: number) } .init g = G\n"
            + marked.replace("|", ""));
    assertThat(editor.edited("a.dl", rename("a.dl", marked, "fresh").get("result")))
        .endsWith("\n" + expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      .decl |one    # one would be read from another file
      .init |g      # g.inner would be read from another file
      .decl |inner  # g.inner would be read from another file
      READ(|hidden) # hidden would be read from another file
      = |Dot        # the rows that shapes reads may spell Dot
      [|head:       # the rows that shapes reads may spell head
      .init |kinds  # the rows that sorted reads may spell kinds
      = |Odd        # the rows that sorted reads may spell Odd
      .functor |f   # f is the name of a Java method
      """)
  void aRenamingThatFilesOrJavaWouldNotFollowIsRefused(String marked, String reason) {
    editor.open(
        "a.dl",
        """
        #define READ(r) .input r
        .decl one, two(x: number) .input one, two
        .comp G { .decl inner(x: number) .input inner } .init g = G
        .decl hidden(x: number) READ(hidden)
        .type Shape = Dot {} | Box {side: number}
        .type List = [head: Shape, tail: List]
        .decl shapes(all: List) .input shapes(IO=jsonfile)
        .comp Kinds { .type Kind = Odd {} | Even {} } .init kinds = Kinds
        .decl sorted(kind: kinds.Kind) .input sorted
        .functor f(x: number): number
        """);
    assertThat(Editor.error(rename("a.dl", marked, "fresh"))).contains(reason);
  }

  @Test
  void theOutlineNestsAndSurvivesErrors() {
    editor.show(
        "a.dl",
        ".type T = A {} | B {}\n.comp C {\n .decl r(x: T)\n r($A).\n r(x) :- r(\n .init i = D\n}\nq(1).\nq(2).\n.decl s(\n");
    assertThat(outline(editor.result("textDocument/documentSymbol", editor.document("a.dl"))))
        .isEqualTo("T[A[] B[]] C[r[] i[]] q[] s[]");
  }

  private static String outline(JsonElement symbols) {
    return symbols == null
        ? ""
        : Editor.objects(symbols)
            .map(each -> each.get("name").getAsString() + "[" + outline(each.get("children")) + "]")
            .collect(Collectors.joining(" "));
  }

  @Test
  void aFileThatIsIncludedIntoAComponentStandsInIt() throws IOException {
    Files.writeString(
        folder.resolve("main.dl"),
        ".decl seen(x: number) seen(0).\n.comp Walk {\n.decl seen(x: number)\n#include \"body.dl\"\n}\n.init w = Walk\n.output w.seen");
    assertThat(editor.open("body.dl", "seen(1).")).isEmpty();
    assertThat(references("body.dl", "|seen"))
        .containsExactly("body.dl:1 seen", "main.dl:3 seen", "main.dl:7 seen");
  }

  @Test
  void aDeclarationThatIsLeftOutOrUnfinishedIsFound() {
    editor.open(
        "a.dl",
        "#ifdef NEVER\n.decl spare(x: number)\nspare(1).\n#endif\n.decl half(x: \n.output half");
    assertThat(definitions("a.dl", "|spare(1)")).containsExactly("a.dl:2 spare");
    assertThat(definitions("a.dl", ".output |half")).containsExactly("a.dl:5 half");
  }
}
