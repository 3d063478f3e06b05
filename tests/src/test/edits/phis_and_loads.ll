; RULE: philog.replace(phi, $Select($Value(c), $Value(a), $Value(b))) :-
; RULE:     instruction_function(phi, "@diamond"), phi_incoming(phi, yes, a), phi_incoming(phi, no, b), branch(_, c, yes, no).
; RULE: philog.replace(phi, $Value(v)) :- phi_incoming(phi, from, v), entry_block(_, from).
; RULE: philog.replace(i, $Value(v)) :- load(i, p), store(s, v, p), instruction_dominates(s, i).
; RULE: philog.replace(i, $Value(c)) :- constant_value(i, c), (direct_call(i, _) ; gep(i, _, _)).
; OPT: -p RULES.dl
; WARNING: @counter:%i is not replaced: wrong:
; WARNING: @overwritten:%v is not replaced: unknown: too little is known of what this load gives
; UNCHANGED: @counter @overwritten
@g = global i32 0

; CHECK-LABEL: @diamond(
; CHECK: %r = select i1 %c, i32 %a, i32 %b
define i32 @diamond(i1 %c, i32 %a, i32 %b) {
entry:
  br i1 %c, label %yes, label %no
yes:
  br label %join
no:
  br label %join
join:
  %r = phi i32 [ %a, %yes ], [ %b, %no ]
  ret i32 %r
}

; CHECK-LABEL: @steady(
; CHECK: ret i32 %x
define i32 @steady(i32 %x, i1 %c) {
entry:
  br label %loop
loop:
  %p = phi i32 [ %x, %entry ], [ %p, %loop ], [ %junk, %nowhere ]
  br i1 %c, label %loop, label %exit
nowhere:
  %junk = add i32 %junk, 1
  br label %loop
exit:
  ret i32 %p
}

define i32 @counter(i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  br i1 %c, label %loop, label %exit
exit:
  ret i32 %i
}

; CHECK-LABEL: @forwarded(
; CHECK: ret i32 %x
define i32 @forwarded(i32 %x) {
  %slot = alloca i32
  store i32 %x, ptr %slot
  store i32 1, ptr @g
  %v = load i32, ptr %slot
  ret i32 %v
}

define i32 @overwritten(i32 %x, ptr %p) {
  store i32 %x, ptr %p
  store i32 1, ptr @g
  %v = load i32, ptr %p
  ret i32 %v
}

; The function now names the variable that it reached through its argument.
; CHECK-LABEL: define internal void @clear(ptr %p) {
; CHECK-NEXT: store i8 0, ptr getelementptr {{.*}}@g
define internal void @clear(ptr %p) memory(argmem: write) {
  %second = getelementptr i8, ptr %p, i64 1
  store i8 0, ptr %second
  ret void
}

define void @clears() {
  call void @clear(ptr @g)
  ret void
}

define internal i32 @five() {
  store i32 5, ptr @g
  ret i32 5
}

; The call has an effect, so it stays.
; CHECK-LABEL: @result(
; CHECK-NEXT: %r = call i32 @five()
; CHECK-NEXT: ret i32 5
define i32 @result() {
  %r = call i32 @five()
  ret i32 %r
}
