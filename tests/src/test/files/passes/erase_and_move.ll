; RULE: philog.erase(i) :- instruction_function(i, "@erase").
; RULE: philog.move_before(i, at) :- goes(i, at).
; RULE: .decl goes(i: Instruction, at: Instruction)
; RULE: goes("@up:%sum", "@up:%entry#1"). goes("@up:%twice", "@up:%entry#1").
; RULE: goes("@down:%a", "@down:%then#0"). goes("@down:%b", "@down:%then#0"). goes("@down:%v", "@down:%then#0").
; RULE: goes("@risky:%quotient", "@risky:%entry#0").
; RULE: goes("@stale:%v", "@stale:%entry#0").
; RULE: goes("@early:%late", "@early:%first").
@g = global i32 0
@h = global i32 0

; QUERY: move_obstacle(i, _, reason)
; ROW: @risky:%quotient | it may have undefined behaviour there
; ROW: @stale:%v        | the memory that it reads may change in between

; OPT: -p RULES.dl
; WARNING: @risky:%quotient is not moved: it may have undefined behaviour there
; WARNING: @early:%late is not moved: its operand %first is not defined on every path to there
; WARNING: @erase:%used is not erased: it is still used
; WARNING: is not erased: what it stores may be read
; UNCHANGED: @risky @stale @early

; CHECK-LABEL: @erase(
; CHECK-NEXT: %used = add i32 %x, 1
; CHECK-NEXT: store i32 %used, ptr %p
; CHECK-NEXT: ret void
define void @erase(i32 %x, ptr %p) {
  %unused = mul i32 %x, %x
  %used = add i32 %x, 1
  store i32 %unused, ptr %p
  store i32 %used, ptr %p
  ret void
}

; CHECK-LABEL: @up(
; CHECK: %sum = add
; CHECK-NEXT: %twice = shl
; CHECK-NEXT: br i1 %c
define i32 @up(i32 %x) {
entry:
  %c = icmp eq i32 %x, 0
  br i1 %c, label %then, label %else
then:
  %sum = add nsw i32 %x, 1
  %twice = shl i32 %sum, 1
  ret i32 %twice
else:
  ret i32 0
}

; CHECK-LABEL: @down(
; CHECK: then:
; CHECK-NEXT: %v = load i32, ptr @g
; CHECK-NEXT: %a = udiv i32 %v, %x
; CHECK-NEXT: %b = add i32 %a, 1
define i32 @down(i32 %x, i1 %c) {
entry:
  %v = load i32, ptr @g
  %a = udiv i32 %v, %x
  %b = add i32 %a, 1
  store i32 0, ptr @h
  br i1 %c, label %then, label %else
then:
  ret i32 %b
else:
  ret i32 0
}

define i32 @risky(i32 %x, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  %quotient = udiv i32 7, %x
  ret i32 %quotient
else:
  ret i32 0
}

define i32 @stale(ptr %p) {
entry:
  store i32 1, ptr %p
  %v = load i32, ptr @g
  ret i32 %v
}

define i32 @early(i32 %x) {
  %first = add i32 %x, 1
  %between = add i32 %x, 2
  %late = mul i32 %first, %between
  ret i32 %late
}

; OPT: -p RULES.dl --trust
; WARNING: is not erased: its block cannot do without it
; CHECK-LABEL: @erase(
; CHECK-NEXT: ret void
; CHECK-LABEL: @risky(
; CHECK: %quotient = udiv
; CHECK-NEXT: br i1 %c
; UNCHANGED: @early
