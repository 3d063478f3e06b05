; A value that is needed after the loop is computed there, also on an exception's way out.
target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

declare void @may_throw(ptr)
declare i32 @personality(...)

define i64 @f(ptr noundef %p) personality ptr @personality {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %at = getelementptr i8, ptr %p, i64 %i
  %odd = mul i64 %i, 7
  invoke void @may_throw(ptr %at) to label %latch unwind label %caught
latch:
  %next = add i64 %i, 1
  %byte = load i8, ptr %p
  %done = icmp eq i8 %byte, 0
  br i1 %done, label %exit, label %loop
caught:
  %when = phi i64 [ %odd, %loop ]
  %pad = landingpad { ptr, i32 } cleanup
  br label %exit
exit:
  %result = phi i64 [ %odd, %latch ], [ %when, %caught ]
  ret i64 %result
}

define void @funclet(ptr noundef %p) personality ptr @personality {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %handler ]
  %at = getelementptr i8, ptr %p, i64 %i
  invoke void @may_throw(ptr %at) to label %exit unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %pad = catchpad within %switch []
  %next = add i64 %i, 1
  catchret from %pad to label %loop
exit:
  ret void
}

; QUERY: post_increment_use("@f:%loop", user, _)
; ROW: @f:%result
; QUERY: lsr_declined(l, reason)
; ROW: @funclet:%loop | an exception pad leaves no room for new code

; OPT: -p lsr --policy all
; UNCHANGED: @funclet
; HOLDS: phi_incoming("@f:%result", from, _), !loop_block("@f:%loop", from), cfg_edge("@f:%latch", from)
; NEVER: opcode("@f:%odd", _)
