; RULE: philog.replace(i, $Flags("nuw", $Binary("shl", $Value(x), $Int(t, 3)))) :- arithmetic_with(i, "mul", x, 8), value_type(i, t).
; RULE: philog.replace(i, $Binary("fmul", $Value(x), $Float(t, 0.5))) :- binary_operation(i, "fdiv", x, "half 0xH4000"), value_type(i, t).
; RULE: philog.replace(i, $Call(t, "llvm.smax", [$Value(a), [$Value(b), nil]])) :- select(i, c, a, b), comparison(c, "sgt", a, b), value_type(i, t).
; RULE: philog.replace(i, $Extract($Call("{ i8, i1 }", "llvm.uadd.with.overflow", [$Value(a), [$Value(b), nil]]), 1)) :-
; RULE:     comparison(i, "ult", total, a), binary_operation(total, "add", a, b).
; RULE: philog.replace(i, $Flags("inbounds", $Offset($Value(p), $Int("i64", n)))) :- gep(i, p, _), gep_constant_offset(i, n).
; RULE: philog.replace(i, $Cast("zext", $Value(x), t)) :- cast(i, "sext", x), value_type(i, t), known_bits(x, zeros, _), zeros band 128 != 0.
; RULE: philog.replace(i, $Unary("freeze", $Value(i))) :- direct_call(i, "@source"), def_use(i, user), !opcode(user, "freeze").
; OPT: -p RULES.dl
; WARNING: @wraps:%r is not replaced: wrong:
target datalayout = "e-i64:64"
%pair = type { i32, i64 }
declare i8 @source()

; CHECK-LABEL: @lanes(
; CHECK-NEXT: %r = shl nuw <2 x i8> %v, {{.*}}i8 3{{.*}}, !dbg !4
; CHECK-NEXT: #dbg_value(<2 x i8> %r,
define <2 x i8> @lanes(<2 x i8> %v) !dbg !3 {
  %r = mul nuw <2 x i8> %v, <i8 8, i8 8>, !dbg !4
    #dbg_value(<2 x i8> %r, !5, !DIExpression(), !4)
  ret <2 x i8> %r
}

; CHECK-LABEL: @wraps(
; CHECK-NEXT: %r = mul i8
define i8 @wraps(i8 %x) {
  %r = mul i8 %x, 8
  ret i8 %r
}

; CHECK-LABEL: @halve(
; CHECK-NEXT: %r = fmul half %x, 0xH3800
define half @halve(half noundef %x) {
  %r = fdiv half %x, 2.0
  ret half %r
}

; CHECK-LABEL: @larger(
; CHECK: %r = call i8 @llvm.smax.i8(i8 %a, i8 %b)
define i8 @larger(i8 %a, i8 %b) {
  %c = icmp sgt i8 %a, %b
  %r = select i1 %c, i8 %a, i8 %b
  ret i8 %r
}

; CHECK-LABEL: @carries(
; CHECK: call { i8, i1 } @llvm.uadd.with.overflow.i8(i8 %a, i8 %b)
; CHECK-NEXT: %r = extractvalue
define i1 @carries(i8 noundef %a, i8 noundef %b) {
  %sum = add i8 %a, %b
  %r = icmp ult i8 %sum, %a
  ret i1 %r
}

; CHECK-LABEL: @field(
; CHECK-NEXT: %r = getelementptr inbounds i8, ptr %p, i64 8
define ptr @field(ptr %p) {
  %r = getelementptr inbounds %pair, ptr %p, i64 0, i32 1
  ret ptr %r
}

; CHECK-LABEL: @widen(
; CHECK: %r = zext i8 %half to i32
define i32 @widen(i8 %x) {
  %half = lshr i8 %x, 1
  %r = sext i8 %half to i32
  ret i32 %r
}

; CHECK-LABEL: @wrapped(
; CHECK-NEXT: %x = call i8 @source()
; CHECK-NEXT: [[F:%\d+]] = freeze i8 %x
; CHECK-NEXT: ret i8 [[F]]
define i8 @wrapped() {
  %x = call i8 @source()
  ret i8 %x
}

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "a.c", directory: ".")
!3 = distinct !DISubprogram(name: "lanes", file: !2, line: 1, spFlags: DISPFlagDefinition, unit: !1)
!4 = !DILocation(line: 2, scope: !3)
!5 = !DILocalVariable(name: "r", scope: !3)
