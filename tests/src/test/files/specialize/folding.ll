; A constant table and a literal fold together: a load, a branch, a dead block and a phi.
; QUERY: spec_fold("@scale:%format", "ptr @wide", i, value), opcode(i, "load")
; ROW: @scale:%factor | i32 16
; QUERY: spec_dead_block(a, c, b)
; ROW: @scale:%mode | i32 0 | @scale:%shifted
; QUERY: spec_together(a, c, b, d)
; ROW: @scale:%format | ptr @wide | @scale:%mode | i32 0
; The bonus follows %format through its load and that one's cast: 1 + 1 + 1.
; QUERY: spec_use_bonus("@scale:%format", n)
; ROW: 3
; The assumption and its comparison do not count: 9 of 11 instructions.
; QUERY: spec_cost("@scale", n)
; ROW: 45
; A global that may change is no candidate.
; NEVER: spec_candidate(_, "ptr @changing")

; OPT: -p specialize --policy all
; CHECK: define i64 @scale(
; CHECK: %a = call i64 @[[BOTH:scale.specialized.[0-9]+]](ptr @wide, i32 0, i64 %x)
; CHECK: %b = call i64 @scale(ptr @changing, i32 %m, i64 %a)
; CHECK: define internal i64 @[[BOTH]](
; CHECK-NOT: load
; CHECK-NOT: phi
; CHECK: %r = mul i64 %x, 16
; UNCHANGED: @scale

@wide = internal constant i32 16
@changing = internal global i32 16

define i64 @scale(ptr %format, i32 %mode, i64 %x) {
entry:
  %known = icmp sgt i64 %x, 0
  call void @llvm.assume(i1 %known)
  %factor = load i32, ptr %format
  %long = sext i32 %factor to i64
  %plain = icmp eq i32 %mode, 0
  br i1 %plain, label %join, label %shifted
shifted:
  %half = lshr i64 %x, 1
  br label %join
join:
  %v = phi i64 [ %x, %entry ], [ %half, %shifted ]
  %r = mul i64 %v, %long
  ret i64 %r
}

define i64 @run(i64 %x, i32 %m) {
  %a = call i64 @scale(ptr @wide, i32 0, i64 %x)
  %b = call i64 @scale(ptr @changing, i32 %m, i64 %a)
  ret i64 %b
}

declare void @llvm.assume(i1)
