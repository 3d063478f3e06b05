package org.philog.tests.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.philog.tests.support.Philog;

class DiagnosticsTest {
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

  private List<JsonObject> fixes(String name, String marked) {
    Map<String, Object> params = editor.at(name, marked);
    Object position = params.remove("position");
    params.put("range", Map.of("start", position, "end", position));
    params.put("context", Map.of("diagnostics", List.of(), "only", List.of("quickfix")));
    return Editor.objects(editor.result("textDocument/codeAction", params)).toList();
  }

  @Test
  void errorsComeAndGoAsOneTypes() {
    assertThat(editor.open("a.dl", ".decl deep(l: Loop)\ndeep(l) :- loop_dept(l, 3).\n"))
        .containsExactly("[loop_dept] unknown relation loop_dept; did you mean loop_depth?");
    assertThat(editor.replace("a.dl", "dept(", "depth(")).isEmpty();
    assertThat(editor.replace("a.dl", "3)", "n)"))
        .containsExactly("[n] the variable n is used only once; if any value will do, write _");
    assertThat(editor.replace("a.dl", "n).", ""))
        .singleElement()
        .asString()
        .contains("expected an expression");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void rangesCountUtf16UnitsWhateverEndsTheLines(String end) {
    String text =
        "\uFEFF.decl a(s: symbol) a(\"😀é\") :- nope(1)."
            + end
            + "/* 😀😀 */ a(\"😀\") :- opcode(_, \"g😀p\"), a(\"𝒳\")."
            + end;
    assertThat(editor.open("a.dl", text))
        .map(each -> each.substring(0, each.indexOf(']') + 1))
        .containsExactly("[nope]", "[\"g😀p\"]", "[\"𝒳\"]");
    assertThat(editor.replace("a.dl", "\"g😀p\"), a(\"𝒳\")", "\"phi\"), wrong(2)"))
        .map(each -> each.split(" ")[0])
        .containsExactly("[nope]", "[wrong]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      a(l) :- |lop(l).                                  # a(l) :- loop(l).
      a(l) :- loop(l), opcode(_, |"gep").               # a(l) :- loop(l), opcode(_, "getelementptr").
      a(l) :- loop_depth(l, |n).                        # a(l) :- loop_depth(l, _).
      a(l) :- block(l, |"main").                        # a(l) :- block(l, "@main").
      a(|v) :- operand(_, 0, v).                        # a(as(v, Loop)) :- operand(_, 0, v).
      a(l) :- loop(l) |a(l) :- block(l, _).             # a(l) :- loop(l). a(l) :- block(l, _).
      |allocator("@xmalloc").                           # philog.allocator("@xmalloc").
      |heavy(l, "x", 2) :- loop(l).                     # .decl heavy(l: Loop, column2: symbol, column3: number)
      philog.replace(i, |$Valu(x)) :- load(i, x).       # philog.replace(i, $Value(x)) :- load(i, x).
      """)
  void theFirstFixMendsIt(String marked, String mended) {
    assertThat(editor.open("a.dl", ".decl a(l: Loop) a(l) :- loop(l).\n" + marked.replace("|", "")))
        .hasSize(1);
    String after = editor.edited("a.dl", fixes("a.dl", marked).get(0).get("edit"));
    assertThat(after.lines().skip(1).findFirst()).contains(mended);
    assertThat(editor.open("b.dl", after)).isEmpty();
  }

  @Test
  void aMistakeInAMacroHasNoFixThatWouldReplaceTheMacro() {
    assertThat(editor.open("a.dl", "#define ANY(x) lop(x)\n.decl a(l: Loop)\na(l) :- ANY(l)."))
        .containsExactly("[ANY] unknown relation lop; did you mean loop?");
    assertThat(fixes("a.dl", ":- |ANY")).isEmpty();
  }

  @Test
  void anIncludedFileIsCheckedThroughItsIncluder() throws IOException {
    Files.writeString(
        folder.resolve("main.dl"),
        ".decl edge(a: number, b: number) edge(1, 2).\n#include \"parts/path.dl\"\n");
    String part = ".decl path(a: number, b: number)\npath(a, b) :- edge(a, b).\n";
    Files.writeString(Files.createDirectory(folder.resolve("parts")).resolve("path.dl"), part);
    assertThat(editor.open("parts/path.dl", part)).isEmpty();
  }

  @Test
  void anIncludedFileCountsAsTheEditorHasIt() throws IOException {
    assertThat(editor.open("main.dl", "#include \"new.dl\"\n.decl b(x: number) b(x) :- a(x)."))
        .singleElement()
        .asString()
        .contains("cannot find new.dl");
    assertThat(editor.open("new.dl", ".decl a(x: number) a(1).")).isEmpty();
    assertThat(editor.diagnostics("main.dl")).isEmpty();
    assertThat(editor.replace("new.dl", "a(x: number) a(1)", "c(x: number) c(1)")).isEmpty();
    assertThat(editor.diagnostics("main.dl")).containsExactly("[a] unknown relation a");
    Files.writeString(folder.resolve("new.dl"), ".decl a(x: number) a(1).");
    editor.notify("textDocument/didClose", editor.document("new.dl"));
    assertThat(editor.diagnostics("main.dl")).isEmpty();
  }

  @Test
  void anErrorInAFileThatIsNotOpenIsShownUntilItIsMended() throws IOException {
    Path part = Files.writeString(folder.resolve("part.dl"), ".decl a(x number)");
    assertThat(editor.open("main.dl", "#include \"part.dl\""))
        .singleElement()
        .asString()
        .contains("not checked until", "part.dl:1:11");
    assertThat(editor.diagnostics("part.dl"))
        .containsExactly("[number] expected ':' but found 'number'");
    Files.writeString(part, ".decl a(x: number) a(1).");
    editor.notify(
        "workspace/didChangeWatchedFiles",
        Map.of("changes", List.of(Map.of("uri", editor.uri("part.dl"), "type", 2))));
    assertThat(editor.diagnostics("part.dl")).isEmpty();
    assertThat(editor.diagnostics("main.dl")).isEmpty();
  }

  @Test
  void everySpellingOfAUriIsOneFile() throws IOException {
    Path odd = Files.createDirectory(folder.resolve("a b+c#%é"));
    Files.createSymbolicLink(folder.resolve("link"), odd);
    String escaped = "file://localhost" + folder + "/a%20b%2bc%23%25%C3%A9/part.dl";
    assertThat(editor.open(escaped, ".decl a(x: number) a(1).")).isEmpty();
    assertThat(
            editor.open("link/main.dl", "#include \"part.dl\"\n.decl b(x: number) b(x) :- a(x)."))
        .isEmpty();
    assertThat(
            Editor.objects(
                editor.result("textDocument/definition", editor.at("link/main.dl", "|a(x)"))))
        .map(each -> each.get("uri").getAsString())
        .containsExactly(escaped);
    assertThat(editor.open("untitled:Untitled-1", "b(1)."))
        .containsExactly("[b] unknown relation b");
  }

  @Test
  void optionsGiveMacrosDirectoriesAndFilesThatEveryProgramHas() throws IOException {
    Path common =
        Files.writeString(
            Files.createDirectory(folder.resolve("lib")).resolve("common.dl"),
            ".decl a(x: number) a(SEED).");
    Files.writeString(folder.resolve("lib/more.dl"), ".decl c(x: number) c(1).");
    try (Editor other =
        Editor.start(
            folder, "--rules", common, "-I", folder.resolve("lib"), "-M", "SEED=1", "--stdio")) {
      assertThat(other.open("b.dl", "#include <more.dl>\n.decl b(x: number) b(x) :- a(x), c(x)."))
          .isEmpty();
    }
  }

  @Test
  void theLibrarysOwnSourceIsCheckedAsALibrary() throws IOException {
    String uri =
        Philog.ROOT
            .resolve("rules/src/main/resources/org/philog/rules/loops.dl")
            .toUri()
            .toString();
    assertThat(editor.open(uri, editor.text(uri))).isEmpty();
    assertThat(editor.replace(uri, "cfg_edge(", "cfg_egde("))
        .containsExactly("[cfg_egde] unknown relation cfg_egde; did you mean cfg_edge?");
  }
}
