; A call is a site if the lattice shows its argument constant, however it is written.

@table = constant [2 x ptr] [ptr @scale, ptr @scale]
@changing = global i32 0

define i32 @scale(i32 %x, i32 %by) noinline {
  %part = sdiv i32 %x, %by
  ret i32 %part
}

define i32 @apply(ptr %f, i32 %x) noinline {
  %result = call i32 %f(i32 %x, i32 %x)
  ret i32 %result
}

define internal i32 @three() {
  ret i32 3
}

define i32 @f(i32 %x, i32 %y) {
entry:
  %three = call i32 @three()
  %five = add i32 2, %three
  %first = call i32 @scale(i32 %x, i32 %five)
  %callback = load ptr, ptr @table
  %second = call i32 @apply(ptr %callback, i32 %first)
  %variable = getelementptr i8, ptr @changing, i64 1
  %other = call i32 @apply(ptr %variable, i32 %first)
  %isSeven = icmp eq i32 %y, 7
  br i1 %isSeven, label %seven, label %any
seven:
  %third = call i32 @scale(i32 %second, i32 %y)
  ret i32 %third
any:
  %fourth = call i32 @scale(i32 %second, i32 %y)
  ret i32 %fourth
}

; QUERY: spec_site(call, a, c), spec_constant(c, kind)
; ROW: @f:%first  | @scale:%by | i32 5      | literal
; ROW: @f:%second | @apply:%f  | ptr @scale | function
; ROW: @f:%third  | @scale:%by | i32 7      | literal

; OPT: -p specialize --policy all
; CHECK: %first = call i32 @scale.specialized.{{[12]}}(i32 %x, i32 5)
; CHECK: %second = call i32 @apply.specialized.1(ptr @scale, i32 %first)
; CHECK: %third = call i32 @scale.specialized.{{[12]}}(i32 %second, i32 7)
; CHECK: %fourth = call i32 @scale(i32 %second, i32 %y)
