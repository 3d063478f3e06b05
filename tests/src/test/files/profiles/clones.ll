; Clang's instrumentation adds one to each weight: @main's loop ran 100 times, and @run went 100 times
; to %fast and once to %slow.
; RULE: .decl runs(b: Block, n: number)
; RULE: runs(b, to_number(calls * x + 0.5)) :- block(b, f), function_frequency(f, calls), block_frequency(b, x).
; QUERY: runs(b, n)
; ROW: @main:%entry  | 1
; ROW: @main:%loop   | 100
; ROW: @main:%done   | 1
; ROW: @run:%entry   | 101
; ROW: @run:%fast    | 100
; ROW: @run:%slow    | 1
; ROW: @unused:%entry | 0

; The clone takes its calls out of the entry count, and out of the branch that it folds.
; OPT: -p specialize --policy all
; QUERY: entry_count(f, n)
; ROW: @main | 1
; ROW: @run | 1
; ROW: @run.specialized.1 | 100
; ROW: @unused | 0
; QUERY: runs(b, n), block(b, "@run")
; ROW: @run:%entry | 1
; ROW: @run:%fast  | 0
; ROW: @run:%slow  | 1

define i32 @run(i32 %mode) !prof !1 {
entry:
  %isFast = icmp eq i32 %mode, 0
  br i1 %isFast, label %fast, label %slow, !prof !3
fast:
  ret i32 1
slow:
  ret i32 2
}

define i32 @main(i32 %n) !prof !0 {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %step = call i32 @run(i32 0)
  %next = add i32 %i, %step
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done, !prof !4
done:
  %last = call i32 @run(i32 %n)
  ret i32 %last
}

define void @unused() !prof !2 {
entry:
  ret void
}

!0 = !{!"function_entry_count", i64 1}
!1 = !{!"function_entry_count", i64 101}
!2 = !{!"function_entry_count", i64 0}
!3 = !{!"branch_weights", i32 101, i32 2}
!4 = !{!"branch_weights", i32 100, i32 2}
