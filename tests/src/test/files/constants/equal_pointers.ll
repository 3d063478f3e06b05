; A pointer that equals null may still be based on an object, so only a comparison may take it for null.

declare void @take(ptr)

define internal void @hand_on(ptr %p) {
  call void @take(ptr %p)
  ret void
}

define ptr @f(ptr %bias, ptr %other, i64 %at, ptr %out) {
entry:
  %isNull = icmp eq ptr %bias, null
  br i1 %isNull, label %yes, label %join
yes:
  %place = getelementptr i8, ptr %bias, i64 %at
  store i32 2, ptr %place
  call void @hand_on(ptr %bias)
  %again = icmp ne ptr %bias, null
  store i1 %again, ptr %out
  %same = icmp eq ptr %other, %bias
  store i1 %same, ptr %out
  br label %join
join:
  %merged = phi ptr [ %bias, %yes ], [ null, %entry ]
  ret ptr %merged
}

; QUERY: constant_value(v, c)
; ROW: @f:%again | i1 false

; OPT: -p sccp
; UNCHANGED: @hand_on
; CHECK: getelementptr i8, ptr %bias, i64 %at
; CHECK: call void @hand_on(ptr %bias)
; CHECK-NEXT: store i1 false
; CHECK-NEXT: %same = icmp eq ptr %other, null
; CHECK: ret ptr %merged
