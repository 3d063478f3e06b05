package org.philog.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.philog.engine.Programs.ask;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.philog.engine.eval.EvaluationException;

/** Functors, aggregates and lattices from a jar. */
class JavaFunctorsTest {
  private static final String DECLARATIONS =
      """
      .type Span = [low: number, high: number]
      .type Shape = Dot {} | Square {side: float}
      .functor repeat(symbol, number): symbol
      .functor grow(s: Shape): Shape stateful
      .functor product(number, number): number
      .functor hull(Span, Span): Span
      .functor overlap(Span, Span): Span
      .functor absent(float): number
      .lattice Span<> { Bottom -> [0, -1], Lub -> @hull(_, _), Glb -> @overlap(_, _) }
      .decl a, b, c(key: number, s: Span<>)
      c(k, s) :- a(k, s); b(k, s).
      a(1, [0, 2]). a(1, [5, 6]). a(2, [0, 1]). b(1, [4, 9]). b(2, [3, 4]).
      """;

  /** What the jar holds. */
  public static final class Methods {
    private Methods() {}

    public static String repeat(String text, long times) {
      return text.repeat((int) times);
    }

    public static List<?> grow(List<?> shape) {
      return List.of("Square", shape.get(0).equals("Dot") ? 1.0 : (Double) shape.get(1) * 2);
    }

    public static long product(long left, long right) {
      return left * right;
    }

    public static List<Long> hull(List<Long> first, List<Long> second) {
      return List.of(Math.min(first.get(0), second.get(0)), Math.max(first.get(1), second.get(1)));
    }

    public static List<Long> overlap(List<Long> first, List<Long> second) {
      long low = Math.max(first.get(0), second.get(0));
      long high = Math.min(first.get(1), second.get(1));
      return low <= high ? List.of(low, high) : List.of(0L, -1L);
    }
  }

  private ProgramCompiler compiler;

  @BeforeEach
  void packJar(@TempDir Path folder) throws IOException {
    String entry = Methods.class.getName().replace('.', '/') + ".class";
    Path jar = folder.resolve("functors.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
        InputStream in = Methods.class.getResourceAsStream("/" + entry)) {
      out.putNextEntry(new JarEntry(entry));
      in.transferTo(out);
    }
    compiler = new ProgramCompiler().functorJar(jar).text("t.dl", DECLARATIONS);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      x = @repeat("ab", 2)                          | abab
      x = @grow(@grow($Dot))                        | $Square(2)
      x = @@product i : 2, { i = range(1, 5) }      | 48
      a(1, s)                                       | [0, 6]
      a(k, s), b(k, s)                              | 1 [4, 6]
      c(1, s)                                       | [0, 9]
      c(k, [8, 8])                                  | 1
      a(k, [3, 3])                                  | 1
      a(k, _), !a(k, [3, 3])                        | 2
      """)
  void callsTheJar(String goal, String row) {
    assertThat(ask(compiler, goal)).containsExactly(row);
  }

  @Test
  void namesWhatWentWrong() {
    assertThatThrownBy(() -> ask(compiler, "x = @repeat(\"a\", -1)"))
        .isInstanceOf(EvaluationException.class)
        .hasMessageContaining("@repeat threw java.lang.IllegalArgumentException");
    assertThatThrownBy(() -> ask(compiler, "x = @absent(1)"))
        .isInstanceOf(EvaluationException.class)
        .hasMessageContaining("public static long absent(double)");
  }
}
