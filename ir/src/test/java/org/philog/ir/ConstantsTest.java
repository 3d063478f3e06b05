package org.philog.ir;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConstantsTest {
  private final Types types = new IrModule().types();

  @Test
  void integersWrapToTheirWidthAndAreUnique() {
    assertThat(IntConstant.of(types.integer(8), 255))
        .isSameAs(IntConstant.of(types.integer(8), -1));
    assertThat(IntConstant.of(types.integer(8), 255).unsignedLongValue()).isEqualTo(255);
    assertThat(IntConstant.of(types.bool(), 3)).hasToString("i1 true");
    BigInteger top = BigInteger.ONE.shiftLeft(127);
    assertThat(IntConstant.of(types.integer(128), top).signed()).isEqualTo(top.negate());
    assertThat(IntConstant.of(types.integer(128), top.shiftLeft(1).add(BigInteger.TWO)))
        .isSameAs(IntConstant.of(types.integer(128), 2));
  }

  @Test
  void narrowingAgreesWithJavasFloats() {
    FloatType single = types.floating(FloatType.Format.FLOAT);
    Random random = new Random(1);
    for (int i = 0; i < 5000; i++) {
      double value = Math.scalb(random.nextDouble() - 0.5, random.nextInt(320) - 170);
      FloatConstant constant = FloatConstant.of(single, value);
      assertThat(constant.bits().intValue())
          .as("%s", value)
          .isEqualTo(Float.floatToIntBits((float) value));
      assertThat(constant.doubleValue()).isEqualTo((double) (float) value);
    }
  }

  @Test
  void everyHalfSurvivesWideningToADouble() {
    FloatType half = types.floating(FloatType.Format.HALF);
    for (int bits = 0; bits < 1 << 16; bits += 7) {
      FloatConstant constant = FloatConstant.ofBits(half, BigInteger.valueOf(bits));
      assertThat(FloatConstant.ofDoubleBits(half, constant.doubleBits())).isSameAs(constant);
    }
    assertThat(FloatConstant.of(half, 65520)).hasToString("half 0xH7C00");
  }

  @ParameterizedTest
  @CsvSource({
    "0.1,1.000000e-01",
    "-0.0,-0.000000e+00",
    "1e100,1.000000e+100",
    "1234567,0x4132D68700000000",
    "Infinity,0x7FF0000000000000"
  })
  void doublesPrintAsInLlvm(double value, String text) {
    assertThat(FloatConstant.of(types.floating(FloatType.Format.DOUBLE), value).reference())
        .isEqualTo(text);
  }

  @Test
  void elementsAreFoundInEveryFormOfAggregate() {
    Constant seven = IntConstant.of(types.integer(8), 7);
    VectorType vector = types.vector(types.integer(8), 2, false);
    assertThat(StringConstant.of(types, new byte[] {1, 7}).element(1)).isSameAs(seven);
    assertThat(SplatConstant.of(vector, seven).element(1)).isSameAs(seven);
    assertThat(SplatConstant.of(vector, seven).element(2)).isNull();
    assertThat(Constant.zero(vector).element(0)).hasToString("i8 0");
    assertThat(Constant.poison(vector).element(0)).hasToString("i8 poison");
  }

  @Test
  void predicatesInvertAndSwap() {
    assertThat(Predicate.F_OLT.inverse()).isEqualTo(Predicate.F_UGE);
    assertThat(Predicate.F_ULE.swapped()).isEqualTo(Predicate.F_UGE);
    assertThat(Predicate.SLT.swapped()).isEqualTo(Predicate.SGT);
    for (Predicate predicate : Predicate.values()) {
      assertThat(predicate.inverse().swapped().inverse().swapped()).isEqualTo(predicate);
    }
  }
}
