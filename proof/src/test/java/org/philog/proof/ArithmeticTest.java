package org.philog.proof;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Products and quotients, which are decided at widths where Z3 alone does not finish. */
class ArithmeticTest {
  private static final Pattern OPERATION = Pattern.compile("(%\\w) = ([a-z ]+) T (%\\w), (%?\\w+)");

  private final Prover prover = Proofs.prover();

  @AfterEach
  void stopSolver() {
    prover.close();
  }

  private Verdict prove(String type, String source, String target) {
    String header = "T @(T noundef %x, T noundef %y)";
    String text =
        Proofs.define("src", header, source + "; ret T %r")
            + Proofs.define("tgt", header, target + "; ret T %r");
    return Proofs.prove(prover, text.replace("T", type));
  }

  /** The same code, with each operand passed through operations that no law sees through. */
  private static String disguised(String body) {
    return OPERATION
        .matcher(body)
        .replaceAll("$1.a = or T $3, 0; $1.b = xor T $4, 0; $1 = $2 T $1.a, $1.b");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %a = mul nsw T %x, %y; %r = sdiv T %a, %y | %r = add T %x, 0
          %a = mul nuw T %y, %x; %r = udiv T %a, %y | %r = add T %x, 0
          %a = mul nsw T %x, %y; %r = srem T %a, %x | %r = add T 0, 0
          %a = udiv T %x, %y; %b = mul T %a, %y; %r = sub T %x, %b | %r = urem T %x, %y
          %a = sdiv T %x, %y; %b = mul T %y, %a; %r = sub T %x, %b | %r = srem T %x, %y
          %a = shl T 1, %y; %r = mul T %a, %x | %r = shl T %x, %y
          %a = shl T 1, %y; %r = udiv T %x, %a | %r = lshr T %x, %y
          %a = shl T 1, %y; %r = urem T %x, %a | %a = shl T 1, %y; %b = add T %a, -1; %r = and T %x, %b
          %a = sdiv T %x, 3; %r = sdiv T %a, 5 | %r = sdiv T %x, 15
          %a = udiv T %x, 3; %r = udiv T %a, 5 | %r = udiv T %x, 15
          %a = srem T %x, %y; %r = srem T %a, %y | %r = srem T %x, %y
          %a = urem T %x, %y; %r = urem T %a, %y | %r = urem T %x, %y
          %r = sdiv T %x, %x | %r = add T 1, 0
          %r = urem T %x, %x | %r = add T 0, 0
          """)
  void aLawHoldsAtEveryWidthAndAgreesWithTheBits(String source, String target) {
    assertThat(prove("i64", source, target)).isEqualTo(Verdict.CORRECT);
    assertThat(prove("i9", disguised(source), source)).isEqualTo(Verdict.CORRECT);
    assertThat(prove("i5", disguised(source), disguised(target))).isEqualTo(Verdict.CORRECT);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          i32 | %r = mul nsw T %x, %y | %r = add T 0, 0 | %x = i32 1, %y = i32 1:
          i64 | %r = srem T %x, %y | %r = urem T %x, %y | %x = i64 1, %y = i64 -1:
          i64 | %a = mul T %x, %y; %r = sdiv T %a, %y | %r = add T %x, 0 | the source returns
          i64 | %a = mul nuw T %x, %y; %r = sdiv T %a, %y | %r = add T %x, 0 | the source returns
          double | %r = fdiv T %x, %y | %a = fdiv T 1.0, %y; %r = fmul T %x, %a | the source returns
          float | %a = fmul T %x, %y; %r = fdiv T %a, %y | %r = fmul T %x, 1.0 | the source returns
          i8  | %a = sdiv T %x, 16; %r = sdiv T %a, 8 | %r = sdiv T %x, -128 | %x = i8 -128
          """)
  void aNearMissIsRefuted(String type, String source, String target, String detail) {
    Verdict verdict = prove(type, source, target);
    assertThat(verdict.kind()).isEqualTo(Verdict.Kind.WRONG);
    assertThat(verdict.detail()).contains(detail);
  }

  @ParameterizedTest
  @CsvSource({"fadd, CORRECT", "fmul, CORRECT", "fsub, WRONG", "fdiv, WRONG"})
  void onlySumsAndProductsOfFloatsCommute(String opcode, Verdict.Kind expected) {
    String operation = "%r = " + opcode + " T ";
    assertThat(prove("double", operation + "%x, %y", operation + "%y, %x").kind())
        .isEqualTo(expected);
  }
}
