package org.philog.tests.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.philog.cli.Main;
import org.philog.tests.support.Philog;
import org.philog.tests.support.Tools;

/** Drawings and databases, on a module whose names look like markup and SQL. */
class GraphAndExportTest {
  private static final String LOOP = "%\"<b>&amp;'); --\\\\N\"";

  @TempDir Path folder;
  private Path module;

  @BeforeEach
  void writeModule() throws IOException {
    module =
        Files.writeString(
            folder.resolve("m.ll"),
            """
        define void @first() {
        entry:
          br label %end
        end:
          ret void
        }
        define void @f(i1 %c) {
        entry:
          br label LOOP
        LABEL:
          br i1 %c, label LOOP, label %end
        end:
          ret void
        }
        """
                .replace("LOOP", LOOP)
                .replace("LABEL", LOOP.substring(1)));
  }

  @Test
  void namesStayTextInSvg() throws IOException {
    Tools.require("dot");
    Path svg = folder.resolve("g.svg");
    Philog.run("graph", module, "cfg_edge(a, b), n = 7", "-o", svg).succeeded();
    assertThat(Files.readString(svg))
        .contains("@f:%&quot;&lt;b&gt;&amp;amp;&#39;); &#45;&#45;\\\\N&quot;", ">7</text>")
        .doesNotContain("<b>");
  }

  @Test
  void pageShowsTheChosenFunctionInABrowser() throws IOException {
    Tools.require("dot");
    Path page = folder.resolve("g.html");
    Philog.run("graph", module, "cfg_edge(a, b)", "-o", page).succeeded();
    assertThat(Files.readString(page)).doesNotContain("src=", "<link");
    String chosen = URLEncoder.encode("@f:" + LOOP, StandardCharsets.UTF_8).replace("+", "%20");
    List<String> command =
        new ArrayList<>(
            List.of(
                Tools.require("chromium").toString(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + folder.resolve("profile"),
                "--dump-dom",
                page.toUri() + "#" + chosen));
    if ("root".equals(System.getProperty("user.name"))) {
      command.add(1, "--no-sandbox");
    }
    String shown = Tools.run(new ProcessBuilder(command)).succeeded();
    assertThat(shown)
        .contains(
            "<section id=\"ir\">\n<div hidden=\"\">",
            "class=\"label chosen\"",
            "class=\"node chosen\"",
            "<h2>loop_depth</h2>",
            "class=\"depth1\"");
    assertThat(shown).contains("\"&lt;b&gt;&amp;amp;'); --\\\\N\":</pre>");
  }

  @Test
  void missingGraphvizIsNamedWithItsPackage() {
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    ProcessBuilder command =
        new ProcessBuilder(
            java.toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "graph",
            module.toString(),
            "cfg_edge(a, b)",
            "-o",
            folder.resolve("g.svg").toString());
    command.environment().put("PATH", folder.toString());
    assertThat(Tools.run(command).failed(1)).contains("install the package graphviz");
    assertThat(folder.resolve("g.svg")).doesNotExist();
  }

  @Test
  void goalWithOneColumnIsRefused() {
    assertThat(Philog.run("graph", module, "loop(l)", "-o", "-").failed(1))
        .contains("two variables");
  }

  @Test
  void exportHasTypedColumnsAndTheRowsOfAQuery() throws IOException, SQLException {
    Path rules =
        Files.writeString(
            folder.resolve("r.dl"),
            """
        .decl select(from: Loop, order: number, Order: float)
        select(l, n, 0.5) :- loop_depth(l, n).
        """);
    Path file = folder.resolve("a b?.db");
    Philog.run("export", module, "-o", file, "--rules", rules, "--relations", "select,cfg_edge")
        .succeeded();
    try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
        Statement statement = database.createStatement();
        ResultSet row =
            statement.executeQuery(
                "SELECT *, typeof(\"order\"), (SELECT count(*) FROM cfg_edge) FROM \"select\"")) {
      assertThat(row.next()).isTrue();
      assertThat(
              List.of(
                  row.getString(1),
                  row.getLong(2),
                  row.getDouble(3),
                  row.getString(4),
                  row.getInt(5)))
          .isEqualTo(List.of("@f:" + LOOP, 1L, 0.5, "integer", 4));
      assertThat(row.next()).isFalse();
    }
  }

  @Test
  void completionScriptCompletesInBash() throws IOException {
    Path script =
        Files.writeString(folder.resolve("completion"), Philog.run("completion").succeeded());
    String typed =
        "source \"$0\"; COMP_WORDS=(philog why --de); COMP_CWORD=2; COMP_LINE='philog why --de'; _complete_philog; echo $COMPREPLY";
    assertThat(Tools.run(Tools.require("bash"), "-c", typed, script).out()).isEqualTo("--depth\n");
  }
}
