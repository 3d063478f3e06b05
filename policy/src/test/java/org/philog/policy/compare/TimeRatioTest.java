package org.philog.policy.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimeRatioTest {
  private final Random random = new Random(1);

  /** Times vary by 5%, and one run in twenty is disturbed. */
  private List<Double> times(double mean, int runs) {
    return Stream.generate(
            () -> mean * Math.exp(0.05 * random.nextGaussian()) * (random.nextInt(20) == 0 ? 2 : 1))
        .limit(runs)
        .toList();
  }

  /** The critical values of Wilcoxon's test, two-sided at 1%. */
  @ParameterizedTest
  @CsvSource({"7, -1", "8, 0", "10, 3", "20, 37", "30, 109", "50, 373"})
  void hasTheCriticalValues(int pairs, int sum) {
    assertThat(TimeRatio.criticalRankSum(pairs)).isEqualTo(sum);
  }

  @ParameterizedTest
  @CsvSource({"10", "60"})
  void equalProgramsSeldomDiffer(int runs) {
    long alarms =
        IntStream.range(0, 2000)
            .filter(trial -> TimeRatio.of(times(1, runs), times(1, runs)).isBeyondNoise())
            .count();
    assertThat(alarms).isBetween(5L, 35L);
  }

  @Test
  void findsARealDifference() {
    TimeRatio ratio = TimeRatio.of(times(0.9, 100), times(1, 100));
    assertThat(ratio.verdict()).isEqualTo("faster");
    assertThat(0.9).isBetween(ratio.low(), ratio.high());
    assertThat(TimeRatio.of(times(1.1, 100), times(1, 100)).verdict()).isEqualTo("slower");
  }

  @Test
  void claimsNothingFromFewRuns() {
    TimeRatio ratio = TimeRatio.of(Collections.nCopies(7, 2.0), Collections.nCopies(7, 1.0));
    assertThat(ratio.estimate()).isEqualTo(2);
    assertThat(ratio.verdict()).isEqualTo("too few runs");
  }
}
