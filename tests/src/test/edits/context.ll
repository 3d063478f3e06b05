; One wrong rule, and the places where it is right all the same.
; RULE: philog.replace(i, $Binary("lshr", $Value(x), $Int(t, 2))) :- arithmetic_with(i, "sdiv", x, 4), value_type(i, t).
; OPT: -p RULES.dl
; WARNING: context.ll:2:9: warning:
; WARNING: @anywhere:%q is not replaced: wrong: %x = i32 -
; QUERY: opcode(i, "sdiv")
; ROW: @anywhere:%q
; ROW: @other_side:%q
; ROW: @assumed_later:%q
declare void @llvm.assume(i1)
declare void @use(i32)

define i32 @anywhere(i32 %x) {
  %q = sdiv i32 %x, 4
  ret i32 %q
}

define i32 @fed(i8 %byte) {
  %x = zext i8 %byte to i32
  %y = add i32 %x, 7
  %q = sdiv i32 %y, 4
  ret i32 %q
}

define i32 @guarded(i32 %x) {
entry:
  %negative = icmp slt i32 %x, 0
  br i1 %negative, label %out, label %in
in:
  %q = sdiv i32 %x, 4
  ret i32 %q
out:
  ret i32 0
}

define i32 @other_side(i32 %x) {
entry:
  %negative = icmp slt i32 %x, 0
  br i1 %negative, label %in, label %out
in:
  %q = sdiv i32 %x, 4
  ret i32 %q
out:
  ret i32 0
}

define i32 @switched(i32 %x) {
entry:
  switch i32 %x, label %out [ i32 9, label %in ]
in:
  %q = sdiv i32 %x, 4
  ret i32 %q
out:
  ret i32 0
}

define i32 @assumed(i32 %x) {
  %positive = icmp sgt i32 %x, 0
  call void @llvm.assume(i1 %positive)
  %q = sdiv i32 %x, 4
  ret i32 %q
}

define void @assumed_later(i32 %x) {
  %q = sdiv i32 %x, 4
  call void @use(i32 %q)
  %positive = icmp sgt i32 %x, 0
  call void @llvm.assume(i1 %positive)
  ret void
}

define i32 @exact(i32 %n) {
  %x = and i32 %n, 2147483647
  %q = sdiv exact i32 %x, 4
  ret i32 %q
}

define internal i32 @by_callers(i32 %x) {
  %q = sdiv i32 %x, 4
  ret i32 %q
}

define i32 @caller() {
  %a = call i32 @by_callers(i32 5)
  %b = call i32 @by_callers(i32 50)
  ret i32 %b
}

define i32 @reloaded(ptr %p, i16 %half) {
  %wide = zext i16 %half to i32
  store i32 %wide, ptr %p
  %x = load i32, ptr %p
  %q = sdiv i32 %x, 4
  ret i32 %q
}
