declare i32 @pure(i32) nounwind willreturn memory(none)
declare i32 @endless(i32) nounwind memory(none)
declare void @use(ptr)

define void @f(i32 %x, ptr %p, i1 %c) {
entry:
  %a = udiv i32 7, %x
  %b = call i32 @pure(i32 %a)
  %kept = call i32 @endless(i32 %x)
  %seen = load volatile i32, ptr %p
  %unseen = load i32, ptr %p
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

define i32 @stores(ptr %p, ptr %q) {
entry:
  %unread = alloca [2 x i32]
  %passed = alloca i32
  %second = getelementptr i32, ptr %unread, i64 1
  store i32 1, ptr %second
  store i32 2, ptr %passed
  store i32 3, ptr %p
  store i32 4, ptr %q
  store i32 5, ptr %p
  %maybe = load i32, ptr %q
  store i32 6, ptr %p
  store i8 7, ptr %p
  call void @use(ptr %passed)
  ret i32 %maybe
}

; QUERY: dead_store(s), store(s, v, _), int_constant(v, n)
; ROW: @stores:%entry#3 | i32 1 | 1
; ROW: @stores:%entry#5 | i32 3 | 3

; OPT: -p dce
; QUERY: instruction_function(i, "@f"), !terminator(_, i)
; ROW: @f:%kept
; ROW: @f:%seen
; UNCHANGED: @stores
