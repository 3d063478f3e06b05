; Congruent variables merge, a converted one gets a shadow, and outer loops are reduced too.
target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

define void @congruent(ptr noundef %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %j = phi i32 [ 0, %entry ], [ %j.next, %loop ]
  store volatile i64 %i, ptr %out
  store volatile i32 %j, ptr %out
  %i.next = add i64 %i, 1
  %j.next = add i32 %j, 1
  %done = icmp eq i32 %j.next, 100
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

define void @shadow(ptr noundef %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %exact = sitofp i32 %i to double
  store volatile double %exact, ptr %out
  %next = add nsw i32 %i, 1
  %done = icmp eq i32 %next, 100000000
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; A float stops counting at 2^24.
define void @too_many_digits(ptr noundef %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %rounded = sitofp i32 %i to float
  store volatile float %rounded, ptr %out
  %next = add nsw i32 %i, 1
  %done = icmp eq i32 %next, 100000000
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; The inner loop has no preheader, and its latch is the outer one's.
define void @nest(ptr noundef %p, i64 noundef %width, i64 noundef %height) {
entry:
  br label %rows
rows:
  %y = phi i64 [ 0, %entry ], [ %y.next, %cells ]
  %y.next = add i64 %y, 1
  %last = icmp eq i64 %y, %height
  br i1 %last, label %exit, label %cells
cells:
  %x = phi i64 [ 0, %rows ], [ %x.next, %cells ]
  %row = mul i64 %y, %width
  %index = add i64 %row, %x
  %at = getelementptr i32, ptr %p, i64 %index
  store i32 0, ptr %at
  %x.next = add i64 %x, 1
  %done = icmp eq i64 %x.next, %width
  br i1 %done, label %rows, label %cells
exit:
  ret void
}

; OPT: -p lsr
; HOLDS: 1 = count : { induction_variable("@congruent:%loop", _) }
; HOLDS: simple_loop("@nest:%cells"), simple_loop("@nest:%rows")
; NEVER: opcode(i, "mul"), instruction(i, b, _), loop_block("@nest:%rows", b)
; CHECK-LABEL: @congruent(
; CHECK: add nuw nsw i64
; CHECK-LABEL: @shadow(
; CHECK: [[SHADOW:%[a-z.0-9]+]] = phi double
; CHECK: store volatile double [[SHADOW]]
; CHECK: fadd double [[SHADOW]], 1.0
; CHECK-LABEL: @too_many_digits(
; CHECK-NOT: fadd
; CHECK: store volatile float %rounded
