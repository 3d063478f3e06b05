; Slots become values, with a phi only where the slot is live. One slot holds another's address.
; OPT: -p ssa

; CHECK-LABEL: define i32 @pick
; CHECK-NOT: alloca
; CHECK: join:
; CHECK-NEXT: %x = phi i32 [ 1, %entry ], [ 2, %then ]
; CHECK-NEXT: ret i32 %x
define i32 @pick(i1 %c) #0 {
entry:
  %x = alloca i32
  %address = alloca ptr
  %unread = alloca i32
  call void @llvm.lifetime.start.p0(i64 4, ptr %x)
  store ptr %x, ptr %address
  store i32 1, ptr %x
  br i1 %c, label %then, label %join
then:
  %p = load ptr, ptr %address
  store i32 2, ptr %p
  store i32 3, ptr %unread
  br label %join
join:
  %v = load i32, ptr %x
  ret i32 %v
}

; CHECK-LABEL: define i32 @fields
; CHECK-NOT: alloca
; CHECK: getelementptr i8, ptr %from, i64 4
; CHECK-NEXT: load i32
; CHECK-NOT: memcpy
; CHECK: %sum = add i32 0, %copy
define i32 @fields(ptr %from) {
  %zeroed = alloca { i32, i32 }
  %copy = alloca { i32, i32 }
  call void @llvm.memset.p0.i64(ptr %zeroed, i8 0, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr %from, i64 8, i1 false)
  %a = load i32, ptr %zeroed
  %second = getelementptr { i32, i32 }, ptr %copy, i64 0, i32 1
  %b = load i32, ptr %second
  %sum = add i32 %a, %b
  ret i32 %sum
}

; CHECK-LABEL: define i32 @pun
; CHECK-NEXT: %bits = bitcast float %f to i32
; CHECK-NEXT: ret i32 %bits
define i32 @pun(float %f) {
  %union = alloca i32
  store float %f, ptr %union
  %bits = load i32, ptr %union
  ret i32 %bits
}

declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

; CHECK: attributes #0 = { noinline nounwind }
attributes #0 = { noinline nounwind optnone }
