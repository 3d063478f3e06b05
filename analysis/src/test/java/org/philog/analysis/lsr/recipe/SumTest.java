package org.philog.analysis.lsr.recipe;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.philog.analysis.Analysis;
import org.philog.analysis.scev.Evolutions;
import org.philog.analysis.scev.ScalarEvolution;
import org.philog.analysis.scev.expr.Expr;
import org.philog.ir.Function;
import org.philog.ir.IrModule;
import org.philog.ir.text.IrReader;

/** Sums against plain arithmetic modulo 2^8, on random values of their atoms. */
class SumTest {
  private final Random random = new Random(8);
  private final List<Expr> atoms = new ArrayList<>();
  private final Sums sums;

  SumTest() {
    IrModule module = IrReader.parse("define void @f(i8 %a, i8 %b, i8 %c) {\nret void\n}");
    Function function = module.definitions().get(0);
    ScalarEvolution evolution = Evolutions.of(Analysis.of(module)).of(function);
    function.arguments().forEach(argument -> atoms.add(evolution.expression(argument)));
    sums = new Sums(evolution.algebra());
  }

  private Sum any() {
    Sum sum = Sum.of(8, random.nextInt());
    for (Expr atom : atoms) {
      sum = sum.plus(Sum.of(atom), random.nextInt(3) == 0 ? 0 : random.nextInt());
    }
    return sum;
  }

  private byte valueOf(Sum sum, long[] values) {
    long value = sum.constant();
    for (int i = 0; i < sum.atomCount(); i++) {
      value += sum.factor(i) * values[atoms.indexOf(sum.atom(i))];
    }
    return (byte) value;
  }

  @Test
  void addingAndScalingAgreeWithTheValues() {
    for (int trial = 0; trial < 2000; trial++) {
      Sum a = any();
      Sum b = any();
      long times = random.nextInt();
      long[] values = random.longs(atoms.size()).toArray();
      assertThat(valueOf(a.plus(b, times), values))
          .isEqualTo((byte) (valueOf(a, values) + times * valueOf(b, values)));
      assertThat(a.plus(b, times).plus(b, -times)).isEqualTo(a);
      assertThat(a.times(256).isZero()).isTrue();
    }
  }

  @Test
  void aSumComesBackFromItsExpression() {
    for (int trial = 0; trial < 500; trial++) {
      Sum sum = any();
      assertThat(sums.of(sums.expression(sum))).isEqualTo(sum);
    }
  }

  @Test
  void ratiosAndQuotientsMultiplyBack() {
    int found = 0;
    for (int trial = 0; trial < 2000; trial++) {
      Sum unit = any();
      Sum multiple = unit.times(random.nextInt(7) - 3);
      long ratio = multiple.ratioTo(unit);
      if (ratio != 0) {
        found++;
        assertThat(unit.times(ratio)).isEqualTo(multiple);
      }
      Sum half = multiple.dividedBy(2);
      assertThat(half == null || half.times(2).equals(multiple)).isTrue();
    }
    assertThat(found).isGreaterThan(500);
    assertThat(Sum.of(atoms.get(0)).times(6).plus(3).dividedBy(2)).isNull();
  }
}
