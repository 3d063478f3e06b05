; Each of these slots must stay in memory.
; OPT: -p ssa
; UNCHANGED:

declare void @keep(ptr)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define i32 @f(i64 %i, ptr %out) {
  %escapes = alloca i32
  %stored = alloca ptr
  %volatile = alloca i32
  %overlapping = alloca i64
  %indexed = alloca [2 x i32]
  %half_zeroed = alloca i32
  %copied_out = alloca i32
  call void @keep(ptr %escapes)
  store ptr %stored, ptr %out
  store volatile i32 1, ptr %volatile
  store i64 1, ptr %overlapping
  %low = load i32, ptr %overlapping
  %element = getelementptr [2 x i32], ptr %indexed, i64 0, i64 %i
  store i32 1, ptr %element
  store i32 -1, ptr %half_zeroed
  call void @llvm.memset.p0.i64(ptr %half_zeroed, i8 0, i64 2, i1 false)
  store i32 1, ptr %copied_out
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %copied_out, i64 4, i1 false)
  ret i32 %low
}
