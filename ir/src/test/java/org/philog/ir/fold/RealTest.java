package org.philog.ir.fold;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.philog.ir.FloatConstant;
import org.philog.ir.FloatType;
import org.philog.ir.IrModule;
import org.philog.ir.Types;

/** Exact arithmetic, rounded once, is what the processor computes. */
class RealTest {
  private static final long SEED = 754;
  private static final double[] EDGES = {
    0,
    0.5,
    1,
    1.5,
    2.5,
    Double.MIN_VALUE,
    Double.MIN_NORMAL,
    Double.MAX_VALUE,
    Float.MAX_VALUE,
    Float.MIN_VALUE,
    Double.POSITIVE_INFINITY,
    Double.NaN
  };

  private final Random random = new Random(SEED);
  private final Types types = new IrModule().types();
  private final FloatType wide = types.floating(FloatType.Format.DOUBLE);
  private final FloatType narrow = types.floating(FloatType.Format.FLOAT);

  @Test
  void agreesWithJavaOnDoubles() {
    for (int i = 0; i < 4000; i++) {
      double x = number();
      double y = random.nextInt(4) == 0 ? Math.nextUp(-x) : number();
      double z = number();
      String inputs = "seed " + SEED + ": " + x + ", " + y + ", " + z;
      expect(real(x).add(real(y)), wide, x + y, inputs);
      expect(real(x).multiply(real(y)), wide, x * y, inputs);
      expect(real(x).divide(real(y)), wide, x / y, inputs);
      expect(real(x).remainder(real(y)), wide, x % y, inputs);
      expect(real(x).multiply(real(y)).add(real(z)), wide, Math.fma(x, y, z), inputs);
      expect(real(x).squareRoot(), wide, Math.sqrt(x), inputs);
      expect(real(x).round(0, RoundingMode.FLOOR), wide, Math.floor(x), inputs);
      expect(real(x).round(0, RoundingMode.CEILING), wide, Math.ceil(x), inputs);
      expect(real(x).round(0, RoundingMode.HALF_EVEN), wide, Math.rint(x), inputs);
      expect(real(x), narrow, (float) x, inputs);
    }
  }

  @Test
  void convertsIntegersWithOneRounding() {
    for (int i = 0; i < 4000; i++) {
      long n = (random.nextLong() >> random.nextInt(64) << random.nextInt(40)) + random.nextInt(2);
      expect(Real.of(BigInteger.valueOf(n)), narrow, (float) n, "seed " + SEED + ": " + n);
      expect(Real.of(BigInteger.valueOf(n)), wide, (double) n, "seed " + SEED + ": " + n);
    }
  }

  private double number() {
    double magnitude =
        switch (random.nextInt(4)) {
          case 0 -> EDGES[random.nextInt(EDGES.length)];
          case 1 -> Double.longBitsToDouble(random.nextLong() >>> random.nextInt(16));
          case 2 -> random.nextInt(64) / 4.0;
          default -> Math.scalb(random.nextDouble(), random.nextInt(320) - 160);
        };
    return random.nextBoolean() ? magnitude : -magnitude;
  }

  private Real real(double value) {
    return requireNonNull(format(wide).decode(FloatConstant.of(wide, value).bits()));
  }

  private static void expect(Real exact, FloatType type, double expected, String inputs) {
    double actual = exact.isNaN() ? Double.NaN : format(type).encode(exact).doubleValue();
    assertThat(Double.doubleToLongBits(actual))
        .as(inputs)
        .isEqualTo(Double.doubleToLongBits(expected));
  }

  private static FloatFormat format(FloatType type) {
    return requireNonNull(FloatFormat.of(type));
  }
}
