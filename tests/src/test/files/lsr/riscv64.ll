; RISC-V has no index register, so each array gets a pointer, and a branch compares two of them.
target datalayout = "e-m:e-p:64:64-i64:64-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @copy(ptr noundef %from, ptr noundef %to, i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %source = getelementptr i32, ptr %from, i64 %i
  %x = load i32, ptr %source
  %goal = getelementptr i32, ptr %to, i64 %i
  store i32 %x, ptr %goal
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; OPT: -p lsr
; CHECK: phi ptr
; CHECK-NEXT: phi ptr
; CHECK-NOT: phi
; CHECK: icmp eq ptr

; NOTE: On x86-64 one index serves both, and counts up to zero.
; OPT: -p lsr --target x86-64
; CHECK: phi i64
; CHECK-NOT: phi
; CHECK: icmp eq i64 %lsr.iv.next, 0
