package org.philog.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.philog.analysis.Analysis;
import org.philog.analysis.Analyzer;
import org.philog.engine.schema.Declaration;
import org.philog.ir.IrModule;
import org.philog.ir.input.ModuleLoader;
import org.philog.tests.support.Outcome;
import org.philog.tests.support.Philog;
import org.philog.tests.support.Tools;

/** The run command, and the library on both back ends. */
class RunTest {
  private static final Path MATRIX = Philog.ROOT.resolve("examples/matrix.ll");

  @TempDir Path folder;

  private Path rules(String text) throws IOException {
    return Files.writeString(folder.resolve("r.dl"), text);
  }

  @Test
  void takesSoufflesFlags() throws IOException {
    Files.writeString(folder.resolve("a.facts"), "1\n2\n");
    Path rules = rules(".decl a, b, unused(x: number) .input a .output b b(x * A + B) :- a(x).");
    Outcome outcome =
        Philog.run(
            "run", "-F" + folder, "-D-", "-j4", "-c", "--magic-transform=*", "-M", "A=10 B", rules);
    assertThat(outcome.lines())
        .containsExactly(
            "---------------", "b", "x", "===============", "11", "21", "===============");
    assertThat(outcome.err()).contains("r.dl:1:13: warning: unused has no rules");
    outcome =
        Philog.run(
            "run",
            rules,
            "-F",
            folder,
            "-D",
            folder.resolve("out"),
            "-w",
            "-M",
            "A=1",
            "-M",
            "B=1",
            "--profile");
    assertThat(outcome.succeeded()).isEmpty();
    assertThat(outcome.err()).contains("scan a(x)").doesNotContain("warning");
    assertThat(folder.resolve("out/b.csv")).hasContent("2\n3\n");
  }

  @Test
  void takesSwitchesInAnyOrderPragmasAndEscapedMacros() throws IOException {
    Path rules =
        rules(
            """
            .pragma "output-dir" "elsewhere"
            .type Name <: symbol
            .decl absent, text(s: symbol) .input absent
            text(A). text(B). text(C). text(to_string(1.5e-3)).
            .decl name(n: Name) .output name
            name(s) :- text(s); absent(s).
            """);
    Path profile = folder.resolve("profile.txt");
    Philog.run(
            "run",
            "-j4",
            "-v",
            rules,
            "-w",
            "--legacy",
            "-P",
            "output-dir:" + folder,
            "--profile=" + profile,
            "-M",
            "A=\\\"a\\\" B='\"b b\"' C=\"c\\\" c\"")
        .succeeded();
    assertThat(Files.readAllLines(folder.resolve("name.csv")))
        .containsExactlyInAnyOrder("a", "b b", "c\" c", "0.001500");
    assertThat(profile).content().contains("text(s)");
    assertThat(Philog.run("run", "--version").lines()).contains("Word size: 64 bits");
    assertThat(Philog.run("run").failed(2)).contains("expected RULES.dl");
  }

  @Test
  void knowsTheLibraryOnlyWithAModule() throws IOException {
    Path rules = rules(".decl deep(l: Loop) deep(l) :- loop_depth(l, 3). .output deep");
    Philog.run("run", rules, MATRIX, "-D", folder).succeeded();
    assertThat(folder.resolve("deep.csv")).hasContent("@multiply:%for.body8");
    assertThat(Philog.run("run", rules).failed(1)).contains("unknown relation loop_depth");
  }

  @Test
  void aRunawayIsStoppedAndWritesNothing() throws IOException {
    Path rules = rules(".decl n(x: number) n(0). n(x + 1) :- n(x). .output n");
    assertThat(Philog.run("run", rules, "-D", folder, "--timeout", "0.2").failed(1))
        .contains("time limit", "n was growing");
    assertThat(folder.toFile().list()).containsExactly("r.dl");
  }

  @Test
  void theLibraryGivesTheSameRowsOnSouffle() {
    Tools.optional("souffle");
    IrModule module = ModuleLoader.load(MATRIX, List.of());
    List<String> names =
        Analyzer.library().declarations().stream()
            // The rows of this view cannot be listed.
            .filter(
                relation -> !relation.isPrivate() && !relation.shortName().equals("value_origin"))
            .map(Declaration::shortName)
            .toList();
    Analysis embedded = Analyzer.builder().build().analyze(module);
    Analysis souffle = Analyzer.builder().souffle(true).build().analyze(module);
    embedded.derive(names);
    souffle.derive(names);
    assertThat(lines(embedded, "dominates")).isNotEmpty();
    assertThat(names)
        .filteredOn(name -> !lines(souffle, name).equals(lines(embedded, name)))
        .isEmpty();
  }

  private List<String> lines(Analysis analysis, String relation) {
    Path file = folder.resolve("rows");
    analysis.write(relation, file);
    try {
      // Scalar evolution learns no-wrap flags as it is asked, and the back ends ask in another
      // order.
      return Files.readString(file).replaceAll("<n[us]?w>", "").lines().sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
