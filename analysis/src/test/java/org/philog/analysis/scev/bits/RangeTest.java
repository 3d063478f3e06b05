package org.philog.analysis.scev.bits;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RangeTest {
  private static final int WIDTH = 4;

  private final Random random = new Random(11);
  private final List<String> missed = new ArrayList<>();

  private Range any() {
    return Range.from(Bits.of(WIDTH, random.nextInt()), Bits.of(WIDTH, random.nextInt()));
  }

  private static List<Bits> members(Range range) {
    List<Bits> members = new ArrayList<>();
    for (int value = 0; value < 1 << WIDTH; value++) {
      if (range.contains(Bits.of(WIDTH, value))) {
        members.add(Bits.of(WIDTH, value));
      }
    }
    return members;
  }

  @Test
  void everyOperationHoldsEveryResultOfItsMembers() {
    for (int i = 0; i < 500 && missed.isEmpty(); i++) {
      Range a = i % 3 == 0 ? any().intersect(any()) : any();
      Range b = any();
      Comparison comparison = Comparison.values()[i % Comparison.values().length];
      for (Bits x : members(a)) {
        for (Bits y : members(b)) {
          check(a, b, x, y, comparison, i % 4 < 2);
        }
      }
    }
    assertThat(missed).isEmpty();
  }

  private void check(Range a, Range b, Bits x, Bits y, Comparison comparison, boolean signed) {
    boolean[] holds = {
      a.add(b).contains(x.add(y)),
      a.negate().contains(x.negate()),
      a.multiply(b).contains(x.multiply(y)),
      a.divide(b).contains(y.isZero() ? y : x.divide(y, false)),
      !b.isPositive() || a.divideSigned(b).contains(x.divide(y, true)),
      a.max(b, signed).contains(x.max(y, signed)),
      a.min(b, signed).contains(x.min(y, signed)),
      a.shiftRight(1, 2, signed).contains(x.shiftRight(2, signed)),
      a.resize(2, signed).contains(x.resize(2, signed)),
      a.resize(70, signed).contains(x.resize(70, signed)),
      !x.isMultipleOf(y) || a.multiplesOf(y).contains(x),
      !x.equals(y) || a.intersect(b).contains(x),
      comparison.holds(x, y) ? a.where(comparison, b).contains(x) : !a.always(comparison, b),
      x.addOverflow(y, signed) == 0 || !a.addNeverOverflows(b, signed),
      x.subtractOverflow(y, signed) == 0 || !a.subtractNeverOverflows(b, signed),
      !x.multiplyOverflows(y, signed) || !a.multiplyNeverOverflows(b, signed),
    };
    for (int i = 0; i < holds.length; i++) {
      if (!holds[i]) {
        missed.add("property " + i + " for " + x + " in " + a + " and " + y + " in " + b);
      }
    }
  }

  @Test
  void eachIntervalNarrowsTheOther() {
    Range small = Range.from(Bits.of(8, -3), Bits.of(8, 9));
    Range unsigned = Range.from(Bits.of(8, 2), Bits.of(8, 200));
    assertThat(small.intersect(unsigned)).hasToString("unsigned [2, 9], signed [2, 9]");
  }
}
