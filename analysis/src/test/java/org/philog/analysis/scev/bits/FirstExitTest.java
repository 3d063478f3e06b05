package org.philog.analysis.scev.bits;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FirstExitTest {
  private final List<String> wrong = new ArrayList<>();

  @Test
  void solvesEveryLinearSequenceOfFourBits() {
    for (Comparison stay : Comparison.values()) {
      for (int all = 0; all < 1 << 12; all++) {
        check(4, all, all >> 4, 0, stay, all >> 8);
      }
    }
    assertThat(wrong).isEmpty();
  }

  @Test
  void solvesLinearAndQuadraticSequencesOfEightBits() {
    Random random = new Random(3);
    int solved = 0;
    for (int i = 0; i < 4000; i++) {
      Comparison stay = Comparison.values()[random.nextInt(Comparison.values().length)];
      int acceleration = i % 2 == 0 ? 0 : random.nextInt(i % 4 == 1 ? 256 : 5);
      solved += check(8, random.nextInt(), random.nextInt(), acceleration, stay, random.nextInt());
    }
    assertThat(wrong).isEmpty();
    assertThat(solved).isGreaterThan(3500);
  }

  @Test
  void solvesWideSequencesWithoutRunningThem() {
    Bits zero = Bits.zero(64);
    assertThat(FirstExit.of(Bits.of(64, 1), Bits.of(64, 3), zero, Comparison.NE, zero))
        .isEqualTo(new BigInteger("6148914691236517205"));
    assertThat(
            FirstExit.of(
                zero, Bits.of(64, 1), Bits.of(64, 2), Comparison.SLT, Bits.of(64, 1L << 60)))
        .isEqualTo(BigInteger.ONE.shiftLeft(30));
  }

  private int check(int width, int start, int step, int acceleration, Comparison stay, int bound) {
    BigInteger expected = null;
    long value = start;
    for (long iteration = 0; expected == null && iteration < 2L << width; iteration++) {
      expected =
          stay.holds(Bits.of(width, value), Bits.of(width, bound))
              ? null
              : BigInteger.valueOf(iteration);
      value += step + iteration * acceleration;
    }
    BigInteger found =
        FirstExit.of(
            Bits.of(width, start),
            Bits.of(width, step),
            Bits.of(width, acceleration),
            stay,
            Bits.of(width, bound));
    if (!Objects.equals(found, expected) && (found != null || acceleration == 0)) {
      wrong.add(List.of(width, start, step, acceleration, stay, bound) + " gave " + found);
    }
    return found == null ? 0 : 1;
  }
}
