; @outer only hands its callback on, to two functions that call each other.
; QUERY: spec_candidate(a, c)
; ROW: @outer:%f | ptr @visit
; ROW: @even:%f | ptr @visit
; ROW: @odd:%f | ptr @visit

; Each function is cloned once, the cycle closes among the clones, and the originals go.
; OPT: -p specialize
; CHECK-NOT: define internal void @{{(outer|even|odd)}}(
; CHECK: call void @outer.specialized.1(
; CHECK-LABEL: define internal void @outer.specialized.1(
; CHECK: call void @even.specialized.1(
; CHECK-LABEL: define internal void @even.specialized.1(
; CHECK: call void @visit(i32 %n)
; CHECK: call void @odd.specialized.1(
; CHECK-LABEL: define internal void @odd.specialized.1(
; CHECK: call void @even.specialized.1(
; CHECK-NOT: define

declare void @visit(i32)

define internal void @even(ptr %f, i32 %n) {
entry:
  call void %f(i32 %n)
  %last = icmp eq i32 %n, 0
  br i1 %last, label %done, label %again
again:
  %less = sub i32 %n, 1
  call void @odd(ptr %f, i32 %less)
  br label %done
done:
  ret void
}

define internal void @odd(ptr %f, i32 %n) {
  call void %f(i32 %n)
  musttail call void @even(ptr %f, i32 %n)
  ret void
}

define internal void @outer(ptr %f, i32 %n) {
  call void @even(ptr %f, i32 %n)
  ret void
}

define void @run(i32 %n) {
  call void @outer(ptr @visit, i32 %n)
  ret void
}
