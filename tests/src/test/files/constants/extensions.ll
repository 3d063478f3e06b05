; A test of an extended value also tells of the narrow one, and so of its other extensions.

define void @unsigned(i8 %i) {
entry:
  %tested = zext i8 %i to i32
  %small = icmp slt i32 %tested, 10
  br i1 %small, label %low, label %rest
low:
  %index = zext i8 %i to i64
  ret void
rest:
  %above = zext i8 %i to i64
  %large = icmp sgt i32 %tested, 199
  br i1 %large, label %high, label %done
high:
  %negative = sext i8 %i to i64
  ret void
done:
  ret void
}

define void @signed(i8 %c) {
entry:
  %tested = sext i8 %c to i32
  switch i32 %tested, label %done [ i32 -3, label %few
                                    i32 4, label %few ]
few:
  %again = sext i8 %c to i64
  ret void
done:
  %any = sext i8 %c to i64
  ret void
}

; QUERY: value_range(v, low, high), value_type(v, "i64")
; ROW: @unsigned:%index    | 0    | 9
; ROW: @unsigned:%above    | 10   | 255
; ROW: @unsigned:%negative | -56  | -1
; ROW: @signed:%again      | -3   | 4
; ROW: @signed:%any        | -128 | 127
