; `classic` spends instructions to save a register, and `default` does the opposite.
target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

define void @f(ptr noundef %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %scaled = mul i64 %i, 1001
  %moved = add i64 %scaled, 3
  store volatile i64 %i, ptr %out
  store volatile i64 %moved, ptr %out
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 100
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; OPT: -p lsr --policy default
; HOLDS: 2 = count : { induction_variable(_, _) }
; OPT: -p lsr --policy classic
; HOLDS: 1 = count : { induction_variable(_, _) }
