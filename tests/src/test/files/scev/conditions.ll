; QUERY: entry_condition(b, condition, holds)
; ROW: @f:%both | @f:%all | 1
; ROW: @f:%both | @f:%a | 1
; ROW: @f:%both | @f:%not.b | 1
; ROW: @f:%both | @f:%b | 0
; ROW: @f:%loop | @f:%c | 0
; HOLDS: dominating_condition("@f:%loop", "@f:%b", 0)
; NEVER: dominating_condition("@f:%join", _, _)

define void @f(i1 %a, i1 %b, i1 %c, i1 %d) {
entry:
  %not.b = xor i1 %b, true
  %all = select i1 %a, i1 %not.b, i1 false
  br i1 %all, label %both, label %join
both:
  br i1 %c, label %join, label %loop
loop:
  br i1 %d, label %loop, label %join
join:
  ret void
}
