; The classic numbers, worked by hand on the generic target.
; @apply has 8 instructions. Its call through %step costs 2, at loop depth 1.
; QUERY: spec_cost("@apply", n)
; ROW: 40
; QUERY: spec_use_bonus(a, n)
; ROW: @apply:%step | 20
; Inlining @inc stays the whole raised threshold below it. @slow may not be inlined.
; QUERY: spec_bonus(a, c, n)
; ROW: @apply:%step | ptr @inc | 345
; ROW: @apply:%step | ptr @slow | 20
; QUERY: block_frequency(b, x), block(b, "@apply")
; ROW: @apply:%entry | 1
; ROW: @apply:%loop | 10
; ROW: @apply:%done | 1

; OPT: -p specialize
; CHECK-NOT: define internal i32 @apply(
; CHECK: %a = call i32 @[[INC:apply.specialized.[0-9]+]](ptr @inc, i32 %n)
; CHECK: %b = call i32 @[[SLOW:apply.specialized.[0-9]+]](ptr @slow, i32 %n)
; CHECK: %c = call i32 @[[INC]](ptr @inc, i32 %a)
; CHECK: define internal i32 @[[INC]](
; CHECK: call i32 @inc(i32 %v)
; CHECK: define internal i32 @[[SLOW]](
; CHECK: call i32 @slow(i32 %v)
; UNCHANGED: @inc

; The classic policy finds only @inc worth its cost, so the original stays.
; OPT: -p specialize --policy classic
; CHECK: define internal i32 @apply(
; CHECK: %a = call i32 @apply.specialized.1(
; CHECK: %b = call i32 @apply(

; OPT: -p specialize --param growth=0
; UNCHANGED:

define internal i32 @inc(i32 %x) {
  %r = add i32 %x, 1
  ret i32 %r
}

define internal i32 @slow(i32 %x) noinline {
  %r = mul i32 %x, 3
  ret i32 %r
}

define internal i32 @apply(ptr %step, i32 %n) noinline {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v = phi i32 [ 1, %entry ], [ %w, %loop ]
  %w = call i32 %step(i32 %v)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %w
}

define i32 @run(i32 %n) {
  %a = call i32 @apply(ptr @inc, i32 %n)
  %b = call i32 @apply(ptr @slow, i32 %n)
  %c = call i32 @apply(ptr @inc, i32 %a)
  %r = add i32 %b, %c
  ret i32 %r
}
