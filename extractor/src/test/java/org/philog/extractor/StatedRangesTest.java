package org.philog.extractor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.philog.extractor.StatedRanges.Bounds;
import org.philog.ir.IntConstant;
import org.philog.ir.IntType;
import org.philog.ir.IrModule;

/** LLVM's wrapping ranges as signed bounds with a gap, for every range of four bits. */
class StatedRangesTest {
  private final IntType type = new IrModule().types().integer(4);

  private Bounds range(int first, int end) {
    return Bounds.of(IntConstant.of(type, first), IntConstant.of(type, end));
  }

  private static List<Long> members(Bounds bounds) {
    List<Long> members = new ArrayList<>();
    for (long n = bounds.low(); n <= bounds.high(); n++) {
      if (n < 0 || n >= bounds.gap()) {
        members.add(n);
      }
    }
    return members;
  }

  private List<Long> wrapping(int first, int end) {
    List<Long> members = new ArrayList<>();
    for (int step = 0; step < Math.floorMod(end - first, 16); step++) {
      members.add(IntConstant.of(type, first + step).longValue());
    }
    return members;
  }

  @Test
  void boundsHoldTheirRangeAndNoMoreUnlessItCrossesTheSign() {
    for (int first = -8; first < 8; first++) {
      for (int end = first + 1; end < first + 16; end++) {
        assertThat(members(range(first, end))).containsAll(wrapping(first, end));
        if (end <= 8) {
          assertThat(members(range(first, end))).isEqualTo(wrapping(first, end));
        }
      }
    }
  }

  @Test
  void notZeroIsAGapOfOne() {
    assertThat(range(1, 0)).isEqualTo(new Bounds(-8, 7, 1));
  }

  @Test
  void aUnionHoldsBothRanges() {
    Random random = new Random(4);
    for (int trial = 0; trial < 2000; trial++) {
      Bounds one = range(random.nextInt(16), random.nextInt(16));
      Bounds other = range(random.nextInt(16), random.nextInt(16));
      assertThat(members(one.union(other))).containsAll(members(one)).containsAll(members(other));
    }
    assertThat(range(-3, -1).union(range(2, 5))).isEqualTo(new Bounds(-3, 4, 2));
  }
}
