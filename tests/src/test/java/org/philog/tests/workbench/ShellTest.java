package org.philog.tests.workbench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.philog.cli.Main;
import org.philog.cli.command.Commands;
import org.philog.cli.console.Console;
import org.philog.tests.support.Outcome;
import org.philog.tests.support.Philog;
import org.philog.tests.support.Tools;

/** The shell and {@code query --watch}, which both keep a module loaded while its rules change. */
class ShellTest {
  private static final Path MATRIX = Philog.ROOT.resolve("examples/matrix.ll");
  private static final int PATIENCE_MILLIS = 60_000;

  @TempDir Path folder;

  private static Outcome shell(String lines) {
    return Philog.runWithInput(":format tsv\n" + lines, "shell", MATRIX);
  }

  @Test
  void newRuleChangesWhatDependsOnIt() {
    assertThat(
            shell(
                    """
        .decl n(x: number)
        .decl twice(x: number)
        twice(2 * x) :-
            n(x).
        n(1). // a comment (
        twice(x)
        n(5).
        twice(x)
        :undo
        twice(x)
        """)
                .lines())
        .containsExactly("2", "2", "10", "dropped n(5).", "2");
  }

  @Test
  void mistakeEndsOnlyItsOwnLine() {
    Outcome outcome =
        shell(
            "loop_dept(l, n)\r\nbad(1).\r\n:nonsense\r\n\r\nloop_depth(\"@fill:%for.body4\", n)\r\n");
    assertThat(outcome.failed(1)).contains("loop_depth", "bad", ":nonsense");
    assertThat(outcome.out()).isEqualTo("2\n");
  }

  @Test
  void showsIrSchemaAndProofs() {
    assertThat(
            shell(":show @fill:%for.body4\n:schema loop_depth\nwhy loop(l)\n:quit\nloop(l")
                .succeeded())
        .containsSubsequence("for.body4:\n", " phi ", "loop_depth(", "by loops.dl");
  }

  @Test
  void timeLimitEndsTheQuestionAndNotTheShell() {
    String lines = ":format tsv\n.decl n(x: number)\nn(0).\nn(x + 1) :- n(x).\nn(-1)\nx = 4\n";
    Outcome outcome = Philog.runWithInput(lines, "shell", MATRIX, "--timeout", 1.5);
    assertThat(outcome.failed(1)).contains("time limit");
    assertThat(outcome.out()).isEqualTo("4\n");
  }

  @Test
  void watchAnswersAgainAfterEachSave() throws Exception {
    Path module = Files.writeString(folder.resolve("m.ll"), "define void @f() {\n  ret void\n}\n");
    Path rules = Files.writeString(folder.resolve("r.dl"), rule("1"));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Console console = new Console(InputStream.nullInputStream(), out, out);
    Thread watch =
        new Thread(
            () ->
                Commands.run(
                    console,
                    "query",
                    module.toString(),
                    "r(f, n)",
                    "--rules",
                    rules.toString(),
                    "--watch",
                    "--format",
                    "tsv"));
    watch.start();
    try {
      await(() -> out.toString(UTF_8), "@f\t1\n");
      Files.writeString(rules, rule("oops"));
      await(() -> out.toString(UTF_8), "r.dl:2:");
      Files.writeString(rules, rule("22"));
      await(() -> out.toString(UTF_8), "@f\t22\n");
      Files.writeString(module, "define void @other() {\n  ret void\n}\n");
      await(() -> out.toString(UTF_8), "@other\t22\n");
      Path included = folder.resolve("part.dl");
      Files.writeString(rules, "#include \"part.dl\"\n");
      await(() -> out.toString(UTF_8), "cannot find part.dl");
      Files.writeString(included, rule("333"));
      await(() -> out.toString(UTF_8), "@other\t333\n");
      Files.writeString(included, rule("4444"));
      await(() -> out.toString(UTF_8), "@other\t4444\n");
    } finally {
      watch.interrupt();
      watch.join();
    }
  }

  private static String rule(String value) {
    return ".decl r(f: Function, n: number)\nr(f, " + value + ") :- function(f).\n";
  }

  @Test
  void terminalCompletesAndSurvivesControlC() throws IOException, InterruptedException {
    Tools.require("tmux");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Path options =
        Files.writeString(
            folder.resolve("options"),
            "-XX:TieredStopAtLevel=1 -cp \"" + System.getProperty("java.class.path") + "\"");
    tmux(
        "new-session",
        "-d",
        "-x",
        "160",
        "-y",
        "60",
        "env",
        "XDG_STATE_HOME=" + folder,
        java,
        "@" + options,
        Main.class.getName(),
        "shell",
        MATRIX.toString());
    try {
      Supplier<String> screen = () -> tmux("capture-pane", "-p");
      await(screen, "philog>");
      tmux("send-keys", "loop_dep", "Tab", "\"@fill:%for.bod", "Tab");
      await(screen, "loop_depth(\"@fill:%for.body4");
      tmux("send-keys", "\", n)", "Enter");
      await(screen, "(1 row)");
      tmux("send-keys", "x = range(0, 9000000000000), x < 0", "Enter");
      for (int tries = 0; tries < 200 && !screen.get().contains("cancelled"); tries++) {
        Thread.sleep(1000);
        tmux("send-keys", "C-c");
      }
      tmux("send-keys", "x = 6 * 7", "Enter");
      await(screen, "42");
      assertThat(screen.get()).contains("cancelled");
      assertThat(folder.resolve("philog/history")).content().contains("loop_depth");
    } finally {
      tmux("kill-server");
    }
  }

  private String tmux(String... words) {
    ProcessBuilder command =
        new ProcessBuilder("tmux", "-f", "/dev/null", "-S", folder.resolve("socket").toString());
    command.command().addAll(List.of(words));
    return Tools.run(command).succeeded();
  }

  private static void await(Supplier<String> text, String part) throws InterruptedException {
    for (int waited = 0; waited < PATIENCE_MILLIS && !text.get().contains(part); waited += 50) {
      Thread.sleep(50);
    }
    assertThat(text.get()).contains(part);
  }
}
