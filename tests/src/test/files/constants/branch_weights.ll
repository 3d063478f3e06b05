; A switch that loses cases keeps the profile of the others. Its last case becomes the default.

define i32 @f(i32 %x) {
entry:
  %low = and i32 %x, 1
  %one = add i32 %low, 1
  switch i32 %one, label %never [ i32 1, label %first
                                  i32 7, label %never
                                  i32 2, label %second ], !prof !0
first:
  ret i32 10
second:
  ret i32 20
never:
  ret i32 30
}

!0 = !{!"branch_weights", i32 5, i32 100, i32 7, i32 200}

; OPT: -p sccp
; CHECK: switch i32 %one, label %second [
; CHECK-NEXT: i32 1, label %first
; CHECK-NEXT: ], !prof ![[WEIGHTS:[0-9]+]]
; CHECK: ![[WEIGHTS]] = !{!"branch_weights", i32 200, i32 100}
