; OPT: -p licm
@scale = global i32 3, align 4
@out = global [9 x i32] zeroinitializer, align 4
@optional = extern_weak global i32, align 4
declare void @use(...)
declare void @work() memory(none)
declare i32 @llvm.smax.i32(i32, i32) nounwind willreturn speculatable memory(none)

; CHECK-LABEL: @nest(
; CHECK: %area = mul i32 %n, %n
; CHECK-NEXT: %tenth = sdiv i32 %area, 10
; CHECK-NEXT: %most = call i32 @llvm.smax.i32(i32 %tenth, i32 1)
; CHECK-NEXT: %s = load i32, ptr @scale, align 4{{$}}
; CHECK-NEXT: br label %outer
; CHECK: %row = add i32 %i, %most
; CHECK-NEXT: %at = getelementptr
; CHECK-NEXT: br label %inner
; CHECK: %ratio = sdiv i32 %s, %n
define void @nest(i32 %n, i1 %c) {
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br label %inner
inner:
  br i1 %c, label %body, label %latch
body:
  %area = mul i32 %n, %n
  %tenth = sdiv i32 %area, 10
  %most = call noundef i32 @llvm.smax.i32(i32 noundef %tenth, i32 1)
  %row = add i32 %i, %most
  %s = load i32, ptr @scale, align 4, !noundef !{}
  %ratio = sdiv i32 %s, %n
  %at = getelementptr [9 x i32], ptr @out, i32 0, i32 %row
  store i32 %ratio, ptr %at
  br label %inner
latch:
  %next = add i32 %i, 1
  br i1 %c, label %outer, label %exit
exit:
  ret void
}

; The header runs whenever the preheader does, up to a call that may not return.
; CHECK-LABEL: @header(
; CHECK: %size = load i32, ptr %p, align 4, !noundef
; CHECK-NEXT: %share = udiv i32 %size, %n
; CHECK-NEXT: br label %loop
; CHECK: call void @work()
; CHECK-NEXT: %late = udiv i32 7, %n
define i32 @header(ptr %p, i32 %n, i1 %c) {
entry:
  br label %loop
loop:
  %size = load i32, ptr %p, align 4, !noundef !{}
  %share = udiv i32 %size, %n
  call void @work()
  %late = udiv i32 7, %n
  br i1 %c, label %loop, label %exit
exit:
  ret i32 %share
}

; UNCHANGED: @written @called @unsafe
define void @written(ptr %q, i1 %c) {
entry:
  br label %loop
loop:
  %s = load i32, ptr @scale, align 4
  %more = add i32 %s, 1
  store i32 %more, ptr %q
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

define void @called(i1 %c) {
entry:
  br label %loop
loop:
  %s = load i32, ptr @scale, align 4
  call void (...) @use(i32 %s)
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

define void @unsafe(ptr %p, i32 %x, i1 %c) {
entry:
  br label %loop
loop:
  br i1 %c, label %body, label %exit
body:
  %unknown = load i32, ptr %p, align 4
  %absent = load i32, ptr @optional, align 4
  %beyond = load i64, ptr @scale, align 4
  %stricter = load i32, ptr @scale, align 16
  %overflows = sdiv i32 %x, -1
  %fresh = alloca i32
  br label %loop
exit:
  ret void
}

; UNCHANGED: @forbidden
define void @forbidden(i32 %n) {
entry:
  br label %loop
loop:
  %area = mul i32 %n, %n
  call void (...) @use(i32 %area)
  br label %loop, !llvm.loop !90
}
!90 = distinct !{!90, !91}
!91 = !{!"llvm.licm.disable"}
