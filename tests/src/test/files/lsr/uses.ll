; The rules class each user of an induction value, and the search is open to queries.
target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

declare void @note(i64)

define i64 @f(ptr noundef %p, i64 noundef %n, i64 noundef %gap) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %p, i64 %i
  %x = load i32, ptr %at
  %far = getelementptr i32, ptr %at, i64 %gap
  store i32 %x, ptr %far
  %square = mul i64 %i, %i
  call void @note(i64 %i)
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  %sum = add i64 %i, %square
  ret i64 %sum
}

define void @list(ptr %head) {
entry:
  br label %loop
loop:
  %node = phi ptr [ %head, %entry ], [ %link, %loop ]
  %link = load ptr, ptr %node
  %end = icmp eq ptr %link, null
  br i1 %end, label %exit, label %loop
exit:
  ret void
}

define void @jumps(ptr %to) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @note(i64 %i)
  %next = add i64 %i, 1
  indirectbr ptr %to, [label %loop, label %exit]
exit:
  ret void
}

; QUERY: induction_variable(l, v)
; ROW: @f:%loop | @f:%i
; ROW: @jumps:%loop | @jumps:%i

; QUERY: induction_use("@f:%loop", user, n, kind)
; ROW: @f:%x | 0 | address
; ROW: @f:%loop#4 | 1 | address
; ROW: @f:%square | 0 | value
; ROW: @f:%square | 1 | value
; ROW: @f:%loop#6 | 0 | register
; ROW: @f:%done | 0 | zero
; ROW: @f:%sum | 0 | value

; QUERY: post_increment_use("@f:%loop", user, n)
; ROW: @f:%done | 0
; ROW: @f:%sum | 0

; QUERY: induction_chain(l, earlier, later)
; ROW: @f:%loop | @f:%x | @f:%loop#4

; QUERY: lsr_use("@f:%loop", _, kind, value)
; ROW: zero | {-%n + 1,+,1}
; ROW: value | {0,+,1}
; ROW: address | {%p,+,4}
; ROW: address | {%p + 4 * %gap,+,4}
; ROW: after | {0,+,1}

; HOLDS: lsr_operand(l, use, "@f:%x", 0, 0), lsr_solution(l, 0, use, formula), lsr_formula(l, use, formula, "reg(%p + 4 * %n) + 4 * reg({-%n,+,1})", 4, 0, _), lsr_register(l, use, formula, "scaled", "{-%n,+,1}")
; HOLDS: lsr_formula("@f:%loop", _, _, "chain(%at) + reg(4 * %gap)", _, _, _)
; HOLDS: lsr_cost("@f:%loop", 0, "total", best), lsr_cost("@f:%loop", -1, "total", now), best < now
; HOLDS: lsr_estimate("@f:%loop", 10, _)
; NEVER: lsr_narrowed(_)

; QUERY: lsr_declined(l, reason)
; ROW: @list:%loop | no induction variable
; ROW: @jumps:%loop | an edge to its header cannot be split

; OPT: -p lsr --policy all
; UNCHANGED: @list @jumps
