; With %direct constant one way into the cycle goes, but its block is still reached from the other.
; NEVER: spec_dead_block(_, _, _)
; QUERY: spec_fold(_, c, "@spin:%seen", value)
; ROW: i1 false | i32 2
; OPT: -p specialize --policy all
; CHECK-LABEL: define internal i32 @spin.specialized.1(
; CHECK: br label %left
; CHECK: phi i32 [ 1, %entry ], [ 2, %right ]
; CHECK-LABEL: define internal i32 @spin.specialized.2(
; CHECK: br label %right
; CHECK: ret i32 2

define internal i32 @spin(i1 %direct, ptr %flag) {
entry:
  br i1 %direct, label %left, label %right
left:
  %seen = phi i32 [ 1, %entry ], [ 2, %right ]
  %stop = load volatile i1, ptr %flag
  br i1 %stop, label %done, label %right
right:
  br label %left
done:
  ret i32 %seen
}

define i32 @run(ptr %flag) {
  %a = call i32 @spin(i1 true, ptr %flag)
  %b = call i32 @spin(i1 false, ptr %flag)
  %r = add i32 %a, %b
  ret i32 %r
}
