package org.philog.tests.projects;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.philog.tests.support.Outcome;
import org.philog.tests.support.Philog;
import org.philog.tests.support.Tools;

class LinkTest {
  private static final Path PROJECT = Philog.ROOT.resolve("examples/project/compile_commands.json");
  private static final String F = "define i32 @f() {\n  ret i32 7\n}\n";

  @TempDir Path folder;

  @BeforeEach
  void needsLlvm() {
    Tools.require("llvm-link-22");
    Tools.require("clang-22");
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  @Test
  void anAnalysisCrossesFilesOnlyWhenLinked() {
    String goal = "use_after_free(i), source_location(i, file, line, _)";
    assertThat(Philog.run("query", PROJECT, goal, "--format", "tsv").lines()).isEmpty();
    assertThat(Philog.run("query", PROJECT, goal, "--link", "--format", "tsv").lines())
        .singleElement()
        .asString()
        .startsWith("@main:")
        .endsWith("main.c\t7");
  }

  @Test
  void everyCommandTakesALinkedProgram() throws IOException {
    Path main =
        write(
            "main.c",
            "int f(void); static int g(void) { return f(); } int main(void) { return g(); }");
    Path other = write("other.c", "static int g(void) { return 7; } int f(void) { return g(); }");
    Path out = folder.resolve("out");
    Philog.run("opt", main, other, "--link", "-p", "sccp", "-D", out).succeeded();
    assertThat(Tools.run(Tools.require("lli-22"), out.resolve("linked.ll")).status()).isEqualTo(7);
    Philog.run("facts", main, other, "--link", "-D", out, "--relations", "call_edge").succeeded();
    assertThat(Files.readAllLines(out.resolve("call_edge.facts"))).hasSize(3);
    assertThat(Philog.run("why", main, other, "block(b, \"@f\")", "--link").succeeded())
        .contains("@f:%entry");
    assertThat(Philog.run("why", main, other, "block(b, f)").failed(2)).contains("--link");
  }

  @Test
  void eachClashNamesBothFiles() throws IOException {
    Path first = write("a.ll", F + "@v = global i32 0\n");
    write("b.ll", F);
    write("c.ll", F.replace("define", "define weak") + "@v = global i32 1\n");
    Outcome outcome = Philog.run("query", folder, "function(f)", "--link");
    assertThat(outcome.failed(1))
        .contains(
            "b.ll: error: cannot link: @f is also defined in " + first,
            "c.ll: error: cannot link: @v is also defined in " + first);
    assertThat(outcome.out()).isEmpty();
  }

  @Test
  void aBadOrForeignModuleStopsTheLink() throws IOException {
    write("a.ll", "target triple = \"x86_64-pc-linux-gnu\"\n" + F);
    write("b.ll", "target triple = \"riscv64-unknown-linux-gnu\"\n");
    write("c.ll", F.substring(0, 25));
    assertThat(Philog.run("query", folder, "function(f)", "--link").failed(1))
        .contains("b.ll: error: cannot link: it is for riscv64", "c.ll:2:", "nothing was linked");
  }

  @Test
  void whatOnlyLlvmRefusesNamesTheUsersFiles() throws IOException {
    String flags = "!llvm.module.flags = !{!0}\n!0 = !{i32 1, !\"wchar_size\", i32 %d}\n";
    write("a.ll", flags.formatted(2));
    Path second = write("b.ll", flags.formatted(4));
    assertThat(Philog.run("query", folder, "function(f)", "--link").failed(1))
        .contains("wchar_size", second.toString());
  }

  @Test
  void mainTakesOnlyTheFilesThatItNeeds() throws IOException {
    write("a_test.c", "int helper(void) { return 0; } int main(void) { return helper(); }");
    write("deep.c", "int deep(void) { return 2; }");
    write("helper.c", "int deep(void); int helper(void) { return deep(); }");
    write("optional.c", "void optional(void) {}");
    Path tool =
        write(
            "tool.c",
            """
      int helper(void); __attribute__((weak)) void optional(void);
      int main(void) { if (optional) optional(); return helper(); }
      """);
    String goal = "block(_, f), function_location(f, file, _)";
    assertThat(Philog.run("query", folder, goal, "--link").failed(1)).contains("--main FILE");
    assertThat(
            Philog.run("query", folder, goal, "--link", "--main", tool, "--format", "tsv").lines())
        .map(row -> row.replaceAll("\t.*/", " "))
        .containsExactly("@deep deep.c", "@helper helper.c", "@main tool.c");
    assertThat(Philog.run("query", folder, goal, "--main", tool).failed(2))
        .contains("needs --link");
    assertThat(
            Philog.run("query", tool, goal, "--link", "--main", folder.resolve("deep.c")).failed(1))
        .contains("not among the inputs");
  }

  @Test
  void aChoiceBetweenTwoDefinitionsIsNamed() throws IOException {
    write("a.ll", F);
    write("b.ll", F);
    Path main =
        write("m.ll", "declare i32 @f()\ndefine i32 @main() {\n%r = call i32 @f()\nret i32 %r\n}");
    Outcome outcome = Philog.run("query", folder, "block(_, f)", "--link", "--main", main);
    assertThat(outcome.succeeded()).contains("@f", "@main");
    assertThat(outcome.err())
        .contains("a.ll: warning: @f is taken from here", "b.ll defines it too");
  }
}
