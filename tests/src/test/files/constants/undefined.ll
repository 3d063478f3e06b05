; Undef, poison and undefined behaviour.
; QUERY: constant_value(v, c)
; ROW: @chosen:%x | i32 7
; ROW: @chosen:%y | i32 7
; HOLDS: value_range("@any_value:%x", -2147483648, 2147483647)
; HOLDS: executable("@only_undef:%yes"), executable("@only_undef:%no")

; OPT: -p sccp
declare void @use(...)

; CHECK-LABEL: @chosen(
; CHECK: ret i32 7
define i32 @chosen(i1 %set, i1 %again) {
entry:
  br label %loop
loop:
  %x = phi i32 [ undef, %entry ], [ %y, %next ]
  br i1 %set, label %assign, label %next
assign:
  br label %next
next:
  %y = phi i32 [ %x, %loop ], [ 7, %assign ]
  br i1 %again, label %loop, label %done
done:
  ret i32 %y
}

; The mask is what keeps undef below 8.
; UNCHANGED: @any_value
define i32 @any_value(i1 %set, i32 %key) {
entry:
  br i1 %set, label %assign, label %join
assign:
  %low = and i32 %key, 7
  br label %join
join:
  %x = phi i32 [ undef, %entry ], [ %low, %assign ]
  %masked = and i32 %x, 7
  ret i32 %masked
}

; One bit of undef is defined here, so both ways stay open.
; CHECK-LABEL: @only_undef(
; CHECK: ret i32 1
; CHECK: ret i32 2
define i32 @only_undef() {
entry:
  br label %join
join:
  %x = phi i32 [ undef, %entry ]
  %fixed = freeze i32 %x
  %zero = icmp eq i32 %fixed, 0
  br i1 %zero, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 2
}

; The sum is not negative unless it is poison, which freeze turns into anything.
; UNCHANGED: @frozen
define i1 @frozen(i32 %x) {
  %half = lshr i32 %x, 1
  %sum = add nsw i32 %half, %half
  %fixed = freeze i32 %sum
  %negative = icmp slt i32 %fixed, 0
  ret i1 %negative
}

; UNCHANGED: @mistakes
define void @mistakes() {
  %overflow = add nsw i32 2147483647, 1
  %byzero = sdiv i32 5, 0
  %rest = urem i32 5, 0
  %toolarge = sdiv i64 -9223372036854775808, -1
  call void (...) @use(i32 %overflow, i32 %byzero, i32 %rest, i64 %toolarge)
  ret void
}
