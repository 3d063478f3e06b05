define void @f(i8 %x, i1 %c) {
entry:
  %up = shl i8 %x, 2
  %odd = add i8 %up, 1
  %wide = zext i8 %odd to i16
  %small = urem i8 %x, 10
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  %either = phi i8 [ 5, %entry ], [ %odd, %side ]
  br label %loop
loop:
  %i = phi i8 [ 0, %join ], [ %next, %loop ]
  %next = add i8 %i, 4
  br label %loop
}

; QUERY: known_bits(v, zeros, ones), instruction(v, _, _)
; ROW: @f:%up     | 3     | 0
; ROW: @f:%odd    | 2     | 1
; ROW: @f:%wide   | 65282 | 1
; ROW: @f:%small  | 240   | 0
; ROW: @f:%either | 2     | 1
; ROW: @f:%i      | 0     | 0
; ROW: @f:%next   | 0     | 0
