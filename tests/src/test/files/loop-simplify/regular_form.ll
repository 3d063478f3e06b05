; A guarded loop with two latches, and a loop that shares its landing pad with the code before it.
; NEVER: simple_loop(_)
; OPT: -p loop-simplify
; NEVER: loop(l), !simple_loop(l)

; CHECK-LABEL: define i32 @guarded
; CHECK: %i = phi i32 [ 0, %loop.preheader ], [ %i.part, %loop.backedge ]
; CHECK: loop.backedge:
; CHECK-NEXT: %i.part = phi i32 [ 1, %loop ], [ 2, %more ]
; CHECK-NEXT: br label %loop, !llvm.loop !0
; CHECK: %result = phi i32 [ -1, %entry ], [ %i, %exit.loopexit ]
define i32 @guarded(i1 %a, i1 %b) {
entry:
  br i1 %a, label %loop, label %exit
loop:
  %i = phi i32 [ 0, %entry ], [ 1, %loop ], [ 2, %more ]
  br i1 %a, label %loop, label %more, !llvm.loop !0
more:
  br i1 %b, label %loop, label %exit, !llvm.loop !0
exit:
  %result = phi i32 [ -1, %entry ], [ %i, %more ]
  ret i32 %result
}

; CHECK-LABEL: define void @throwing
; CHECK: landingpad
; CHECK: landingpad
; CHECK: pad:
; CHECK-NEXT: %caught = phi
define void @throwing() personality ptr @throwing {
entry:
  invoke void @throwing() to label %loop unwind label %pad
loop:
  invoke void @throwing() to label %loop unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %caught
}

!0 = distinct !{!0}
