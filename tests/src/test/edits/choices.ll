; Poison, undef, freeze and NaNs: each of these is right on ordinary values alone.
; RULE: philog.replace(i, $Binary("add", $Value(x), $Value(x))) :- arithmetic_with(i, "mul", x, 2).
; RULE: philog.replace(i, $Binary("add", f, f)) :- arithmetic_with(i, "shl", x, 1), f = $Unary("freeze", $Value(x)).
; RULE: philog.replace(i, $Binary("and", $Value(a), $Value(b))) :- select(i, a, b, "i1 false").
; RULE: philog.replace(i, $Unary("freeze", $Value(x))) :- arithmetic_with(i, "or", f, 0), opcode(f, "freeze"), operand(f, 0, x).
; RULE: philog.replace(i, $Value(j)) :- binary_operation(i, name, a, b), binary_operation(j, name, a, b), instruction_dominates(j, i).
; RULE: philog.replace(i, $Value(j)) :- intrinsic_call(i, name), intrinsic_call(j, name), instruction_dominates(j, i).
; RULE: philog.replace(i, $Value(p)) :- select(i, c, p, q), comparison(c, "ne", p, q).
; OPT: -p RULES.dl
; WARNING: @maybe_undef:%r is not replaced: wrong: %x = i8 undef
; WARNING: @blocks_poison:%r is not replaced: wrong: %a = i1 false, %b = i1 poison
; UNCHANGED: @maybe_undef @blocks_poison @frozen_and_shared @more_poison @attributed @provenance
declare void @use(...)
declare i8 @llvm.smax.i8(i8, i8)

define i8 @maybe_undef(i8 %x) {
  %r = mul i8 %x, 2
  ret i8 %r
}

; CHECK-LABEL: @defined(
; CHECK-NEXT: %r = add i8 %x, %x
define i8 @defined(i8 noundef %x) {
  %r = mul i8 %x, 2
  ret i8 %r
}

; CHECK-LABEL: @frozen_once(
; CHECK-NEXT: [[F:%\d+]] = freeze i8 %x
; CHECK-NEXT: %r = add i8 [[F]], [[F]]
define i8 @frozen_once(i8 %x) {
  %r = shl i8 %x, 1
  ret i8 %r
}

define i1 @blocks_poison(i1 %a, i1 %b) {
  %r = select i1 %a, i1 %b, i1 false
  ret i1 %r
}

define i8 @frozen_and_shared(i8 %x) {
  %f = freeze i8 %x
  %same = or i8 %f, 0
  %zero = sub i8 %f, %same
  ret i8 %zero
}

define void @more_poison(i8 %x, i8 %y) {
  %checked = add nsw i8 %x, %y
  %wrapping = add i8 %x, %y
  call void (...) @use(i8 %wrapping)
  ret void
}

define i8 @attributed(i8 %x, i8 %y) {
  %small = call range(i8 0, 5) i8 @llvm.smax.i8(i8 %x, i8 %y)
  %any = call i8 @llvm.smax.i8(i8 %x, i8 %y)
  ret i8 %any
}

; CHECK-LABEL: @repeated_float(
; CHECK: @use(float %a, float %a)
define void @repeated_float(float noundef %x, float noundef %y) {
  %a = fadd float %x, %y
  %b = fadd float %x, %y
  call void (...) @use(float %a, float %b)
  ret void
}

; CHECK-LABEL: @numbers(
; CHECK: ret i8 %p
define i8 @numbers(i8 noundef %p, i8 noundef %q) {
  %c = icmp ne i8 %p, %q
  %r = select i1 %c, i8 %p, i8 %q
  ret i8 %r
}

define ptr @provenance(ptr noundef %p, ptr noundef %q) {
  %c = icmp ne ptr %p, %q
  %r = select i1 %c, ptr %p, ptr %q
  ret ptr %r
}
