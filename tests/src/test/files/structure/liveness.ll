define i32 @f(i32 %n, i32 %unused) {
entry:
  %first = add i32 %n, 1
  br label %loop
loop:
  %i = phi i32 [ %first, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %exit
body:
  %next = add i32 %i, 1
  br label %loop
exit:
  ret i32 %i
}

; QUERY: live_in(v, b)
; ROW: @f:%n | @f:%entry
; ROW: @f:%n | @f:%loop
; ROW: @f:%n | @f:%body
; ROW: @f:%i | @f:%body
; ROW: @f:%i | @f:%exit
; QUERY: live_out(v, b)
; ROW: @f:%n     | @f:%entry
; ROW: @f:%first | @f:%entry
; ROW: @f:%n     | @f:%loop
; ROW: @f:%i     | @f:%loop
; ROW: @f:%n     | @f:%body
; ROW: @f:%next  | @f:%body
