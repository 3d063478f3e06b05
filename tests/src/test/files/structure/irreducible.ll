; A cycle with two ways in, inside a natural loop.

define void @f(i1 %c) {
entry:
  br label %loop
loop:
  br i1 %c, label %left, label %right
left:
  br label %right
right:
  br i1 %c, label %left, label %latch
latch:
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

define void @reducible(i1 %c) {
entry:
  br label %self
self:
  br i1 %c, label %self, label %exit
exit:
  ret void
}

; QUERY: loop(l)
; ROW: @f:%loop
; ROW: @reducible:%self
; QUERY: irreducible_function(f)
; ROW: @f
; QUERY: irreducible_cycle(head, b)
; ROW: @f:%left | @f:%left
; ROW: @f:%left | @f:%right
; QUERY: innermost_loop("@f:%left", l)
; ROW: @f:%loop
; QUERY: block(b, "@f"), !in_cycle(b)
; ROW: @f:%entry
; ROW: @f:%exit
