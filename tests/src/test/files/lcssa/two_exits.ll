; A value leaves by two exits, which then meet. A value that stays inside gets no phi.
; OPT: -p lcssa
; CHECK: early:
; CHECK-NEXT: %next.lcssa = phi i32 [ %next, %loop ]
; CHECK-NEXT: br label %end
; CHECK: late:
; CHECK-NEXT: %next.lcssa.1 = phi i32 [ %next, %latch ]
; CHECK: end:
; CHECK-NEXT: %next.lcssa.2 = phi i32 [ %next.lcssa, %early ], [ %next.lcssa.1, %late ]
; CHECK-NEXT: ret i32 %next.lcssa.2

define i32 @f(i1 %a, i1 %b) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %next = add i32 %i, 1
  br i1 %a, label %early, label %latch
latch:
  br i1 %b, label %loop, label %late
early:
  br label %end
late:
  br label %end
end:
  ret i32 %next
}
