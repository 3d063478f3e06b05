; Pointers that travel through fields, copies, integers, vectors and variadic calls.
; OPTIONS: --whole-program
@a = internal global i32 0
@b = internal global i32 0
@pair = internal constant { ptr, ptr } { ptr @a, ptr @b }
@pairs = internal constant [2 x { ptr, ptr }] [{ ptr, ptr } { ptr @a, ptr @b }, { ptr, ptr } { ptr @a, ptr @b }]

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.va_start.p0(ptr)
declare ptr @malloc(i64)
declare ptr @realloc(ptr, i64)

; NEVER: open_world()
; NEVER: escaped(_)
define i32 @main() {
  %given = call ptr (i32, ...) @variadic(i32 1, ptr @b)
  ret i32 0
}

; QUERY: points_to("@main:%given", object)
; ROW: @b
define internal ptr @variadic(i32 %n, ...) {
  %list = alloca [24 x i8]
  call void @llvm.va_start.p0(ptr %list)
  %p = va_arg ptr %list, ptr
  ret ptr %p
}

; QUERY: points_to("@copies:%p", object)
; ROW: @b
; QUERY: points_to("@copies:%q", object)
; ROW: @b
define void @copies() {
  %heap = call ptr @malloc(i64 16)
  call void @llvm.memcpy.p0.p0.i64(ptr %heap, ptr @pair, i64 16, i1 false)
  %second = getelementptr inbounds { ptr, ptr }, ptr %heap, i64 0, i32 1
  %p = load ptr, ptr %second
  %grown = call ptr @realloc(ptr %heap, i64 32)
  %moved = getelementptr inbounds i8, ptr %grown, i64 8
  %q = load ptr, ptr %moved
  ret void
}

; QUERY: points_to("@array:%p", object)
; ROW: @b
define void @array(i64 %i) {
  %at = getelementptr inbounds [2 x { ptr, ptr }], ptr @pairs, i64 0, i64 %i, i32 1
  %p = load ptr, ptr %at
  ret void
}

; QUERY: points_to("@container:%p", object)
; ROW: @a
define internal ptr @container_of(ptr %member) {
  %whole = getelementptr inbounds i8, ptr %member, i64 -8
  ret ptr %whole
}

define void @container() {
  %whole = call ptr @container_of(ptr getelementptr inbounds (i8, ptr @pair, i64 8))
  %p = load ptr, ptr %whole
  ret void
}

; QUERY: points_to("@tagged:%p", object)
; ROW: @a
define void @tagged() {
  %slot = alloca i64
  %bits = ptrtoint ptr @a to i64
  %tagged = or i64 %bits, 1
  store i64 %tagged, ptr %slot
  %again = load i64, ptr %slot
  %plain = and i64 %again, -2
  %p = inttoptr i64 %plain to ptr
  ret void
}

; A relative pointer leads from one object to another.
; HOLDS: points_to("@relative:%p", "@b")
define void @relative() {
  %slot = alloca i64
  %to = ptrtoint ptr @b to i64
  %from = ptrtoint ptr %slot to i64
  %distance = sub i64 %to, %from
  store i64 %distance, ptr %slot
  %again = load i64, ptr %slot
  %sum = add i64 %from, %again
  %p = inttoptr i64 %sum to ptr
  ret void
}

; HOLDS: points_to("@bytewise:%p", "@a")
define void @bytewise() {
entry:
  %slot = alloca ptr
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds i8, ptr @pair, i64 %i
  %to = getelementptr inbounds i8, ptr %slot, i64 %i
  %byte = load i8, ptr %from
  store i8 %byte, ptr %to
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 8
  br i1 %done, label %exit, label %loop
exit:
  %p = load ptr, ptr %slot
  ret void
}

; HOLDS: points_to("@vector:%p", "@b")
; HOLDS: points_to("@vector:%old", "@b")
define void @vector() {
  %slot = alloca ptr
  %both = load <2 x ptr>, ptr @pair
  %p = extractelement <2 x ptr> %both, i32 1
  %first = atomicrmw xchg ptr %slot, ptr %p seq_cst
  %old = load ptr, ptr %slot
  ret void
}

; A pointer that walks must end the analysis, and reach every field.
; HOLDS: points_to("@walk:%p", "@a"), points_to("@walk:%p", "@b")
define void @walk(i1 %again) {
entry:
  br label %loop
loop:
  %at = phi ptr [ @pair, %entry ], [ %next, %loop ]
  %p = load ptr, ptr %at
  %next = getelementptr i8, ptr %at, i64 8
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; HOLDS: points_to("@self_relative:%p", "@b")
define void @self_relative() {
  %slot = alloca i32
  %to = ptrtoint ptr @pair to i64
  %from = ptrtoint ptr %slot to i64
  %distance = sub i64 %to, %from
  %short = trunc i64 %distance to i32
  store i32 %short, ptr %slot
  %again = load i32, ptr %slot
  %wide = sext i32 %again to i64
  %target = getelementptr i8, ptr %slot, i64 %wide
  %p = load ptr, ptr %target
  ret void
}

; HOLDS: points_to("@rebased:%p", "@rebased:%new")
define void @rebased() {
  %old = call ptr @malloc(i64 16)
  %cursor = getelementptr i8, ptr %old, i64 8
  %new = call ptr @realloc(ptr %old, i64 32)
  %to = ptrtoint ptr %new to i64
  %from = ptrtoint ptr %old to i64
  %distance = sub i64 %to, %from
  %p = getelementptr i8, ptr %cursor, i64 %distance
  ret void
}

; A union's pointer is advanced as an integer, in another function.
; HOLDS: points_to("@punned:%p", "@b")
define internal void @advance(ptr %union) {
  %bits = load i64, ptr %union
  %moved = add i64 %bits, 8
  store i64 %moved, ptr %union
  ret void
}

define void @punned() {
  %union = alloca ptr
  store ptr @pair, ptr %union
  call void @advance(ptr %union)
  %at = load ptr, ptr %union
  %p = load ptr, ptr %at
  ret void
}

; HOLDS: points_to("@as_text:%p", "@a")
@format = private constant [3 x i8] c"%p\00"
declare i32 @sprintf(ptr, ptr, ...)
declare i32 @sscanf(ptr, ptr, ...)

define void @as_text() {
  %text = alloca [32 x i8]
  %slot = alloca ptr
  %printed = call i32 (ptr, ptr, ...) @sprintf(ptr %text, ptr @format, ptr @a)
  %scanned = call i32 (ptr, ptr, ...) @sscanf(ptr %text, ptr @format, ptr %slot)
  %p = load ptr, ptr %slot
  ret void
}

; QUERY: points_to("@masked:%both", object)
; ROW: @a
; ROW: @b
declare <2 x ptr> @llvm.masked.load.v2p0.p0(ptr, i32, <2 x i1>, <2 x ptr>)

define void @masked(<2 x i1> %mask) {
  %slot = alloca [2 x ptr]
  store ptr @a, ptr %slot
  %both = call <2 x ptr> @llvm.masked.load.v2p0.p0(ptr %slot, i32 8, <2 x i1> %mask, <2 x ptr> <ptr @b, ptr @b>)
  ret void
}
