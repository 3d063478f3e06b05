; Java folds floats, wide integers and vectors, and the next round carries the results on.
; OPT: -p sccp
define internal double @half(double %x) {
  %r = fmul double %x, 0.5
  ret double %r
}

define internal i128 @square(i128 %x) {
  %r = mul i128 %x, %x
  ret i128 %r
}

define internal i32 @lane(<2 x i32> %v) {
  %doubled = add <2 x i32> %v, %v
  %r = extractelement <2 x i32> %doubled, i32 1
  ret i32 %r
}

; CHECK-LABEL: @main(
; CHECK: ret i128 1267650600228229401496703205376
; CHECK-NOT: ret
define i128 @main() {
entry:
  %h = call double @half(double 50.0)
  %n = fptosi double %h to i32
  %v = insertelement <2 x i32> zeroinitializer, i32 %n, i32 1
  %fifty = call i32 @lane(<2 x i32> %v)
  %right = icmp eq i32 %fifty, 50
  br i1 %right, label %yes, label %no
yes:
  %bits = zext i32 %fifty to i128
  %power = shl i128 1, %bits
  %r = call i128 @square(i128 %power)
  ret i128 %r
no:
  ret i128 0
}
