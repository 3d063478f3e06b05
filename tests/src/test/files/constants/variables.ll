; Internal variables that are only loaded and stored, and constant memory.
; QUERY: unchanging_variable(g)
; ROW: @level
; HOLDS: value_range("@read:%m", 1, 3)
; HOLDS: constant_value("@element:%p", "ptr getelementptr inbounds (i8, ptr @primes, i64 8)")

; OPT: -p sccp
@level = internal global i32 2
@mode = internal global i32 1
@exported = global i32 2
@escapes = internal global i32 2
@device = internal global i32 2
@punned = internal global i32 2
@listed = internal global i32 2, section "settings"
@primes = internal constant [3 x i32] [i32 2, i32 3, i32 5]
@weight = weak constant i32 2
declare void @use(...)

; CHECK-LABEL: @write(
; CHECK-NOT: @level
; CHECK: store i32 3, ptr @mode
define void @write() {
  store i32 2, ptr @level
  store i32 3, ptr @mode
  store i8 7, ptr @punned
  call void (...) @use(ptr @escapes)
  ret void
}

; CHECK-LABEL: @read(
; CHECK: @use(i32 2, i32 %m)
define void @read() {
  %l = load i32, ptr @level
  %m = load i32, ptr @mode
  call void (...) @use(i32 %l, i32 %m)
  ret void
}

; UNCHANGED: @near_misses
define void @near_misses() {
  %a = load i32, ptr @exported
  %b = load i32, ptr @escapes
  %c = load volatile i32, ptr @device
  %d = load i32, ptr @device
  %e = load i32, ptr @punned
  %f = load i32, ptr @listed
  %g = load i32, ptr @weight
  %h = load volatile i32, ptr @primes
  call void (...) @use(i32 %a, i32 %b, i32 %c, i32 %d, i32 %e, i32 %f, i32 %g, i32 %h)
  ret void
}

define internal i32 @element(ptr %table, i64 %n) {
  %p = getelementptr inbounds i32, ptr %table, i64 %n
  %r = load i32, ptr %p
  ret i32 %r
}

; CHECK-LABEL: @third(
; CHECK: ret i32 5
define i32 @third() {
  %r = call i32 @element(ptr @primes, i64 2)
  ret i32 %r
}
