package org.philog.policy.compare;

import java.util.List;
import java.util.stream.IntStream;

/**
 * How a program ran.
 *
 * @param code a hash of the program
 * @param seconds of each run; empty if one passed the limit
 * @param behaviour its exit status and a hash of its standard output; empty if runs differed
 * @param instructions as Callgrind counts them; NaN if it was not asked
 */
public record Measurement(
    String code, List<Double> seconds, String behaviour, double instructions) {
  boolean timedOut() {
    return seconds.isEmpty();
  }

  /** The fastest time, the median and the slowest. */
  List<Double> spread() {
    double[] sorted = seconds.stream().mapToDouble(Double::doubleValue).sorted().toArray();
    return timedOut()
        ? List.of(Double.NaN, Double.NaN, Double.NaN)
        : List.of(sorted[0], TimeRatio.median(sorted), sorted[sorted.length - 1]);
  }

  /** As if the two programs were run one after the other. */
  Measurement plus(Measurement other) {
    return new Measurement(
        code + other.code,
        IntStream.range(0, seconds.size())
            .mapToObj(run -> seconds.get(run) + other.seconds.get(run))
            .toList(),
        "",
        instructions + other.instructions);
  }
}
