; An inner loop with two latches, and an exit that leaves both loops at once.

define void @f(i1 %a, i1 %b, i1 %c) {
entry:
  br label %outer
outer:
  br i1 %a, label %inner, label %exit
inner:
  br i1 %b, label %left, label %right
left:
  br i1 %c, label %inner, label %exit
right:
  br i1 %c, label %inner, label %latch
latch:
  br label %outer
dead:
  br label %left
exit:
  ret void
}

; QUERY: loop_depth(l, n)
; ROW: @f:%outer | 1
; ROW: @f:%inner | 2
; QUERY: loop_parent(l, outer)
; ROW: @f:%inner | @f:%outer
; QUERY: innermost_loop(b, l)
; ROW: @f:%outer | @f:%outer
; ROW: @f:%latch | @f:%outer
; ROW: @f:%inner | @f:%inner
; ROW: @f:%left  | @f:%inner
; ROW: @f:%right | @f:%inner
; NEVER: loop_block(_, "@f:%dead")
; QUERY: block_depth(b, 0)
; ROW: @f:%entry
; ROW: @f:%dead
; ROW: @f:%exit
; QUERY: loop_latch(l, b)
; ROW: @f:%outer | @f:%latch
; ROW: @f:%inner | @f:%left
; ROW: @f:%inner | @f:%right
; QUERY: loop_exit_edge(l, from, to)
; ROW: @f:%outer | @f:%outer | @f:%exit
; ROW: @f:%outer | @f:%left  | @f:%exit
; ROW: @f:%inner | @f:%left  | @f:%exit
; ROW: @f:%inner | @f:%right | @f:%latch
; QUERY: loop_preheader(l, b)
; ROW: @f:%outer | @f:%entry
; QUERY: loop_shared_exit(l, b)
; ROW: @f:%inner | @f:%exit
; QUERY: simple_loop(l)
; ROW: @f:%outer
; QUERY: leaf_loop(l)
; ROW: @f:%inner
; QUERY: unreachable_block(b)
; ROW: @f:%dead
; NEVER: irreducible_function(_)
