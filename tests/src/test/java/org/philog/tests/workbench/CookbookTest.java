package org.philog.tests.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.philog.tests.support.Outcome;
import org.philog.tests.support.Philog;

/** {@code DocsTest} runs each recipe as its page shows. Here are the near misses. */
class CookbookTest {
  private static final Path RECIPES = Philog.ROOT.resolve("examples/cookbook");

  @TempDir Path folder;

  private List<String> rows(String recipe, String goal, String module) throws IOException {
    Path file = Files.writeString(folder.resolve("m.ll"), module);
    Outcome outcome =
        Philog.run("query", file, goal, "--rules", RECIPES.resolve(recipe), "--format", "tsv");
    assertThat(outcome.err()).isEmpty();
    return outcome.succeeded().replace('\t', ' ').lines().toList();
  }

  @Test
  void thePageShowsAndRunsEveryRecipe() throws IOException {
    String page = Files.readString(Philog.ROOT.resolve("docs/cookbook.md"));
    try (Stream<Path> files = Files.list(RECIPES)) {
      List<Path> recipes = files.filter(file -> file.toString().endsWith(".dl")).toList();
      assertThat(recipes).hasSize(12);
      for (Path recipe : recipes) {
        assertThat(page)
            .contains("```souffle\n" + Files.readString(recipe) + "```\n```console\n$ philog ")
            .contains(" examples/cookbook/" + recipe.getFileName());
      }
    }
  }

  @Test
  void whatMayWriteOutsideItsCallIsNotPure() throws IOException {
    String module =
        """
        declare void @unknown()
        define void @local() { %p = alloca i8  store i8 1, ptr %p  ret void }
        define void @cycle() { call void @cycle()  call void @local()  ret void }
        define void @writer(ptr %p) { store i8 1, ptr %p  ret void }
        define void @caller(ptr %p) { call void @writer(ptr %p)  ret void }
        define void @external() { call void @unknown()  ret void }
        define void @indirect(ptr %f) { call void %f()  ret void }
        define weak void @replaceable() { ret void }
        define void @trusting() { call void @replaceable()  ret void }
        """;
    assertThat(rows("purity.dl", "pure(f)", module)).containsExactly("@cycle", "@local");
  }

  @Test
  void anArgumentIsConstantOnlyIfEveryCallIsKnown() throws IOException {
    String module =
        """
        @table = global ptr @taken
        define internal void @own(i8 %same, i8 %varied) { ret void }
        define internal void @taken(i8 %n) { ret void }
        define void @exported(i8 %n) {
          call void @own(i8 1, i8 2)
          call void @own(i8 1, i8 %n)
          call void @taken(i8 1)
          call void @exported(i8 1)
          ret void
        }
        """;
    assertThat(rows("constant_arguments.dl", "constant_argument(f, n, c)", module))
        .containsExactly("@own 0 i8 1");
  }

  @Test
  void recursionEndsAndAFunctionWithoutLoopsKeepsItsRow() throws IOException {
    String module =
        """
        define void @main() { call void @again()  ret void }
        define void @again() { call void @main()  call void @again()  ret void }
        """;
    assertThat(rows("call_distance.dl", "distance(f, n)", module))
        .containsExactly("@again 1", "@main 0");
    assertThat(rows("features.dl", "features(f, a, b, c, d, e)", module))
        .containsExactly("@again 1 0 0 0 2", "@main 1 0 0 0 1");
  }
}
