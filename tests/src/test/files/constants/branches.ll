; Constants decide branches, and what a dead edge carries does not count.
; QUERY: barred_edge(from, to)
; ROW: @optimistic:%loop | @optimistic:%change
; ROW: @cases:%entry | @cases:%nine
; ROW: @cases:%entry | @cases:%other
; ROW: @computed:%entry | @computed:%left
; HOLDS: constant_value("@optimistic:%x", "i32 1")
; HOLDS: executable("@optimistic:%next"), executable_edge("@optimistic:%loop", "@optimistic:%next")
; NEVER: executable("@optimistic:%change")
; NEVER: value_range("@optimistic:%changed", _, _)

; OPT: -p sccp
; CHECK-LABEL: @optimistic(
; CHECK-NOT: change
; CHECK: ret i32 1
define i32 @optimistic(i1 %again) {
entry:
  br label %loop
loop:
  %x = phi i32 [ 1, %entry ], [ %y, %next ]
  %odd = icmp ne i32 %x, 1
  br i1 %odd, label %change, label %next
change:
  %changed = add i32 %x, 1
  br label %next
next:
  %y = phi i32 [ %x, %loop ], [ %changed, %change ]
  br i1 %again, label %loop, label %done
done:
  ret i32 %y
}

; The cases cover all values, so the last takes the default's place.
; CHECK-LABEL: @cases(
; CHECK: switch i32 %low, label %join [
; CHECK-NEXT: i32 0, label %zero
; CHECK-NEXT: i32 1, label %one
; CHECK-NEXT: i32 2, label %join
; CHECK-NEXT: ]
; CHECK: phi i32 [ 10, %zero ], [ 11, %one ], [ %x, %entry ], [ %x, %entry ]{{$}}
define i32 @cases(i32 %x) {
entry:
  %low = and i32 %x, 3
  switch i32 %low, label %other [
    i32 0, label %zero
    i32 9, label %nine
    i32 1, label %one
    i32 2, label %join
    i32 3, label %join
  ], !prof !0
zero:
  br label %join
one:
  br label %join
nine:
  br label %join
other:
  br label %join
join:
  %r = phi i32 [ 10, %zero ], [ 11, %one ], [ %x, %entry ], [ %x, %entry ], [ 9, %nine ], [ 0, %other ]
  ret i32 %r
}

; UNCHANGED: @one_case_short
define i32 @one_case_short(i32 %x) {
entry:
  %low = and i32 %x, 3
  switch i32 %low, label %other [
    i32 0, label %known
    i32 1, label %known
    i32 3, label %known
  ]
known:
  ret i32 1
other:
  ret i32 2
}

; CHECK-LABEL: @computed(
; CHECK: br label %right
; CHECK-NOT: left:
; CHECK: ret i32 2
define i32 @computed(i1 %c) {
entry:
  %target = select i1 %c, ptr blockaddress(@computed, %right), ptr blockaddress(@computed, %right)
  indirectbr ptr %target, [label %left, label %right]
left:
  ret i32 1
right:
  ret i32 2
}

!0 = !{!"branch_weights", i32 1, i32 2, i32 3, i32 4, i32 5, i32 6}
