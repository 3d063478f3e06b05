package org.philog.analysis.scev;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Test;
import org.philog.analysis.Analysis;
import org.philog.analysis.scev.ScalarEvolution.BlockDisposition;
import org.philog.analysis.scev.ScalarEvolution.LoopDisposition;
import org.philog.analysis.scev.expr.Algebra;
import org.philog.analysis.scev.expr.Division;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Kind;
import org.philog.analysis.scev.expr.Recurrence;
import org.philog.analysis.scev.flow.Loop;
import org.philog.ir.Argument;
import org.philog.ir.Function;
import org.philog.ir.text.IrReader;

class AlgebraTest {
  private static final int WIDTH = 4;

  /** An expression as the algebra folded it, and what the operations asked for compute. */
  private record Built(Expr expr, ToLongFunction<Evaluator> meaning) {
    long value(Evaluator at, boolean signed) {
      return Machine.read(meaning.applyAsLong(at), WIDTH, signed);
    }
  }

  private final Function function =
      IrReader.parse(
              """
              define void @f(i4 %a, i4 %b, ptr %p, float %real) {
              entry:
                br label %loop
              loop:
                %loaded = load i4, ptr %p
                %more = icmp ne i4 %loaded, 0
                br i1 %more, label %loop, label %done
              done:
                ret void
              }
              """)
          .definitions()
          .get(0);
  private final ScalarEvolution evolution =
      Evolutions.of(Analysis.of(function.module())).of(function);
  private final Algebra algebra = evolution.algebra();
  private final Loop loop = evolution.flow().loops().get(0);
  private final Expr a = evolution.expression(function.argument(0));
  private final Expr b = evolution.expression(function.argument(1));
  private final Expr iteration = algebra.recurrence(number(0), number(1), loop);

  private Expr number(long value) {
    return algebra.constant(WIDTH, value);
  }

  private static Evaluator at(long first, long second, long iteration) {
    return new Evaluator(
        value -> ((Argument) value).index() == 0 ? first : second, new long[] {iteration});
  }

  private Built random(Random random, int depth) {
    if (depth == 0 || random.nextInt(8) == 0) {
      Expr leaf =
          List.of(a, b, iteration, number(random.nextInt(16)), number(2)).get(random.nextInt(5));
      return new Built(leaf, at -> at.of(leaf));
    }
    Built x = random(random, depth - 1);
    Built y = random(random, depth - 1);
    boolean signed = random.nextBoolean();
    return switch (random.nextInt(12)) {
      case 0, 1 ->
          new Built(algebra.add(x.expr, y.expr), at -> x.value(at, false) + y.value(at, false));
      case 2 ->
          new Built(
              algebra.subtract(x.expr, y.expr), at -> x.value(at, false) - y.value(at, false));
      case 3, 4, 5 ->
          new Built(
              algebra.multiply(x.expr, y.expr), at -> x.value(at, false) * y.value(at, false));
      case 6 ->
          new Built(
              algebra.divide(x.expr, y.expr), at -> divide(x.value(at, false), y.value(at, false)));
      case 7 ->
          new Built(
              algebra.max(x.expr, y.expr, signed),
              at -> Math.max(x.value(at, signed), y.value(at, signed)));
      case 8 ->
          new Built(
              algebra.min(x.expr, y.expr, signed),
              at -> Math.min(x.value(at, signed), y.value(at, signed)));
      case 9 ->
          new Built(
              algebra.extremum(Kind.UMIN_SEQ, List.of(x.expr, y.expr)),
              at -> Math.min(x.value(at, false), y.value(at, false)));
      default ->
          new Built(
              algebra.resize(algebra.resize(x.expr, 2, false), WIDTH, signed),
              at -> Machine.read(x.value(at, false), 2, signed));
    };
  }

  private static long divide(long dividend, long divisor) {
    return divisor == 0 ? 0 : dividend / divisor;
  }

  @Test
  void foldingAndDivisionKeepTheValueForAllArguments() {
    List<String> wrong = new ArrayList<>();
    for (int seed = 0; seed < 600; seed++) {
      Random random = new Random(seed * 7919L);
      Built built = random(random, 3);
      Expr divisor = random(random, 1).expr;
      Division division = Division.of(algebra, built.expr, divisor);
      Expr wide = algebra.resize(built.expr, 9, seed % 2 == 0);
      for (int all = 0; all < 256; all++) {
        Evaluator at = at(all / 16, all % 16, random.nextInt(40));
        long restored = at.of(division.quotient()) * at.of(divisor) + at.of(division.remainder());
        if (at.of(built.expr) != built.value(at, false)
            || at.read(wide, true) != built.value(at, seed % 2 == 0)
            || Machine.unsigned(restored, WIDTH) != at.of(built.expr)) {
          wrong.add("seed " + seed + ": " + built.expr + " by " + divisor);
          break;
        }
      }
    }
    assertThat(wrong).isEmpty();
  }

  @Test
  void evaluatesRecurrencesOfHighDegreeAtAnyIteration() {
    Expr power = algebra.add(iteration, a);
    for (int degree = 1;
        degree <= 5;
        degree++, power = algebra.multiply(power, algebra.add(iteration, b))) {
      Recurrence recurrence = (Recurrence) power;
      assertThat(recurrence.operands()).hasSize(degree + 1);
      Expr onIterationB = algebra.atIteration(recurrence, b);
      for (int all = 0; all < 256; all++) {
        Evaluator at = at(all / 16, all % 16, all % 16);
        assertThat(at.of(onIterationB))
            .as("%s at %d", recurrence, all)
            .isEqualTo(at.of(recurrence));
      }
    }
  }

  @Test
  void equalFormulasAreOneObject() {
    Expr left = algebra.multiply(number(3), algebra.add(algebra.add(iteration, a), b));
    Expr right =
        algebra.add(
            List.of(b, iteration, a, b, iteration, a, algebra.add(List.of(a, b, iteration))));
    assertThat(left).isSameAs(right).hasToString("{((3 * %a) + (3 * %b)),+,3}<%loop>");
    assertThat(algebra.subtract(left, right).isZero()).isTrue();
  }

  @Test
  void dividesTermByTerm() {
    Expr flat = algebra.add(List.of(algebra.multiply(iteration, a), b, number(1)));
    Division division = Division.of(algebra, flat, a);
    assertThat(division.quotient()).isSameAs(iteration);
    assertThat(division.remainder()).hasToString("(1 + %b)");
  }

  @Test
  void tellsWhereAnExpressionVariesAndIsDefined() {
    Expr loaded = evolution.expression(loop.header().block().first());
    assertThat(List.of(a, algebra.max(iteration, a, true), algebra.add(iteration, loaded)))
        .extracting(expr -> evolution.disposition(expr, loop))
        .containsExactly(
            LoopDisposition.INVARIANT, LoopDisposition.COMPUTABLE, LoopDisposition.VARIANT);
    assertThat(function.blocks())
        .extracting(block -> evolution.disposition(loaded, evolution.flow().site(block)))
        .containsExactly(
            BlockDisposition.DOES_NOT_DOMINATE,
            BlockDisposition.DOMINATES,
            BlockDisposition.PROPERLY_DOMINATES);
  }

  @Test
  void refusesAValueThatIsNoIntegerOrPointer() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> evolution.expression(function.argument(3)))
        .withMessage("@f:%real has no expression: its type is float");
  }
}
