package org.philog.engine.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.philog.engine.core.Location;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Declaration;
import org.philog.engine.schema.Type;
import org.philog.engine.value.Values;

/** Large files, which several threads scan. */
class DelimitedReaderTest {
  private static final Location HERE = new Location("t.dl", 1, 1);
  private static final Declaration RELATION =
      new Declaration(
          "r",
          List.of(
              new Column("a", Type.SYMBOL),
              new Column("n", Type.NUMBER),
              new Column("b", Type.SYMBOL)),
          "",
          Set.of(),
          HERE);

  private static List<List<Long>> read(String text, String delimiter, Values values, int threads)
      throws IOException {
    List<List<Long>> rows = new ArrayList<>();
    new DelimitedReader(
            new Transfer("input", RELATION, Map.of("delimiter", delimiter), HERE),
            "r.facts",
            new ByteArrayInputStream(text.getBytes(UTF_8)),
            values)
        .readInto(row -> rows.add(List.of(row[0], row[1], row[2])), threads);
    return rows;
  }

  private static String symbol(Random random) {
    Random letters = new Random(random.nextInt(20_000));
    StringBuilder text = new StringBuilder(letters.nextInt(50) == 0 ? "é" : "");
    letters
        .ints(letters.nextInt(40), ' ', 128)
        .filter(c -> c != '|')
        .forEach(text::appendCodePoint);
    return text.toString();
  }

  @ParameterizedTest
  @CsvSource({"1, true", "2, true", "5, true", "3, false"})
  void numbersSymbolsInTheOrderOfTheFile(int threads, boolean tabs) throws IOException {
    long seed = threads;
    Random random = new Random(seed);
    String delimiter = tabs ? "\t" : "|";
    Values values = new Values();
    Map<String, Long> numbers = new HashMap<>();
    for (int known = 0; known < 100; known++) {
      String symbol = symbol(random);
      numbers.put(symbol, values.symbols().intern(symbol));
    }
    StringBuilder text = new StringBuilder();
    List<List<Long>> expected = new ArrayList<>();
    for (int line = 0; line < 40_000; line++) {
      String first = line == 9000 ? "x".repeat(300_000) : symbol(random);
      String second = symbol(random);
      long number = random.nextLong() >> random.nextInt(64);
      numbers.putIfAbsent(first, (long) numbers.size());
      numbers.putIfAbsent(second, (long) numbers.size());
      expected.add(
          List.of(requireNonNull(numbers.get(first)), number, requireNonNull(numbers.get(second))));
      text.append(String.join(delimiter, first, Long.toString(number), second));
      text.append(
          List.of("\n", "\n", "\r\n", "\n\n", delimiter + "spare\n").get(random.nextInt(5)));
    }
    assertThat(read(text.toString(), delimiter, values, threads))
        .as("seed %d", seed)
        .isEqualTo(expected);
    numbers.forEach(
        (symbol, number) -> {
          assertThat(values.symbols().intern(symbol)).isEqualTo(number);
          assertThat(values.symbols().text(number)).isEqualTo(symbol);
        });
  }

  @Test
  void namesTheFirstBadLineOfALongFile() {
    String good = "some symbol\t12345\tanother\n".repeat(50_000);
    assertThatThrownBy(() -> read(good + "a\tb\tc\n" + good + "worse\n", "\t", new Values(), 4))
        .hasMessageStartingWith("r.facts:50001:3: error: expected a 64-bit number");
  }
}
