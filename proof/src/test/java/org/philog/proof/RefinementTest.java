package org.philog.proof;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pairs whose verdicts follow from the Language Reference. Most have a near miss beside them. */
class RefinementTest {
  private static final String DECLARATIONS =
      """
      @table = constant [2 x i8] [i8 3, i8 4]
      @g = global i8 0
      declare void @use(i8)
      declare void @other(i8)
      declare void @real(half)
      declare void @take(ptr)
      declare i8 @get()
      declare i64 @strlen(ptr)
      declare i32 @ffs(i32)
      declare i32 @memcmp(ptr, ptr, i64)
      declare void @llvm.assume(i1)
      declare ptr @llvm.ptrmask.p0.i64(ptr, i64)
      declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
      declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
      declare <4 x i32> @llvm.x86.sse2.psrai.d(<4 x i32>, i32)
      !0 = !{!1, !1, i64 0}
      !1 = !{!"short", !2, i64 0}
      !2 = !{!"root"}
      """;

  private final Prover prover = Proofs.prover();

  @AfterEach
  void stopSolver() {
    prover.close();
  }

  private Verdict prove(String header, String source, String target) {
    return Proofs.prove(
        prover,
        DECLARATIONS + Proofs.define("src", header, source) + Proofs.define("tgt", header, target));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          CORRECT | i8 @(i8 %x) | %r = add i8 %x, %x; ret i8 %r | %r = shl i8 %x, 1; ret i8 %r
          WRONG   | i8 @(i8 %x) | %r = shl i8 %x, 1; ret i8 %r | %r = add i8 %x, %x; ret i8 %r
          CORRECT | i8 @(i8 noundef %x) | %r = shl i8 %x, 1; ret i8 %r | %r = add i8 %x, %x; ret i8 %r
          CORRECT | i8 @(i8 %x) | ret i8 %x | %r = freeze i8 %x; ret i8 %r
          WRONG   | i8 @(i8 %x) | %r = freeze i8 %x; ret i8 %r | ret i8 %x
          WRONG   | i8 @() | %r = freeze i8 undef; ret i8 %r | ret i8 undef
          CORRECT | i8 @(i8 noundef %x) | %r = add i8 undef, 1; ret i8 %r | ret i8 %x
          WRONG   | i8 @() | ret i8 undef | ret i8 poison
          CORRECT | i8 @(i8 %x) | %r = udiv i8 %x, 0; ret i8 %r | unreachable
          CORRECT | i8 @() | %r = srem i8 -128, -1; ret i8 0 | unreachable
          WRONG   | i8 @(i8 %x) | ret i8 0 | %r = udiv i8 1, %x; ret i8 0
          WRONG   | i1 @(i1 %a, i1 %b) | %r = select i1 %a, i1 %b, i1 0; ret i1 %r | %r = and i1 %a, %b; ret i1 %r
          CORRECT | i8 @(i1 %c) | br i1 %c, label %a, label %b; a:; ret i8 1; b:; ret i8 0 | %r = zext i1 %c to i8; ret i8 %r
          WRONG   | i8 @(i1 %c) | %r = zext i1 %c to i8; ret i8 %r | br i1 %c, label %a, label %b; a:; ret i8 1; b:; ret i8 0
          CORRECT | i8 @(i8 %x) | e:; switch i8 %x, label %b [i8 3, label %a]; a:; br label %b; b:; %r = phi i8 [3, %a], [%x, %e]; ret i8 %r | ret i8 %x
          CORRECT | i1 @(i1 %c) | call void @llvm.assume(i1 %c); ret i1 %c | ret i1 true
          CORRECT | half @(half %x) | %r = fadd half %x, -0.0; ret half %r | ret half %x
          WRONG   | half @(half %x) | %r = fadd half %x, 0.0; ret half %r | ret half %x
          CORRECT | half @(half noundef %x) | %r = fadd nsz half %x, 0.0; ret half %r | ret half %x
          CORRECT | i8 @(<2 x i8> %v) | %w = bitcast <2 x i8> %v to i16; %r = trunc i16 %w to i8; ret i8 %r | %r = extractelement <2 x i8> %v, i8 0; ret i8 %r
          WRONG   | i8 @(<2 x i8> %v) | %r = extractelement <2 x i8> %v, i8 0; ret i8 %r | %w = bitcast <2 x i8> %v to i16; %r = trunc i16 %w to i8; ret i8 %r
          CORRECT | <4 x i32> @(<4 x i32> %v) | %r = call <4 x i32> @llvm.x86.sse2.psrai.d(<4 x i32> %v, i32 99); ret <4 x i32> %r | %r = ashr <4 x i32> %v, splat (i32 31); ret <4 x i32> %r
          CORRECT | <2 x i8> @(i8 %x) | %v = insertelement <2 x i8> poison, i8 %x, i8 0; %r = shufflevector <2 x i8> %v, <2 x i8> poison, <2 x i32> zeroinitializer; ret <2 x i8> %r | %v = insertelement <2 x i8> poison, i8 %x, i8 0; %r = insertelement <2 x i8> %v, i8 %x, i8 1; ret <2 x i8> %r
          CORRECT | half @() | %r = fadd nsz half 0.0, 0.0; ret half %r | %r = select nsz i1 undef, half 0.0, half -0.0; ret half %r
          UNKNOWN | void @() | br label %l; l:; br label %l | br label %l; l:; br label %l
          """)
  void values(Verdict.Kind expected, String header, String source, String target) {
    Verdict verdict = prove(header, source, target);
    assertThat(verdict.kind()).as(verdict.detail()).isEqualTo(expected);
  }

  @Test
  void aQuantifiedModelThatDoesNotHoldIsNoCounterexample() {
    String use = "; call void @real(half %r); ret void";
    Verdict verdict =
        prove("void @(half %x)", "%r = fsub half -0.0, %x" + use, "%r = fneg half %x" + use);
    assertThat(verdict.kind()).as(verdict.detail()).isNotEqualTo(Verdict.Kind.WRONG);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          CORRECT | i16 @(i16 %x) | %p = alloca i16; store i16 %x, ptr %p; %r = load i16, ptr %p; ret i16 %r | ret i16 %x
          CORRECT | void @(ptr %p) | store i8 1, ptr %p; store i8 2, ptr %p; ret void | store i8 2, ptr %p; ret void
          WRONG   | void @(ptr %p, ptr %q) | store i8 1, ptr %p; store i8 2, ptr %q; ret void | store i8 2, ptr %q; store i8 1, ptr %p; ret void
          CORRECT | void @(ptr noalias %p, ptr %q) | store i8 1, ptr %p; store i8 2, ptr %q; ret void | store i8 2, ptr %q; store i8 1, ptr %p; ret void
          WRONG   | void @(ptr %p) | ret void | %v = load i8, ptr %p; ret void
          CORRECT | void @(ptr dereferenceable(1) %p) | ret void | %v = load i8, ptr %p; ret void
          WRONG   | void @(ptr %p) | store i16 0, ptr %p, align 1; ret void | store i16 0, ptr %p, align 2; ret void
          CORRECT | void @(ptr %p) | store i16 257, ptr %p; ret void | call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 2, i1 0); ret void
          WRONG   | void @(ptr %p, i64 %n) | call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 %n, i1 0); ret void | ret void
          CORRECT | void @(ptr %p) | call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr @table, i64 2, i1 0); ret void | store i16 1027, ptr %p, align 1; ret void
          WRONG   | void @(ptr %p) | %v = sext i1 undef to i16; store i16 %v, ptr %p; ret void | store i16 255, ptr %p; ret void
          WRONG   | ptr @(ptr %p) | %r = getelementptr i8, ptr %p, i64 1; ret ptr %r | %r = getelementptr inbounds i8, ptr %p, i64 1; ret ptr %r
          CORRECT | ptr @(ptr %p) | %r = getelementptr <2 x i32>, ptr %p, i64 0, i64 1; ret ptr %r | %r = getelementptr i8, ptr %p, i64 4; ret ptr %r
          UNKNOWN | ptr @(ptr %p) | %r = getelementptr <2 x i24>, ptr %p, i64 0, i64 1; ret ptr %r | %r = getelementptr i8, ptr %p, i64 4; ret ptr %r
          UNKNOWN | void @() | %p = alloca i64, align 4; %q = call ptr @llvm.ptrmask.p0.i64(ptr %p, i64 -8); store i8 0, ptr %q; ret void | %p = alloca i64, align 4; %q = call ptr @llvm.ptrmask.p0.i64(ptr %p, i64 -8); store i8 0, ptr %q, align 8; ret void
          WRONG   | i8 @() | %r = load i8, ptr @g; ret i8 %r | ret i8 0
          CORRECT | i8 @() | %r = call i8 @get(); %s = add i8 %r, 0; ret i8 %s | %r = call i8 @get(); ret i8 %r
          WRONG   | void @() | call void @use(i8 1); ret void | call void @use(i8 2); ret void
          WRONG   | void @() | call void @use(i8 1); ret void | call void @other(i8 1); ret void
          WRONG   | void @() | call void @use(i8 1); ret void | ret void
          WRONG   | i8 @() | store i8 1, ptr @g; call void @use(i8 1); %r = load i8, ptr @g; ret i8 %r | store i8 1, ptr @g; call void @use(i8 1); ret i8 1
          WRONG   | void @() | store i8 1, ptr @g; call void @use(i8 1); store i8 2, ptr @g; ret void | call void @use(i8 1); store i8 2, ptr @g; ret void
          WRONG   | void @(i8 %x) | call void @use(i8 1); %r = udiv i8 1, %x; ret void | %r = udiv i8 1, %x; call void @use(i8 1); ret void
          UNKNOWN | void @() | %p = alloca i8; store i8 1, ptr %p; call void @take(ptr %p); ret void | %p = alloca i8; call void @take(ptr %p); ret void
          CORRECT | i32 @() | %r = call i32 @ffs(i32 40); ret i32 %r | ret i32 4
          UNKNOWN | i32 @() | %r = call i32 @ffs(i32 40) nobuiltin; ret i32 %r | ret i32 4
          CORRECT | i32 @() | %p = getelementptr i8, ptr @table, i64 1; %r = call i32 @memcmp(ptr @table, ptr %p, i64 1); ret i32 %r | ret i32 -7
          WRONG   | i32 @() | %p = getelementptr i8, ptr @table, i64 1; %r = call i32 @memcmp(ptr @table, ptr %p, i64 1); ret i32 %r | ret i32 1
          UNKNOWN | void @(ptr %p) | %n = call i64 @strlen(ptr %p); ret void | ret void
          UNKNOWN | void @() | call void @use(i8 1); ret void | call void @use(i8 1) memory(none); ret void
          UNKNOWN | void @(ptr %p) | store volatile i8 1, ptr %p; ret void | store i8 1, ptr %p; ret void
          UNKNOWN | void @(ptr %p) | store i16 1, ptr %p; ret void | store i16 1, ptr %p, !tbaa !0; ret void
          CORRECT | void @(ptr %p) | store i16 0, ptr %p; store i16 1, ptr %p, !tbaa !0; ret void | store i16 1, ptr %p, !tbaa !0; ret void
          """)
  void memoryAndCalls(Verdict.Kind expected, String header, String source, String target) {
    Verdict verdict = prove(header, source, target);
    assertThat(verdict.kind()).as(verdict.detail()).isEqualTo(expected);
  }

  @Test
  void aCounterexampleNamesValuesAsTheIrDoes() {
    Verdict verdict =
        prove(
            "i8 @(i8 %\"a)|b\")",
            "%r = sub i8 0, %\"a)|b\"; ret i8 %r", "%r = sub nsw i8 0, %\"a)|b\"; ret i8 %r");
    assertThat(verdict.detail())
        .isEqualTo("%\"a)|b\" = i8 -128: the source returns i8 -128, the target i8 poison");
  }
}
