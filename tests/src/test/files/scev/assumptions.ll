; QUERY: assume(i, condition)
; ROW: @f:%entry#6 | @f:%small
; ROW: @aligned:%entry#0 | i1 true
; QUERY: assume_affects(i, v)
; ROW: @f:%entry#6 | @f:%small
; ROW: @f:%entry#6 | @f:%masked
; ROW: @f:%entry#6 | @f:%shared
; ROW: @f:%entry#6 | @f:%x
; ROW: @aligned:%entry#0 | @aligned:%p
; %shared is also returned.
; QUERY: ephemeral(i)
; ROW: @f:%masked
; ROW: @f:%small
; ROW: @f:%entry#6
; ROW: @aligned:%entry#0
; Not before the call, which may end the program; nor in the assumption's own condition.
; QUERY: assume_valid_at("@f:%entry#6", at)
; ROW: @f:%between
; ROW: @f:%shared
; ROW: @f:%entry#7
; ROW: @f:%after#0
; HOLDS: dominating_condition("@f:%after", "@f:%small", 1)
; NEVER: dominating_condition("@f:%entry", _, _)
; QUERY: assume_aligned(i, pointer, bytes, offset)
; ROW: @aligned:%entry#0 | @aligned:%p | 32 | 4
; The pointer is 4 past a multiple of 32.
; NEVER: proved_comparison("@aligned:%even", 1)
; HOLDS: proved_comparison("@aligned:%moved.even", 1)

define i32 @f(i32 %x) {
entry:
  %before = mul i32 %x, %x
  call void @may_exit(i32 %before)
  %between = mul i32 %x, 3
  %shared = add i32 %x, 1
  %masked = and i32 %shared, 255
  %small = icmp ult i32 %masked, 16
  call void @llvm.assume(i1 %small)
  br label %after
after:
  ret i32 %shared
}

define void @aligned(ptr %p) {
entry:
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 32, i64 4) ]
  %address = ptrtoint ptr %p to i64
  %low = and i64 %address, 31
  %even = icmp eq i64 %low, 0
  %moved = add i64 %address, 28
  %moved.low = and i64 %moved, 31
  %moved.even = icmp eq i64 %moved.low, 0
  ret void
}

declare void @llvm.assume(i1)
declare void @may_exit(i32) nounwind
