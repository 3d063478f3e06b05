; An exit test moves to another variable only where that cannot reach its limit early.
target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

declare void @note(i64)
declare i64 @llvm.smax.i64(i64, i64) nounwind willreturn memory(none)

define void @up_to_zero(ptr noundef %p, i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr [3 x i32], ptr %p, i64 %i
  store i32 0, ptr %at
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; The other variable comes round every four iterations.
define void @wraps(i64 noundef %n, ptr noundef %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %quarter = shl i64 %i, 62
  store volatile i64 %quarter, ptr %out
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

define void @maximum(i64 noundef %n, ptr noundef %out) {
entry:
  %limit = call i64 @llvm.smax.i64(i64 %n, i64 1)
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store volatile i64 %i, ptr %out
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %limit
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; OPT: -p lsr --policy all
; CHECK-LABEL: @up_to_zero(
; CHECK: [[IV:%[a-z.0-9]+]] = phi i64
; CHECK-NOT: phi
; CHECK: [[NEXT:%[a-z.0-9]+]] = add i64 [[IV]], 12
; CHECK-NEXT: icmp eq i64 [[NEXT]], 0

; CHECK-LABEL: @wraps(
; CHECK: [[COUNT:%[a-z.0-9]+]] = add i64 {{.*}}, {{-?}}1{{$}}
; CHECK-NEXT: icmp eq i64 [[COUNT]],

; CHECK-LABEL: @maximum(
; CHECK-NOT: call
; CHECK: icmp sge i64 {{.*}}, %n

; If %n is the largest number, the latch would leave only on iteration 2^29, when %eights is 0 again.
define void @never_taken(i32 noundef %n, ptr noundef %out) {
entry:
  %some = icmp sgt i32 %n, 0
  br i1 %some, label %loop, label %exit
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %eights = shl i32 %i, 1
  store volatile i32 %eights, ptr %out
  %flag = load volatile i1, ptr %out
  br i1 %flag, label %exit, label %latch
latch:
  %next = add nsw i32 %i, 4
  %more = icmp slt i32 %i, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; OPT: -p loop-simplify
; HOLDS: lsr_formula("@never_taken:%loop", _, _, text, _, _, _), contains("4}) ne", text)
; NEVER: lsr_formula("@never_taken:%loop", _, _, text, _, _, _), contains("8}) ne", text)
