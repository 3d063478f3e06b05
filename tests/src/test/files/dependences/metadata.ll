define void @f(ptr %p) !prof !0 {
entry:
  %x = load i8, ptr %p, !range !1
  switch i8 %x, label %loop [ i8 0, label %exit  i8 1, label %exit ], !prof !2
loop:
  br i1 false, label %loop, label %exit, !llvm.loop !3, !prof !6
exit:
  ret void
}

!0 = !{!"function_entry_count", i64 7}
!1 = !{i8 0, i8 2, i8 5, i8 9}
!2 = !{!"branch_weights", i32 1, i32 10, i32 100}
!3 = distinct !{!3, !4, !5}
!4 = !{!"llvm.loop.unroll.count", i32 4}
!5 = !{!"llvm.loop.mustprogress"}
!6 = !{!"branch_weights", !"expected", i32 -1, i32 1}

; QUERY: entry_count(f, n)
; ROW: @f | 7
; QUERY: metadata_range(_, low, end)
; ROW: 0 | 2
; ROW: 5 | 9
; QUERY: branch_weight(from, to, n)
; ROW: @f:%entry | @f:%loop | 1
; ROW: @f:%entry | @f:%exit | 110
; ROW: @f:%loop  | @f:%loop | 4294967295
; ROW: @f:%loop  | @f:%exit | 1
; QUERY: loop_property("@f:%loop", name, n)
; ROW: llvm.loop.unroll.count | 4
; ROW: llvm.loop.mustprogress | 1
; HOLDS: metadata("@f:%x", "range", "!1"), metadata_operand("!3", 0, "!3")
