package org.philog.analysis.scev.bits;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BitsTest {
  private static final int[] WIDTHS = {1, 2, 7, 32, 33, 63, 64, 65, 128};

  private final Random random = new Random(7);

  private Bits any(int width) {
    Bits small = Bits.of(width, random.nextInt(5) - 2);
    return switch (random.nextInt(3)) {
      case 0 -> small;
      case 1 -> Bits.powerOfTwo(width, random.nextInt(width)).add(small);
      default -> Bits.of(width, new BigInteger(width, random));
    };
  }

  private static BigInteger wrap(BigInteger value, int width, boolean signed) {
    BigInteger modulus = BigInteger.ONE.shiftLeft(width);
    BigInteger low = value.mod(modulus);
    return signed && low.testBit(width - 1) ? low.subtract(modulus) : low;
  }

  @Test
  void agreesWithUnboundedIntegersAtEveryWidth() {
    for (int i = 0; i < 9000; i++) {
      int width = WIDTHS[i % WIDTHS.length];
      check(any(width), any(width), random.nextInt(width + 2), random.nextBoolean());
    }
  }

  private static void check(Bits a, Bits b, int shift, boolean signed) {
    int width = a.width();
    BigInteger x = a.toBigInteger(signed);
    BigInteger y = b.toBigInteger(signed);
    String what = "i" + width + " " + x + ", " + y + ", shift " + shift;
    List<Bits> ours =
        List.of(
            a.add(b),
            a.subtract(b),
            a.multiply(b),
            a.negate(),
            a.and(b),
            a.shiftLeft(shift),
            a.shiftRight(shift, signed),
            b.isZero() ? a : a.divide(b, signed),
            b.isZero() ? a : a.remainder(b, signed));
    List<BigInteger> exact =
        List.of(
            x.add(y),
            x.subtract(y),
            x.multiply(y),
            x.negate(),
            x.and(y),
            x.shiftLeft(shift),
            x.shiftRight(shift),
            b.isZero() ? x : x.divide(y),
            b.isZero() ? x : x.remainder(y));
    assertThat(ours.stream().map(bits -> bits.toBigInteger(signed)).toList())
        .as(what)
        .isEqualTo(exact.stream().map(value -> wrap(value, width, signed)).toList());
    assertThat(
            List.of(
                a.addOverflow(b, signed),
                a.subtractOverflow(b, signed),
                Integer.signum(a.compare(b, signed))))
        .as(what)
        .isEqualTo(
            List.of(
                excess(x.add(y), width, signed),
                excess(x.subtract(y), width, signed),
                x.compareTo(y)));
    assertThat(a.multiplyOverflows(b, signed))
        .as(what)
        .isEqualTo(excess(x.multiply(y), width, signed) != 0);
    assertThat(a.resize(shift + 60, signed).toBigInteger(signed))
        .as(what)
        .isEqualTo(wrap(x, shift + 60, signed));
    assertThat(a.fits(shift + 1, signed)).as(what).isEqualTo(excess(x, shift + 1, signed) == 0);
    assertThat(a.trailingZeros() > 0 || a.multiply(a.inverse()).isOne()).as(what).isTrue();
  }

  private static int excess(BigInteger value, int width, boolean signed) {
    return value.compareTo(wrap(value, width, signed));
  }
}
