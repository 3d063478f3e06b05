package org.philog.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.philog.tests.support.Outcome;
import org.philog.tests.support.Philog;
import org.philog.tests.support.Tools;

/**
 * The manual's commands run and print what it shows, its links lead somewhere, and its generated
 * page is current.
 */
class DocsTest {
  /** A block of commands, and their output if a plain block follows it directly. */
  private static final Pattern BLOCK =
      Pattern.compile("```sh\n(.*?)```\n(?:\n?```\n(.*?)```)?", Pattern.DOTALL);

  /** A terminal's text: commands after a prompt, each followed by what it prints. */
  private static final Pattern TRANSCRIPT = Pattern.compile("```console\n(.*?)```", Pattern.DOTALL);

  private static final Pattern PROMPTED = Pattern.compile("(?m)^\\$ ((?:\\\\\n|.)*)\n");

  private static final Pattern LINK = Pattern.compile("]\\(([\\w./-]+)(?:#[\\w-]*)?\\)");

  @TempDir Path folder;

  private static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(Philog.ROOT.resolve("docs"))) {
      return Stream.concat(
              Stream.of(Philog.ROOT.resolve("README.md")),
              docs.filter(file -> file.toString().endsWith(".md")).sorted())
          .toList();
    }
  }

  /** Commands whose output is shown all run. Of the others, those on the examples do. */
  @TestFactory
  Stream<DynamicTest> commandsRun() throws IOException {
    assumeTrue(
        Files.exists(Philog.ROOT.resolve("cli/target/lib/philog.jar")),
        "needs Maven's package phase");
    Files.createSymbolicLink(folder.resolve("examples"), Philog.ROOT.resolve("examples"));
    Path launcher =
        Files.writeString(
            folder.resolve("philog"), "#!/bin/sh\nexec \"$CHECKOUT/philog\" \"$@\"\n");
    Files.setPosixFilePermissions(launcher, PosixFilePermissions.fromString("rwx------"));
    Stream.Builder<DynamicTest> tests = Stream.builder();
    for (Path page : pages()) {
      String text = Files.readString(page);
      for (MatchResult transcript : TRANSCRIPT.matcher(text).results().toList()) {
        Matcher prompted = PROMPTED.matcher(transcript.group(1));
        String script =
            prompted.results().map(command -> command.group(1)).collect(Collectors.joining("\n"));
        tests.add(test(page, script, prompted.replaceAll("")));
      }
      for (MatchResult block : BLOCK.matcher(text).results().toList()) {
        if (block.group(2) != null) {
          tests.add(test(page, block.group(1), block.group(2)));
          continue;
        }
        for (String line : block.group(1).replace("\\\n", " ").lines().toList()) {
          if (line.contains("philog ")
              && (line.contains(" examples/") || line.contains("philog schema"))) {
            tests.add(test(page, line, null));
          }
        }
      }
    }
    List<DynamicTest> found = tests.build().toList();
    assertThat(found).hasSizeGreaterThan(10);
    return found.stream();
  }

  private DynamicTest test(Path page, String script, String shown) {
    return dynamicTest(
        page.getFileName() + ": " + script.lines().findFirst().orElse(""),
        () -> check(script, shown));
  }

  private void check(String line, String shown) {
    if (line.contains(".html") || line.contains(".svg")) {
      Tools.require("dot");
    }
    if (line.matches("(?s).*examples/\\S+\\.(c|cpp|json)\\b.*") || line.contains(" --run")) {
      Tools.require("clang-22");
      Tools.require("llvm-link-22");
    }
    if (line.matches("(?s).*(philog prove|--prove|-p \\S+\\.dl).*")) {
      Tools.require("z3");
    }
    if (line.contains(" --build ") || line.contains("make -s")) {
      List.of("make", "clang-22", "llvm-profdata-22", "valgrind").forEach(Tools::require);
    }
    if (line.contains("--engine souffle")) {
      Tools.optional("souffle");
    }
    ProcessBuilder command =
        new ProcessBuilder("sh", "-c", shown == null ? line : "exec 2>&1\n" + line)
            .directory(folder.toFile());
    command.environment().put("CHECKOUT", Philog.ROOT.toString());
    command.environment().put("PATH", folder + ":" + System.getenv("PATH"));
    Outcome outcome = Tools.run(command);
    if (shown == null) {
      assertThat(outcome.status())
          .as("%s%n%s", line, outcome.err())
          .isIn(line.contains("--fail-on-rows") ? List.of(0, 1) : List.of(0));
      assertThat(outcome.err()).as(line).doesNotContain(": error: ");
    } else {
      // A line of dots stands for output that is left out.
      assertThat(outcome.out())
          .as(line)
          .matches(
              Stream.of(shown.split("(?m)^ *\\.\\.\\.\n", -1))
                  .map(Pattern::quote)
                  .collect(Collectors.joining("(?s:.*)")));
    }
  }

  @Test
  void linksLeadToFilesAndTheReadmeListsEveryPage() throws IOException {
    String readme = Files.readString(Philog.ROOT.resolve("README.md"));
    for (Path page : pages()) {
      LINK.matcher(Files.readString(page))
          .results()
          .forEach(
              link ->
                  assertThat(page.resolveSibling(link.group(1))).as("a link in %s", page).exists());
      assertThat(page.endsWith("README.md") || readme.contains("(docs/" + page.getFileName() + ")"))
          .as("README lists %s", page)
          .isTrue();
    }
  }

  @Test
  void referenceOfRelationsIsCurrent() throws IOException {
    assertThat(
            Files.readString(Philog.ROOT.resolve("docs/relations.md"))
                .equals(Philog.run("schema", "--markdown").succeeded()))
        .as("run ./philog schema --markdown > docs/relations.md")
        .isTrue();
  }

  @Test
  void embeddingExampleRuns() {
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    Path source =
        Philog.ROOT.resolve("examples/embedding/src/main/java/com/example/HotBlocks.java");
    assertThat(
            Tools.run(
                    java,
                    "-XX:TieredStopAtLevel=1",
                    "-cp",
                    System.getProperty("java.class.path"),
                    source,
                    Philog.ROOT.resolve("examples/matrix.ll"))
                .lines())
        .contains("multiply: %for.body8", "fill: %for.body4");
  }
}
