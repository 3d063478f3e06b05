package org.philog.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.philog.engine.Programs.ask;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.philog.engine.value.NumberText;

/** Values of expressions. The expected ones are those that a 64-bit Soufflé gives. */
class ExpressionTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      1 + 2 * 3 - 4                    | 3
      2 ^ 3 ^ 2                        | 512
      -2 ^ 2                           | -4
      1 bor 6 band 3 bshl 1            | 7
      lnot 0 land 2 lxor 0             | 1
      -7 / 2 + -7 % 2                  | -4
      -9223372036854775808 - 1         | 9223372036854775807
      1 bshl 65                        | 2
      -8 bshr 1                        | -4
      -1 bshru 60                      | 15
      0xFFFFFFFFFFFFFFFFu / 2          | 9223372036854775807
      0xFFFFFFFFFFFFFFFFu bshr 63      | 1
      max(1u, 0xFFFFFFFFFFFFFFFF)      | 18446744073709551615
      2 ^ 63                           | -9223372036854775808
      0b101 + 0x10                     | 21
      255.255.255.255                  | -1
      1 / 2.0                          | 0.5
      0.1 + 0.2                        | 0.30000000000000004
      10.0 ^ 20                        | 1e+20
      1.0 / 0                          | inf
      to_string(1.5)                   | 1.500000
      to_number(-2.9)                  | -2
      to_unsigned(-1)                  | 18446744073709551615
      to_float(0xFFFFFFFFFFFFFFFFu)    | 1.8446744073709552e+19
      to_number(" 12 cats")            | 12
      to_number("-0x10")               | -16
      to_float("1e3x")                 | 1000
      cat("a", "b", "c") + "d"         | abcd
      strlen("né")                     | 3
      substr("philog", 3, 100)         | log
      cat("<", substr("abc", 4, 1), ">") | <>
      min("b", "a", "c")               | a
      max("\uFFFD", "🍵")               | 🍵
      as(2, float) / 4                 | 0.5
      """)
  void hasItsValue(String expression, String value) {
    assertThat(ask("", "x = " + expression)).containsExactly(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      match("[[:digit:]]+[[]", "12[")      | 1
      match("a$\\\\n", "a\\n")               | 0
      match("[^]a[]?", "\\na")             | 1
      match("a.", "a\u0085")               | 1
      match("\\\\h\\\\Q\\\\v", "hQ\\v")           | 1
      match("\\\\v", "\\n")                   | 0
      match("a*+a", "aa")                  | 1
      match("a\\\\bé", "aé")                 | 1
      match("(?i)\\\\p{L}", "É")             | 1
      match("b", "abc")                    | 0
      match("a[", "a[")                    | 0
      !match("a[", "b")                    | 0
      contains("bc", "abcd")               | 1
      !(1 < 2; 3 < 2)                      | 0
      !(1 > 2, true)                       | 1
      (1 + 1) * 2 = 4                      | 1
      -0.0 = 0.0                           | 1
      1u < 0xFFFFFFFFFFFFFFFF              | 1
      [1, ["a"]] != [1, ["b"]]             | 1
      """)
  void holdsOrNot(String test, int rows) {
    assertThat(ask("", test)).hasSize(rows);
  }

  @Test
  void rangesGoEitherWay() {
    assertThat(ask("", "x = range(3, 0)")).containsExactly("1", "2", "3");
    assertThat(ask("", "x = range(0.0, 1, 0.5)")).containsExactly("0", "0.5");
    assertThat(ask("", "x = 7, x = range(0, 5)")).isEmpty();
  }

  @Test
  void aFailureNamesItsRule() {
    assertThatThrownBy(() -> ask(".decl a(x: number)\na(to_number(\"many\")) :- true.", "a(x)"))
        .hasMessageStartingWith("t.dl:2:1: error: to_number cannot read \"many\"");
  }

  @Test
  void floatsReadBackAsTheyWere() {
    long seed = 7;
    Random random = new Random(seed);
    for (int count = 0; count < 2000; count++) {
      double value = Double.longBitsToDouble(random.nextLong());
      assertThat((Object) NumberText.parseFloat(NumberText.exact(value)))
          .as("seed %d", seed)
          .isEqualTo(value);
    }
  }
}
