; A file test of ../invariant.dl. Run it with: philog test examples/tests
; OPTIONS: --rules ../invariant.dl

define i32 @f(i32 %n, i32 %k) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %square = mul i32 %k, %k
  %step = add i32 %square, 1
  %next = add i32 %i, %step
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i32 %next
}

; QUERY: invariant(i, l)
; ROW: @f:%square | @f:%loop
; ROW: @f:%step   | @f:%loop
; HOLDS: varies("@f:%next", _)
