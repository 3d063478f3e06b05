package org.philog.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.philog.engine.CompiledProgram;
import org.philog.ir.IrModule;
import org.philog.ir.text.IrReader;

class SessionTest {
  private static final String MODULE = "define void @f() {\n  ret void\n}\n";

  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private static List<String> column(Table rows) {
    return rows.sorted().stream().map(row -> row.text(0)).toList();
  }

  @Test
  void anAnalyzerKeepsToOneVersionOfItsFiles() throws IOException {
    write("part.dl", "r(10).");
    Path rules = write("r.dl", ".decl r(n: number) r(1).\n#include \"part.dl\"\n");
    Analyzer analyzer = Analyzer.builder().rules(rules).build();
    assertThat(column(analyzer.analyze(new IrModule()).query("r(n)"))).containsExactly("1", "10");
    write("part.dl", "r(20).");
    Files.delete(rules);
    assertThat(column(analyzer.analyze(new IrModule()).query("r(m)"))).containsExactly("1", "10");
  }

  @Test
  void aRefreshSeesRulesAndInputsAsTheyAreSaved() throws IOException {
    write("part.dl", "r(n + 1) :- given(n).");
    write("given.facts", "1\n");
    Path rules = write("r.dl", ".decl r, given(n: number) .input given\n#include \"part.dl\"\n");
    Session session =
        Analyzer.builder().rules(rules).facts(folder).build().open(IrReader.parse(MODULE));
    session.refresh();
    assertThat(column(session.query("r(n), !loop(_)"))).containsExactly("2");

    write("part.dl", "r(n + 2) :- given(n).");
    session.refresh();
    assertThat(column(session.relation("r"))).containsExactly("3");
    assertThat(session.hasDerived("loop")).isTrue();

    write("given.facts", "40\n");
    session.refresh();
    assertThat(column(session.query("r(n), function(_)"))).containsExactly("42");
  }

  @Test
  void onlyRecentGoalsStayCompiled() {
    RuleSet rules = Analyzer.builder().build().rules();
    CompiledProgram first = rules.program("x = 0");
    CompiledProgram used = rules.program("x = -1");
    for (int n = 1; n < RuleSet.KEPT_GOALS; n++) {
      rules.program("x = " + n);
      assertThat(rules.program("x = -1")).isSameAs(used);
    }
    assertThat(rules.program("x = 0")).isNotSameAs(first);
  }
}
