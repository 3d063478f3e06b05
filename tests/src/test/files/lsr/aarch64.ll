; AArch64 adds an offset or an index to a base, but not both, and an access can step its pointer.
target datalayout = "e-m:e-i64:64-n32:64-S128"
target triple = "aarch64-unknown-linux-gnu"

define void @copy(ptr noundef %from, ptr noundef %to) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %source = getelementptr i32, ptr %from, i64 %i
  %x = load i32, ptr %source
  %goal = getelementptr i32, ptr %to, i64 %i
  store i32 %x, ptr %goal
  %next = add i64 %i, 1
  %done = icmp eq i32 %x, 0
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; OPT: -p lsr
; CHECK: phi ptr
; CHECK-NEXT: phi ptr
; CHECK-NOT: phi
; CHECK: load i32, ptr %lsr.iv
; CHECK: store i32 %x, ptr %lsr.iv

; NOTE: On x86-64 one index serves both for nothing.
; OPT: -p lsr --target x86-64
; UNCHANGED: @copy
