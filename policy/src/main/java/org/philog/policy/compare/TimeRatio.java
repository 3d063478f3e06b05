package org.philog.policy.compare;

import java.util.Arrays;
import java.util.List;

/**
 * How one program's time compares with another's, from runs that were made in pairs.
 *
 * <p>The estimate is Hodges and Lehmann's, over the logarithms of the pairs' ratios: the median of
 * the means of any two. The bounds are the ratios that Wilcoxon's signed-rank test does not reject
 * at 1%. Neither assumes how times are distributed, and a few disturbed runs move neither.
 *
 * @param low NaN, as is {@code high}, with fewer than 8 pairs
 */
record TimeRatio(double estimate, double low, double high) {
  static final TimeRatio UNKNOWN = new TimeRatio(Double.NaN, Double.NaN, Double.NaN);

  /** The chance of an error, on each side. */
  private static final double TAIL = 0.005;

  /** The normal distribution has that tail beyond this many standard deviations. */
  private static final double DEVIATIONS = 2.5758;

  private static final int MOST_EXACT = 50;

  static TimeRatio of(List<Double> seconds, List<Double> baseline) {
    int pairs = Math.min(seconds.size(), baseline.size());
    if (pairs == 0) {
      return UNKNOWN;
    }
    double[] logarithms = new double[pairs];
    Arrays.setAll(logarithms, run -> Math.log(seconds.get(run) / baseline.get(run)));
    double[] means = new double[pairs * (pairs + 1) / 2];
    int next = 0;
    for (int first = 0; first < pairs; first++) {
      for (int second = first; second < pairs; second++) {
        means[next++] = (logarithms[first] + logarithms[second]) / 2;
      }
    }
    Arrays.sort(means);
    double estimate = Math.exp(median(means));
    int outside = criticalRankSum(pairs);
    return outside < 0
        ? new TimeRatio(estimate, Double.NaN, Double.NaN)
        : new TimeRatio(
            estimate, Math.exp(means[outside]), Math.exp(means[means.length - 1 - outside]));
  }

  static double median(double[] sorted) {
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  /** The largest sum of ranks that chance stays within no more often than the tail; or -1. */
  static int criticalRankSum(int pairs) {
    int most = pairs * (pairs + 1) / 2;
    if (pairs > MOST_EXACT) {
      return (int) (most / 2.0 - DEVIATIONS * Math.sqrt(most * (2.0 * pairs + 1) / 12) - 0.5);
    }
    long[] ways = new long[most + 1];
    ways[0] = 1;
    for (int rank = 1; rank <= pairs; rank++) {
      for (int sum = most; sum >= rank; sum--) {
        ways[sum] += ways[sum - rank];
      }
    }
    int sum = 0;
    for (long within = ways[0]; within <= TAIL * (1L << pairs); within += ways[sum]) {
      sum++;
    }
    return sum - 1;
  }

  boolean isBeyondNoise() {
    return high < 1 || low > 1;
  }

  String verdict() {
    if (Double.isNaN(low)) {
      return Double.isNaN(estimate) ? "" : "too few runs";
    }
    return !isBeyondNoise() ? "within noise" : high < 1 ? "faster" : "slower";
  }
}
