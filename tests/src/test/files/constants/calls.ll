; Arguments and results cross calls only where linkage allows.
; QUERY: never_called(f)
; ROW: @unused
; HOLDS: constant_value("@scale:%factor", "i32 3"), value_range("@scale:%x", 2, 5)
; HOLDS: callers_known("@scale"), !callers_known("@callback"), !callers_known("@exported")
; HOLDS: constant_value("@main:%indirect", "i32 4"), constant_value("@main:%second", "i32 9")

; OPT: -p sccp
@g = global i32 0
@hook = global ptr @callback
@table = constant [2 x ptr] [ptr @callback, ptr @four]
declare void @use(...)
declare void @exit(i32)

; CHECK-LABEL: @scale(
; CHECK: mul i32 %x, 3
define internal i32 @scale(i32 %x, i32 %factor) {
  %r = mul i32 %x, %factor
  ret i32 %r
}

; UNCHANGED: @exported
define i32 @exported(i32 %x) {
  %r = add i32 %x, 1
  ret i32 %r
}

; UNCHANGED: @callback
define internal i32 @callback(i32 %x) {
  %r = add i32 %x, 1
  ret i32 %r
}

define i32 @four(i32 %x) {
  ret i32 4
}

define weak i32 @replaceable() {
  ret i32 5
}

define linkonce_odr i32 @one_of_many() {
  ret i32 6
}

define internal { i32, i32 } @pair(i32 %x) {
  %first = insertvalue { i32, i32 } poison, i32 %x, 0
  %both = insertvalue { i32, i32 } %first, i32 9, 1
  ret { i32, i32 } %both
}

; UNCHANGED: @copy
define internal void @copy(ptr byval(i32) %p) {
  store i32 1, ptr %p
  ret void
}

; CHECK-LABEL: @through_argument(ptr %p) nounwind {
; CHECK: store i32 1, ptr @g
define internal void @through_argument(ptr %p) nounwind memory(argmem: write) {
  store i32 1, ptr %p
  ret void
}

; UNCHANGED: @forward
define internal i32 @forward(i32 %x) {
  %r = musttail call i32 @four(i32 %x)
  ret i32 %r
}

; CHECK-LABEL: @unused(
; CHECK-NEXT: unreachable
define internal i32 @unused() {
  %r = call i32 @scale(i32 100, i32 100)
  ret i32 %r
}

define internal i32 @pick(i64 %n) {
  %slot = getelementptr ptr, ptr @table, i64 %n
  %f = load ptr, ptr %slot
  %r = call i32 %f(i32 0)
  ret i32 %r
}

; A cycle without recursion: the result comes back as an argument.
define internal i32 @successor(i32 %x) {
  %r = add nsw i32 %x, 1
  ret i32 %r
}

; CHECK-LABEL: @main(
; CHECK: call void @through_argument(ptr @g){{$}}
; CHECK: @use(i1 true, i32 %weak, i32 %odr, i32 %first, i32 9, i32 4, i32 4, i32 %twice)
define void @main(i32 %n) {
  %six = call i32 @scale(i32 2, i32 3)
  %fifteen = call i32 @scale(i32 5, i32 3)
  %bounded = icmp ule i32 %six, 15
  call i32 @exported(i32 1)
  call i32 @callback(i32 1)
  %weak = call i32 @replaceable()
  %odr = call i32 @one_of_many()
  %both = call { i32, i32 } @pair(i32 %n)
  %first = extractvalue { i32, i32 } %both, 0
  %second = extractvalue { i32, i32 } %both, 1
  call void @copy(ptr byval(i32) @g)
  call void @through_argument(ptr @g) memory(argmem: write)
  %forwarded = call i32 @forward(i32 %n)
  %indirect = call i32 @pick(i64 1)
  %once = call i32 @successor(i32 0)
  %twice = call i32 @successor(i32 %once)
  call void (...) @use(i1 %bounded, i32 %weak, i32 %odr, i32 %first, i32 %second, i32 %forwarded, i32 %indirect, i32 %twice)
  ret void
}

define internal i1 @fail() {
  call void @exit(i32 1)
  unreachable
}

; CHECK-LABEL: @after_failure(
; CHECK: call i1 @fail()
; CHECK-NEXT: unreachable
define i32 @after_failure() {
  %never = call i1 @fail()
  br i1 %never, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 2
}
