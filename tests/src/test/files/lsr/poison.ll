; New code may not trap, nor bring poison to a use that had none.
target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

declare void @note(i64)

; The loop may leave before it tests %n, so the address may not depend on poison in %n.
define void @strange_bound(ptr noundef %p, i32 %n) {
entry:
  %wide = zext i32 %n to i64
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr %p, i64 %i
  store i8 0, ptr %at
  call void @note(i64 0)
  %next = add i64 %i, 1
  %done = icmp eq i64 %i, %wide
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; %first is poison if the sum overflows, which is harmless only while %rarely is false.
define void @reused(i64 noundef %a, i64 noundef %b, i1 noundef %rarely, ptr noundef %out) {
entry:
  %first = add nsw i64 %a, %b
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %part = add i64 %i, %a
  %whole = add i64 %part, %b
  store volatile i64 %whole, ptr %out
  br i1 %rarely, label %rare, label %latch
rare:
  %same = add i64 %i, %first
  store volatile i64 %same, ptr %out
  br label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 100
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

define void @guarded(i64 noundef %total, i64 noundef %parts, ptr noundef %p) {
entry:
  %usable = icmp ne i64 %parts, 0
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  br i1 %usable, label %divide, label %latch
divide:
  %share = udiv i64 %total, %parts
  %index = mul i64 %i, %share
  %at = getelementptr i8, ptr %p, i64 %index
  store i8 0, ptr %at
  br label %latch
latch:
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 8
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; NEVER: induction_value(_, "@guarded:%index")
; NOTE: No formula reaches one object from a pointer into another.
; NEVER: lsr_formula(_, _, _, text, _, _, _), contains("ptrtoint", text)

; OPT: -p lsr --policy all
; CHECK-LABEL: @strange_bound(
; CHECK: [[N:%[a-z.0-9]+]] = freeze i32 %n
; CHECK-NEXT: zext i32 [[N]] to i64
; CHECK-LABEL: @reused(
; CHECK: %first = add i64 %a, %b
; CHECK-NOT: nsw
; CHECK-LABEL: @guarded(
; CHECK-NOT: udiv
; CHECK: divide:
; CHECK-NEXT: %share = udiv i64 %total, %parts
