; QUERY: unroll_candidate(l)
; ROW: @fixed:%loop
; ROW: @rows:%outer
; ROW: @rows:%inner
; QUERY: unroll_obstacle(l, reason)
; ROW: @barriers:%loop | it has a convergent call

; A short known count is unrolled, and a count that each row brings is not.
; OPT: -p unroll
; QUERY: loop_property(l, hint, n)
; ROW: @fixed:%loop  | llvm.loop.unroll.count   | 3
; ROW: @fixed:%loop  | llvm.loop.mustprogress   | 1
; ROW: @rows:%inner  | llvm.loop.unroll.disable | 1
; ROW: @stated:%loop | llvm.loop.unroll.count   | 5

; OPT: -p unroll --policy all
; HOLDS: loop_property("@rows:%outer", "llvm.loop.unroll.count", 8)
; UNCHANGED: @stated @barriers

; OPT: -p unroll --policy classic
; UNCHANGED:

define void @fixed(ptr %a) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i64, ptr %a, i64 %i
  store i64 %i, ptr %at
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, 3
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

define void @rows(ptr %lengths, ptr %a, i64 %n) {
entry:
  br label %outer
outer:
  %row = phi i64 [ 0, %entry ], [ %nextRow, %latch ]
  %place = getelementptr i64, ptr %lengths, i64 %row
  %length = load i64, ptr %place
  br label %inner
inner:
  %i = phi i64 [ 0, %outer ], [ %next, %inner ]
  %at = getelementptr i64, ptr %a, i64 %i
  store i64 %row, ptr %at
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %length
  br i1 %more, label %inner, label %latch
latch:
  %nextRow = add i64 %row, 1
  %moreRows = icmp ne i64 %nextRow, %n
  br i1 %moreRows, label %outer, label %done
done:
  ret void
}

define void @stated(i1 %more) {
entry:
  br label %loop
loop:
  br i1 %more, label %loop, label %done, !llvm.loop !2
done:
  ret void
}

declare void @barrier() convergent

define void @barriers(i1 %more) {
entry:
  br label %loop
loop:
  call void @barrier()
  br i1 %more, label %loop, label %done
done:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
!2 = distinct !{!2, !3}
!3 = !{!"llvm.loop.unroll.count", i32 5}
