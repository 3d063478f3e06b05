package org.philog.policy.compare;

import java.io.IOException;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Looks for the setting of some parameters with the lowest score, in a few trials.
 *
 * <p>The first half of the trials cover the ranges evenly, along a Halton sequence, since the score
 * of a heuristic has plateaus and several valleys. The rest are a compass search from the best of
 * those: a step either way along each range, and half the step once none gains.
 */
final class Search {
  /** Below this step, whole values have run out and others no longer differ. */
  private static final double LEAST_STEP = 1e-4;

  /** What a setting costs. Infinite for one that must not be chosen. */
  interface Score {
    double of(Map<String, String> setting) throws IOException;
  }

  private final List<Range> ranges;
  private final int trials;
  private final Score score;
  private final Map<Map<String, String>, Double> tried = new LinkedHashMap<>();
  private double[] best;
  private double least = Double.POSITIVE_INFINITY;

  Search(List<Range> ranges, int trials, Score score) {
    this.ranges = ranges;
    this.trials = trials;
    this.score = score;
    best = spreadOut(1);
  }

  /** Gives each setting that was tried, with its score. None is tried twice. */
  Map<Map<String, String>, Double> run() throws IOException {
    int index = 1;
    while (index <= (trials + 1) / 2) {
      improves(spreadOut(index++));
    }
    for (double step = 0.25; step > LEAST_STEP; ) {
      step = stepsDown(step) ? step : step / 2;
    }
    // Whole values may leave the neighbourhood spent before the trials are.
    while (tried.size() < trials && index < 64 * trials) {
      improves(spreadOut(index++));
    }
    return tried;
  }

  private boolean stepsDown(double step) throws IOException {
    for (int axis = 0; axis < ranges.size(); axis++) {
      for (double change : new double[] {-step, step}) {
        double[] point = best.clone();
        point[axis] = Math.max(0, Math.min(1, point[axis] + change));
        if (improves(point)) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean improves(double[] point) throws IOException {
    Map<String, String> setting = new LinkedHashMap<>();
    for (int axis = 0; axis < point.length; axis++) {
      setting.put(ranges.get(axis).name(), ranges.get(axis).at(point[axis]));
    }
    if (tried.size() == trials || tried.containsKey(setting)) {
      return false;
    }
    double scored = score.of(setting);
    tried.put(setting, scored);
    if (scored >= least) {
      return false;
    }
    least = scored;
    best = point;
    return true;
  }

  /** On each axis, the digits of the index in a prime base, mirrored about the point. */
  private double[] spreadOut(int index) {
    double[] point = new double[ranges.size()];
    int base = 1;
    for (int axis = 0; axis < point.length; axis++) {
      base = BigInteger.valueOf(base).nextProbablePrime().intValue();
      double weight = 1;
      for (int rest = index; rest > 0; rest /= base) {
        weight /= base;
        point[axis] += weight * (rest % base);
      }
    }
    return point;
  }
}
