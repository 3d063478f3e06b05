package org.philog.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.philog.analysis.Analyzer;
import org.philog.engine.schema.Declaration;
import org.philog.extractor.Extractor;
import org.philog.tests.support.Philog;

/** Fact directories, which are a stored format. */
class FactsTest {
  private static final String AWKWARD_NAMES =
      """
      @"tab\\09new\\0Aline\\0D" = constant [6 x i8] c" \\22a\\0D\\0A\\00"
      @empty = constant [2 x i8] c"\\00x"
      @"caf\\C3\\A9 \\FF\\\\" = global double 0x3FB999999999999A
      define void @"[a, b]"(i32 %" x ") "key"="a\\09b" {
      "#":
        ret void
      }
      """;

  @TempDir Path folder;

  @Test
  void writesOneFileForEachRelationAlsoWhenEmpty() throws IOException {
    Path module = Files.writeString(folder.resolve("m.ll"), AWKWARD_NAMES);
    Philog.run("facts", module, "-D", folder.resolve("a/b"), "--relations", "argument,loop")
        .succeeded();
    assertThat(folder.resolve("a/b/argument.facts"))
        .hasContent("@\"[a, b]\":%\" x \"\t@\"[a, b]\"\t0\n");
    assertThat(folder.resolve("a/b/loop.facts")).isEmptyFile();
    assertThat(folder.resolve("a/b").toFile().list()).hasSize(2);
  }

  @Test
  void inputsWithOneNameKeepTheirOwnFolders() throws IOException {
    for (String path : List.of("a/m", "b/m", "c/m-2")) {
      Files.createDirectories(folder.resolve("in/" + path).getParent());
      Files.writeString(
          folder.resolve("in/" + path + ".ll"), "declare void @" + path.charAt(0) + "()");
    }
    Path out = folder.resolve("out");
    Philog.run("facts", folder.resolve("in"), "-D", out, "--relations", "declaration").succeeded();
    assertThat(out.resolve("m/declaration.facts")).hasContent("@a");
    assertThat(out.resolve("m-3/declaration.facts")).hasContent("@b");
    assertThat(out.resolve("m-2/declaration.facts")).hasContent("@c");
  }

  @Test
  void everyBaseRelationReadsBackThroughRun() throws IOException {
    Path module = Files.writeString(folder.resolve("m.ll"), AWKWARD_NAMES);
    Path facts = folder.resolve("facts");
    Philog.run("facts", module, "-D", facts).succeeded();
    List<Declaration> base =
        Extractor.relations().stream()
            .map(Analyzer.library()::declaration)
            .filter(relation -> !relation.isPrivate())
            .toList();
    String program = base.stream().map(FactsTest::copying).collect(Collectors.joining());
    Path copies = Files.createDirectory(folder.resolve("copies"));
    Philog.run(
            "run", Files.writeString(folder.resolve("copy.dl"), program), "-F", facts, "-D", copies)
        .succeeded();
    for (Declaration relation : base) {
      String name = relation.shortName();
      assertThat(Files.readAllLines(copies.resolve(name + ".csv")))
          .as(name)
          .containsExactlyInAnyOrderElementsOf(Files.readAllLines(facts.resolve(name + ".facts")));
    }
    assertThat(Files.readAllLines(copies.resolve("string_constant.csv")))
        .contains("[6 x i8] c\" \\22a\\0D\\0A\\00\"\t \"a\\0D\\0A", "[2 x i8] c\"\\00x\"\t");
  }

  private static String copying(Declaration relation) {
    String columns =
        relation.columns().stream()
            .map(column -> column.name() + ": " + column.type().root())
            .collect(Collectors.joining(", "));
    return ".decl %1$s(%2$s)\n.input %1$s\n.output %1$s\n".formatted(relation.shortName(), columns);
  }
}
