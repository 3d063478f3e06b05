; Each clone passes a new constant. The rounds end all the same, and the last clone calls the original.
; OPT: -p specialize --policy all
; CHECK: define internal i32 @count(
; CHECK: define internal i32 @count.specialized.8(
; CHECK: call i32 @count(i32 992)
; CHECK-NOT: define

; Peeling one call off a recursion saves too little for the default policy.
; OPT: -p specialize
; UNCHANGED:

define internal i32 @count(i32 %n) {
entry:
  %last = icmp eq i32 %n, 0
  br i1 %last, label %done, label %again
again:
  %less = sub i32 %n, 1
  %rest = call i32 @count(i32 %less)
  %sum = add i32 %rest, 1
  ret i32 %sum
done:
  ret i32 0
}

define i32 @run() {
  %r = call i32 @count(i32 1000)
  ret i32 %r
}
