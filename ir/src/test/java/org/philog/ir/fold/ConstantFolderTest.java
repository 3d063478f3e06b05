package org.philog.ir.fold;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.philog.ir.Constant;
import org.philog.ir.IrModule;
import org.philog.ir.text.IrReader;

/** Each row is an instruction and what it folds to; "no" where it must not fold. */
class ConstantFolderTest {
  private static final String GLOBALS =
      """
      @a = global [4 x i32] zeroinitializer
      @b = global i32 0
      @merged = private unnamed_addr constant i32 1
      @maybe = extern_weak global i32
      @weak = weak constant i32 2
      @set = externally_initialized constant i32 2
      @own = thread_local global [2 x i32] zeroinitializer
      @text = constant [4 x i8] c"\\01\\02\\03\\04"
      @name = alias [4 x i8], ptr @text
      @mixed = constant { i8, i32, ptr, [2 x float] } { i8 7, i32 9, ptr @b, [2 x float] [float 1.0, float undef] }
      @zeros = constant [1000000000 x i64] zeroinitializer
      declare i8 @llvm.abs.i8(i8, i1)
      declare i8 @llvm.ctlz.i8(i8, i1)
      declare i8 @llvm.fshl.i8(i8, i8, i8)
      declare i8 @llvm.sadd.sat.i8(i8, i8)
      declare { i8, i1 } @llvm.umul.with.overflow.i8(i8, i8)
      declare i8 @llvm.vector.reduce.smax.v2i8(<2 x i8>)
      declare i8 @llvm.fptosi.sat.i8.f32(float)
      declare double @llvm.round.f64(double)
      declare double @llvm.minnum.f64(double, double)
      declare double @llvm.minimum.f64(double, double)
      declare double @llvm.fmuladd.f64(double, double, double)
      declare double @llvm.sin.f64(double)
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          add i8 127, 1 | i8 -128
          add nsw i8 127, 1 | i8 poison
          sub nuw i8 0, 1 | i8 poison
          mul i128 18446744073709551616, 3 | i128 55340232221128654848
          sdiv i8 -7, 2 | i8 -3
          srem i8 -7, 2 | i8 -1
          udiv i8 -7, 2 | i8 124
          udiv exact i8 7, 2 | i8 poison
          udiv i8 1, 0 | no
          udiv i8 1, poison | no
          sdiv i8 -128, -1 | no
          srem i8 -128, -1 | no
          shl i8 1, 8 | i8 poison
          shl nsw i8 1, 7 | i8 poison
          lshr exact i8 3, 1 | i8 poison
          or disjoint i8 3, 1 | i8 poison
          and i8 undef, 1 | no
          and i8 poison, 0 | i8 poison
          zext nneg i8 -1 to i16 | i16 poison
          trunc nuw i16 256 to i8 | i8 poison
          icmp ult i8 1, -1 | i1 true
          icmp samesign ult i8 1, -1 | i1 poison
          select i1 false, i8 poison, i8 2 | i8 2
          freeze i8 undef | no
          freeze <2 x i8> <i8 1, i8 poison> | no
          call i8 @llvm.abs.i8(i8 -128, i1 false) | i8 -128
          call i8 @llvm.abs.i8(i8 -128, i1 true) | i8 poison
          call i8 @llvm.ctlz.i8(i8 0, i1 false) | i8 8
          call i8 @llvm.fshl.i8(i8 1, i8 -128, i8 9) | i8 3
          call i8 @llvm.sadd.sat.i8(i8 100, i8 100) | i8 127
          call { i8, i1 } @llvm.umul.with.overflow.i8(i8 16, i8 17) | { i8, i1 } { i8 16, i1 true }
          """)
  void foldsIntegers(String instruction, String expected) {
    assertThat(fold("", "", instruction)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          fadd double 0.0, -0.0 | double 0.000000e+00
          fadd double -0.0, -0.0 | double -0.000000e+00
          fdiv double 1.0, -0.0 | double 0xFFF0000000000000
          fdiv double 0.0, 0.0 | no
          fdiv nnan double 0.0, 0.0 | double poison
          fdiv ninf double 1.0, 0x7FF0000000000000 | double poison
          fadd half 0xH7BFF, 0xH4C00 | half 0xH7C00
          fdiv x86_fp80 0xK3FFF8000000000000000, 0xK4000C000000000000000 | x86_fp80 0xK3FFDAAAAAAAAAAAAAAAB
          fadd x86_fp80 0xK3FFF0000000000000001, 0xK3FFF8000000000000000 | no
          fadd ppc_fp128 0xM3FF00000000000000000000000000000, 0xM3FF00000000000000000000000000000 | no
          fneg double 0x7FF0000000000001 | double 0xFFF0000000000001
          fcmp une double 0x7FF8000000000000, 0x7FF8000000000000 | i1 true
          fcmp oeq double 0.0, -0.0 | i1 true
          fptoui double -0.5 to i8 | i8 0
          fptoui double 256.0 to i8 | i8 poison
          sitofp i64 9007199791611905 to float | float 0x4340000020000000
          call i8 @llvm.fptosi.sat.i8.f32(float 0xFFF0000000000000) | i8 -128
          call double @llvm.round.f64(double -0.5) | double -1.000000e+00
          call double @llvm.minimum.f64(double 0.0, double -0.0) | double -0.000000e+00
          call double @llvm.minnum.f64(double 0.0, double -0.0) | no
          call double @llvm.fmuladd.f64(double 2.0, double 3.0, double 1.0) | double 7.000000e+00
          call double @llvm.fmuladd.f64(double 0.1, double 10.0, double -1.0) | no
          call double @llvm.round.f64(double 1.5) strictfp | no
          call double @llvm.sin.f64(double 1.0) | no
          """)
  void foldsFloats(String instruction, String expected) {
    assertThat(fold("", "", instruction)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          shl <2 x i8> <i8 1, i8 1>, <i8 1, i8 9> | <2 x i8> <i8 2, i8 poison>
          udiv <2 x i8> <i8 1, i8 1>, <i8 1, i8 0> | no
          bitcast <2 x i8> <i8 1, i8 2> to i16 | i16 513
          bitcast <2 x i8> <i8 1, i8 undef> to i16 | no
          extractelement <2 x i8> <i8 1, i8 2>, i32 2 | i8 poison
          insertelement <2 x i8> zeroinitializer, i8 5, i1 true | <2 x i8> <i8 0, i8 5>
          shufflevector <1 x i8> <i8 1>, <1 x i8> <i8 2>, <2 x i32> <i32 1, i32 0> | <2 x i8> <i8 2, i8 1>
          insertvalue { i8, [1 x i8] } undef, i8 5, 1, 0 | { i8, [1 x i8] } { i8 undef, [1 x i8] [i8 5] }
          add <vscale x 2 x i8> zeroinitializer, zeroinitializer | no
          call i8 @llvm.vector.reduce.smax.v2i8(<2 x i8> <i8 -1, i8 2>) | i8 2
          """)
  void foldsVectorsAndAggregates(String instruction, String expected) {
    assertThat(fold("", "", instruction)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          getelementptr [4 x i32], ptr @a, i64 0, i64 2 | ptr getelementptr inbounds (i8, ptr @a, i64 8)
          getelementptr i32, ptr @a, i64 -1 | ptr getelementptr (i8, ptr @a, i64 -4)
          getelementptr i32, ptr @own, i64 1 | no
          icmp eq ptr @a, @b | i1 false
          icmp eq ptr getelementptr (i8, ptr @a, i64 16), @b | no
          icmp eq ptr @merged, @b | no
          icmp eq ptr @name, @text | no
          icmp ult ptr @a, @b | no
          icmp ult ptr @a, getelementptr (i8, ptr @a, i64 16) | i1 true
          icmp ne ptr @merged, null | i1 true
          icmp ne ptr @maybe, null | no
          ptrtoint ptr getelementptr (i32, ptr null, i64 3) to i32 | i32 12
          ptrtoint ptr @a to i8 | no
          inttoptr i64 ptrtoint (ptr @a to i64) to ptr | no
          sub i64 ptrtoint (ptr getelementptr (i8, ptr @a, i64 6) to i64), ptrtoint (ptr @a to i64) | i64 6
          load i16, ptr getelementptr (i8, ptr @name, i64 1) | i16 770
          load i32, ptr getelementptr (i8, ptr @text, i64 1) | no
          load volatile i8, ptr @text | no
          load i1, ptr @text | no
          load i32, ptr @b | no
          load i32, ptr @weak | no
          load i32, ptr @set | no
          load i16, ptr @mixed | no
          load ptr, ptr getelementptr (i8, ptr @mixed, i64 8) | ptr @b
          load i64, ptr getelementptr (i8, ptr @mixed, i64 8) | no
          load i32, ptr getelementptr (i8, ptr @mixed, i64 16) | i32 1065353216
          load float, ptr getelementptr (i8, ptr @mixed, i64 20) | no
          load ptr, ptr getelementptr (i8, ptr @zeros, i64 7000000004) | ptr null
          """)
  void foldsAddressesAndLoads(String instruction, String expected) {
    assertThat(fold("", "", instruction)).isEqualTo(expected);
  }

  @Test
  void followsTheByteOrder() {
    String header = "target datalayout = \"E\"\n";
    assertThat(fold(header, "", "load i16, ptr @text")).isEqualTo("i16 258");
    assertThat(fold(header, "", "bitcast <2 x i8> <i8 1, i8 2> to i16")).isEqualTo("i16 258");
  }

  @Test
  void leavesSubnormalsToAFunctionThatMayFlushThem() {
    String flushes = "\"denormal-fp-math\"=\"preserve-sign,preserve-sign\"";
    String halving = "fmul double 0x0010000000000000, 0.5";
    assertThat(fold("", "", halving)).isEqualTo("double 0x8000000000000");
    assertThat(fold("", flushes, halving)).isEqualTo("no");
    assertThat(fold("", flushes, "fcmp oeq double 0x1, 0.0")).isEqualTo("no");
    assertThat(fold("", flushes, "fmul double 3.0, 0.5")).isEqualTo("double 1.500000e+00");
  }

  private static String fold(String header, String attributes, String instruction) {
    String function =
        "define void @f() " + attributes + " {\n%r = " + instruction + "\nret void\n}";
    IrModule module = IrReader.parse(header + GLOBALS + function);
    Constant result =
        ConstantFolder.fold(requireNonNull(requireNonNull(module.function("f")).entry().first()));
    return result == null ? "no" : result.typedReference();
  }
}
