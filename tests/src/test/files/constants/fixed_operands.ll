; Operands that must stay as they are written, though their value is known.

declare i32 @llvm.experimental.deoptimize.i32(...)
declare ptr @make()
declare ptr @retain(ptr)
declare void @take(ptr)

define internal i32 @seven() {
  ret i32 7
}

define i32 @authenticated(i1 %c) {
  %callee = select i1 %c, ptr @seven, ptr @seven
  %result = call i32 %callee() [ "ptrauth"(i32 0, i64 42) ]
  ret i32 %result
}

define i32 @gives_up() {
  %result = call range(i32 5, 6) i32 (...) @llvm.experimental.deoptimize.i32() [ "deopt"() ]
  ret i32 %result
}

define internal ptr @nothing() {
  ret ptr null
}

define ptr @retained() {
  %object = call ptr @nothing() [ "clang.arc.attachedcall"(ptr @retain) ]
  ret ptr %object
}

; The linker may drop the group, and @member with it.
$group = comdat any
@member = internal global i32 0, comdat($group)

define internal void @outside(ptr %p) {
  call void @take(ptr %p)
  ret void
}

define internal void @inside(ptr %p) comdat($group) {
  call void @take(ptr %p)
  ret void
}

define linkonce_odr void @group() comdat {
  call void @outside(ptr @member)
  call void @inside(ptr @member)
  ret void
}

; HOLDS: constant_value("@outside:%p", "ptr @member")
; OPT: -p sccp
; UNCHANGED: @authenticated @gives_up @retained @outside
; CHECK-LABEL: define internal void @inside
; CHECK: call void @take(ptr @member)
