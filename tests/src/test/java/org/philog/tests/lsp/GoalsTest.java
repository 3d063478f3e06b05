package org.philog.tests.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.philog.tests.support.Philog;

class GoalsTest {
  private static final Path MATRIX = Philog.ROOT.resolve("examples/matrix.ll");
  private static final String RULES =
      """
      .decl deep(l: Loop)
      deep(l) :- loop_depth(l, n), n > 2.
      // ?- recursive(f)
      .decl spin(n: number)
      spin(n) :- n = range(0, 4000000000000000000), n * n % 7 = 3.
      """;

  @TempDir Path folder;

  private static int run(Editor editor, Object target) {
    return editor.send(
        "workspace/executeCommand",
        Map.of("command", "philog.runGoal", "arguments", List.of(editor.uri("a.dl"), target)));
  }

  private static String table(Editor editor, Object target) {
    JsonObject reply = editor.reply(run(editor, target));
    assertThat(reply.get("error")).isNull();
    return reply.getAsJsonObject("result").get("table").getAsString();
  }

  private static Object place(Editor editor, String marked) {
    return editor.at("a.dl", marked).get("position");
  }

  @Test
  void theGoalUnderTheCursorRunsOnUnsavedRules() throws IOException {
    try (Editor editor = Editor.start(folder, MATRIX)) {
      editor.open("a.dl", RULES);
      assertThat(table(editor, place(editor, "n |> 2")))
          .isEqualTo(Philog.run("query", MATRIX, "loop_depth(l, n), n > 2").succeeded());
      assertThat(
              editor.notification("window/showMessage", any -> true).get("message").getAsString())
          .contains("@multiply:%for.body8  3");
      assertThat(table(editor, place(editor, "?- rec|"))).contains("@power");
      assertThat(
              table(
                  editor,
                  Map.of("start", place(editor, "|loop_depth"), "end", place(editor, "|, n > 2"))))
          .endsWith("(6 rows)\n");
      editor.replace("a.dl", "> 2", "> 1");
      assertThat(table(editor, place(editor, ".decl de|ep"))).endsWith("(3 rows)\n");
      assertThat(Editor.error(editor.reply(run(editor, "lop(l)"))))
          .contains("<goal>:1:1: error: unknown relation lop");
    }
  }

  @Test
  void actionsAndLensesOfferTheGoals() throws IOException {
    try (Editor editor = Editor.start(folder, MATRIX)) {
      editor.open("a.dl", RULES);
      Map<String, Object> params = new HashMap<>(editor.document("a.dl"));
      params.put(
          "range",
          Map.of("start", place(editor, "|loop_depth"), "end", place(editor, "|loop_depth")));
      params.put("context", Map.of("diagnostics", List.of()));
      assertThat(Editor.objects(editor.result("textDocument/codeAction", params)))
          .map(action -> action.get("title").getAsString())
          .containsExactly("Run loop_depth(l, n), n > 2.", "Run loop_depth(l, n)");
      JsonObject lens =
          Editor.objects(editor.result("textDocument/codeLens", editor.document("a.dl")))
              .findFirst()
              .orElseThrow();
      JsonObject command =
          editor.result("codeLens/resolve", lens).getAsJsonObject().getAsJsonObject("command");
      assertThat(command.get("title").getAsString()).isEqualTo("deep: 1 row");
      assertThat(
              editor
                  .result("workspace/executeCommand", command)
                  .getAsJsonObject()
                  .get("rows")
                  .getAsInt())
          .isEqualTo(1);
    }
  }

  @Test
  void anEndlessGoalStallsNothingAndGivesWay() throws IOException {
    try (Editor editor = Editor.start(folder, MATRIX)) {
      editor.open("a.dl", RULES);
      table(editor, "deep(l)");
      int endless = run(editor, "spin(n)");
      assertThat(editor.open("b.dl", "nope(1).")).hasSize(1);
      assertThat(editor.replace("b.dl", "nope(1).", "")).isEmpty();
      assertThat(editor.result("textDocument/hover", editor.at("a.dl", "|deep(l)")).toString())
          .contains("still being counted");
      assertThat(editor.hasReplied(endless)).isFalse();
      editor.notify("$/cancelRequest", Map.of("id", endless));
      assertThat(Editor.error(editor.reply(endless))).startsWith("-32800");
      assertThat(editor.result("textDocument/hover", editor.at("a.dl", "|spin(n:")).toString())
          .contains("still being counted");
      assertThat(table(editor, "deep(l)")).endsWith("(1 row)\n");
    }
  }

  @Test
  void aGoalEndsAtTheTimeLimitAndCannotReadTheProtocol() throws IOException {
    try (Editor editor = Editor.start(folder, "--timeout", 1)) {
      editor.open("a.dl", RULES + ".decl typed(x: symbol) .input typed(IO=stdin)");
      assertThat(Editor.error(editor.reply(run(editor, "spin(n)"))))
          .contains("the time limit of 1 s was reached");
      assertThat(Editor.error(editor.reply(run(editor, "typed(x)"))))
          .contains("the editor writes to it");
    }
  }

  @Test
  void aPlainProgramRunsOnItsFacts() throws IOException {
    Files.writeString(folder.resolve("edge.facts"), "1\t2\n2\t3\n");
    try (Editor editor = Editor.start(folder, "-F", folder)) {
      editor.open("a.dl", ".decl edge(a: number, b: number) .input edge");
      assertThat(editor.result("textDocument/hover", editor.at("a.dl", "|edge")).toString())
          .contains("2 rows");
    }
  }

  @Test
  void anAnswerThatIsEmptyForWantOfAModuleOrOfSsaSaysSo() throws IOException {
    try (Editor editor = Editor.start(folder)) {
      editor.open("a.dl", ".decl own(n: number) own(1). .decl f(f: Function) f(f) :- function(f).");
      assertThat(table(editor, "own(n)")).endsWith("(1 row)\n");
      assertThat(Editor.error(editor.reply(run(editor, "f(f)")))).contains("needs a module");
    }
    Path slots =
        Files.writeString(
            folder.resolve("m.ll"),
            "define i8 @f() {\n%p = alloca i8\nstore i8 1, ptr %p\n%v = load i8, ptr %p\nret i8 %v\n}");
    try (Editor editor = Editor.start(folder, slots)) {
      editor.open("a.dl", "");
      assertThat(table(editor, "constant_value(v, c)")).contains("first run philog opt -p ssa");
    }
  }

  @Test
  void aModuleThatIsBadOrChangesIsFollowed() throws IOException {
    Path module = Files.writeString(folder.resolve("m.ll"), "define nonsense");
    try (Editor editor = Editor.start(folder, module)) {
      assertThat(
              editor.notification("window/showMessage", any -> true).get("message").getAsString())
          .contains("m.ll:1:", "error");
      assertThat(editor.open("a.dl", ".decl b(b: Block) b(b) :- block(b, \"@mian\").")).isEmpty();
      assertThat(Editor.error(editor.reply(run(editor, "b(b)")))).contains("m.ll:1:");
      Files.writeString(module, "define void @main() { ret void }");
      editor.notify("textDocument/didSave", editor.document("a.dl"));
      assertThat(editor.diagnostics("a.dl"))
          .containsExactly("[\"@mian\"] \"@mian\" is not in the module; did you mean \"@main\"?");
      assertThat(table(editor, "function(f)")).contains("@main");
    }
  }
}
