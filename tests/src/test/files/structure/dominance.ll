; A diamond, a block that nothing reaches, and unnamed values.

define i32 @f(i1 %0) {
  %2 = zext i1 %0 to i32
  br i1 %0, label %then, label %else
then:
  %t = add i32 %2, 1
  br label %join
else:
  br label %join
dead:
  br label %join
join:
  ret i32 %2
}

define void @other() {
only:
  ret void
}

; QUERY: idom(b, parent)
; ROW: @f:%then | @f:%1
; ROW: @f:%else | @f:%1
; ROW: @f:%join | @f:%1
; QUERY: dominates(a, "@f:%join")
; ROW: @f:%1
; ROW: @f:%join
; QUERY: dom_frontier(b, f)
; ROW: @f:%then | @f:%join
; ROW: @f:%else | @f:%join

; The view also works negated and aggregated.
; QUERY: block(b, "@f"), !dominates("@f:%1", b)
; ROW: @f:%dead
; QUERY: entry_block(_, a), n = count : { dominates(a, _) }
; ROW: @f:%1 | 4
; ROW: @other:%only | 1
; NEVER: strictly_dominates(b, b)

; QUERY: instruction_dominates(i, "@f:%then#1")
; ROW: @f:%2
; ROW: @f:%1#1
; ROW: @f:%t
; NEVER: instruction_dominates(_, "@f:%dead#0")

; QUERY: ipdom(b, parent)
; ROW: @f:%1    | @f:%join
; ROW: @f:%then | @f:%join
; ROW: @f:%else | @f:%join
; QUERY: control_dependence(b, from, to)
; ROW: @f:%then | @f:%1 | @f:%then
; ROW: @f:%else | @f:%1 | @f:%else
; QUERY: join_block(b)
; ROW: @f:%join
; NEVER: critical_edge(_, _)
