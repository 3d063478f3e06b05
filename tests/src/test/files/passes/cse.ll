; OPT: -p cse
declare void @use(...)
declare void @llvm.assume(i1)
declare i64 @length(ptr) nounwind willreturn memory(read)
declare i32 @lane() nounwind willreturn convergent memory(none)

; CHECK-LABEL: @chains(
; CHECK: @use(i32 %a2, i32 %a2, i1 %less, i1 %less)
define void @chains(i32 %x, i32 %y) {
  %a1 = add i32 %x, %y
  %b1 = add i32 %y, %x
  %a2 = mul i32 %a1, 3
  %b2 = mul i32 %b1, 3
  %less = icmp slt i32 %x, %y
  %more = icmp sgt i32 %y, %x
  call void (...) @use(i32 %a2, i32 %b2, i1 %less, i1 %more)
  ret void
}

; CHECK-LABEL: @loads(
; CHECK: @use(i32 %first, i32 %first, i64 %n, i64 %n, i32 %x, i32 %sum, i32 %sum)
define void @loads(ptr %p, i32 %x, i1 %c) {
entry:
  %field = getelementptr i8, ptr %p, i64 4
  %first = load i32, ptr %field
  %n = call i64 @length(ptr %p)
  br i1 %c, label %side, label %join
side:
  call void @llvm.assume(i1 %c)
  br label %join
join:
  %again = getelementptr i8, ptr %p, i64 4
  %second = load i32, ptr %again
  %m = call i64 @length(ptr %p)
  store i32 %x, ptr %field
  %stored = load i32, ptr %again
  %sum = add i32 %x, 1
  %other = add i32 %stored, 1
  call void (...) @use(i32 %first, i32 %second, i64 %n, i64 %m, i32 %stored, i32 %sum, i32 %other)
  ret void
}

; CHECK-LABEL: @decided(
; CHECK: ret i1 false
; CHECK: ret i1 %less
define i1 @decided(i8 %x, i8 %y, i1 %c) {
entry:
  %less = icmp slt i8 %x, %y
  br i1 %less, label %join, label %other
other:
  %again = icmp sgt i8 %y, %x
  br i1 %c, label %join, label %done
done:
  ret i1 %again
join:
  %open = icmp slt i8 %x, %y
  ret i1 %open
}

; UNCHANGED: @written_on_one_path @written_in_the_loop @near_misses @siblings
define i32 @written_on_one_path(ptr %p, ptr %q, i1 %c) {
entry:
  %first = load i32, ptr %p
  br i1 %c, label %side, label %join
side:
  store i32 0, ptr %q
  br label %join
join:
  %second = load i32, ptr %p
  %sum = add i32 %first, %second
  ret i32 %sum
}

define i32 @written_in_the_loop(ptr %p, ptr %q, i1 %c) {
entry:
  %first = load i32, ptr %p
  br label %loop
loop:
  %second = load i32, ptr %p
  store i32 %first, ptr %q
  br i1 %c, label %loop, label %exit
exit:
  ret i32 %second
}

define void @near_misses(i32 %x, i32 %y, ptr %p) {
  %checked = add nsw i32 %x, %y
  %wrapping = add i32 %x, %y
  %a = sub i32 %x, %y
  %b = sub i32 %y, %x
  %f = freeze i32 %x
  %g = freeze i32 %x
  %ranged = load i32, ptr %p, !range !{i32 0, i32 2}
  %plain = load i32, ptr %p
  %v = load volatile i32, ptr %p
  %w = load volatile i32, ptr %p
  store i32 %x, ptr %p
  %real = load float, ptr %p
  %l = call i32 @lane()
  %m = call i32 @lane()
  call void (...) @use(i32 %checked, i32 %wrapping, i32 %a, i32 %b, i32 %f, i32 %g, i32 %ranged, i32 %plain, float %real, i32 %l, i32 %m)
  ret void
}

define i32 @siblings(i32 %x, i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  %a = mul i32 %x, %x
  ret i32 %a
right:
  %b = mul i32 %x, %x
  ret i32 %b
}
