package org.philog.policy.compare;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SearchTest {
  private static List<Range> ranges(String... texts) {
    return Stream.of(texts).map(text -> requireNonNull(Range.parse(text))).toList();
  }

  private static double value(Map<String, String> setting, String name) {
    return Double.parseDouble(requireNonNull(setting.get(name)));
  }

  @Test
  void comesNearTheLeastOfABowl() throws IOException {
    Map<Map<String, String>, Double> tried =
        new Search(
                ranges("a=1..10000", "b=-1.0..1"),
                40,
                setting ->
                    Math.abs(Math.log(value(setting, "a") / 30))
                        + Math.abs(value(setting, "b") - 0.6))
            .run();
    assertThat(tried).hasSize(40);
    assertThat(Collections.min(tried.values())).isLessThan(0.2);
  }

  @Test
  void triesEachValueOfASmallRangeOnce() throws IOException {
    List<Double> asked = new ArrayList<>();
    new Search(ranges("k=2..6"), 12, setting -> asked.add(value(setting, "k")) ? 1 : 0).run();
    assertThat(asked).containsExactlyInAnyOrder(2.0, 3.0, 4.0, 5.0, 6.0);
  }

  @Test
  void aNarrowRangeKeepsItsDigits() {
    assertThat(ranges("k=1000.0..1001").get(0).at(0.25)).isEqualTo("1000.25");
  }
}
