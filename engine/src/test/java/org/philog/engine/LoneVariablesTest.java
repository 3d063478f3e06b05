package org.philog.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.philog.engine.source.Diagnostic;

class LoneVariablesTest {
  private static final String DECLARED =
      ".decl a, b(x: number) .decl e(x: number, y: number) a(1). b(1). e(1, 2).\n";

  private static List<Diagnostic> warnings(ProgramCompiler compiler) {
    return compiler.compile().warnings(List.of());
  }

  private static ProgramCompiler rules(String text) {
    return new ProgramCompiler().text("t.dl", DECLARED + text);
  }

  @Test
  void aMisspeltVariableIsFoundWithTheOneThatWasMeant() {
    List<Diagnostic> found = warnings(rules("a(node) :- b(node), e(nod, y)."));
    assertThat(found)
        .map(Diagnostic::toString)
        .containsExactly(
            "t.dl:2:23: warning: the variable nod is used only once; if any value will do, write _; did you mean node?",
            "t.dl:2:28: warning: the variable y is used only once; if any value will do, write _");
    assertThat(found).map(Diagnostic::fixes).containsExactly(List.of("node", "_"), List.of("_"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a(x) :- e(x, _y).",
        "a(x), b(y) :- e(x, y).",
        "a(x) :- e(x, y), (b(y) ; b(x)).",
        "a(n) :- n = count : { e(x, y), b(x) }.",
        "a(n) :- n = sum x : { e(x, y), b(x) }.",
        ".decl any(x: number, y: number) inline any(x, y) :- x > 0.",
        "#define FIRST(p, q) p\na(FIRST(x, y)) :- e(x, y).",
        "#define SOME(p) e(p, other)\na(x) :- SOME(x).",
        "a(x) :- e(x, y)\n#ifdef CHECKED\n, b(y)\n#endif\n.",
      })
  void theseAreNoMistakes(String text) {
    assertThat(warnings(rules(text))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a(m) :- m = max x : e(x, y).",
        "e(x, y) <= e(x, 0) :- x > 0.",
        "#define ONE 1\na(ONE) :- e(ONE, y). b(y) :- a(y).",
        ".comp C { a(x) :- e(x, y). } .init c = C .init d = C",
        "a(x) :- e(x, y), (b(x) ; a(x)). // not y",
      })
  void theseWarnOnce(String text) {
    assertThat(warnings(rules(text)))
        .singleElement()
        .asString()
        .contains("variable y is used only once");
    assertThat(warnings(rules(text).allowLoneVariables())).isEmpty();
  }

  @Test
  void aGoalsVariablesAreItsColumns() {
    assertThat(warnings(rules("").goal("e(x, y), m = min p : e(p, q)")))
        .singleElement()
        .asString()
        .startsWith("<goal>:1:27: warning: the variable q");
  }
}
