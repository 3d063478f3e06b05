target datalayout = "e-i64:64"

%node = type { i8, i64, [9 x i32] }

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare i32 @pure(ptr align 8) nounwind willreturn memory(none) "target-cpu"="k8"

define void @f(ptr %p, i64 %k) {
entry:
  %slot = alloca %node, i32 2
  %varying = alloca i8, i64 %k
  %element = getelementptr %node, ptr %p, i64 1, i32 2, i64 %k
  %field = getelementptr %node, ptr %p, i64 0, i32 1
  %x = load i24, ptr %field, align 4
  store volatile i32 0, ptr %element
  %old = cmpxchg ptr %p, i64 0, i64 1 syncscope("a b") acq_rel monotonic
  call void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr %p, i64 56, i1 false)
  call void @llvm.memset.p0.i64(ptr %varying, i8 0, i64 %k, i1 false)
  %r = call noundef i32 @pure(ptr byval(%node) %p) cold [ "deopt"(i64 %k, i32 3) ]
  %s = call i32 @pure(ptr null)
  ret void
}

; QUERY: alloca_size(i, bytes)
; ROW: @f:%slot | 112
; QUERY: gep_offset(i, bytes), gep_index(i, 0, index, scale)
; ROW: @f:%element | 72 | @f:%k | 4
; QUERY: gep_constant_offset(i, bytes), gep_field(i, n, t, field), gep(i, "@f:%p", t)
; ROW: @f:%field | 8 | 2 | %node | 1
; QUERY: memory_access(i, kind, pointer, bytes)
; ROW: @f:%x       | read  | @f:%field   | 3
; ROW: @f:%entry#5 | write | @f:%element | 4
; ROW: @f:%old     | read  | @f:%p       | 8
; ROW: @f:%old     | write | @f:%p       | 8
; ROW: @f:%entry#7 | read  | @f:%p       | 56
; ROW: @f:%entry#7 | write | @f:%slot    | 56
; ROW: @f:%entry#8 | write | @f:%varying | -1
; QUERY: atomic_ordering(i, ordering)
; ROW: @f:%old | acq_rel
; HOLDS: load(i, "@f:%field"), alignment(i, 4), may_read_memory(i), !may_write_memory(i)
; HOLDS: store(i, "i32 0", _), instruction_flag(i, "volatile")
; NEVER: may_read_memory("@f:%s") ; may_throw("@f:%s") ; may_not_return("@f:%s")
; QUERY: intrinsic_call(_, name)
; ROW: llvm.memcpy
; ROW: llvm.memset

; QUERY: function_attribute("@pure", name, value)
; ROW: nounwind |
; ROW: willreturn |
; ROW: memory | none
; ROW: target-cpu | k8
; HOLDS: parameter_attribute("@pure", 0, "align", "8"), parameter_type("@pure", 0, "ptr"), return_type("@pure", "i32")
; HOLDS: call_argument_attribute(r, 0, "byval", "%node"), call_attribute(r, "cold", ""), call_return_attribute(r, "noundef", "")
; QUERY: operand_bundle("@f:%r", b, tag), bundle_operand("@f:%r", b, n, v)
; ROW: 0 | deopt | 0 | @f:%k
; ROW: 0 | deopt | 1 | i32 3

; QUERY: struct_field("%node", n, field, offset), type_kind(field, kind)
; ROW: 0 | i8        | 0  | integer
; ROW: 1 | i64       | 8  | integer
; ROW: 2 | [9 x i32] | 16 | array
; HOLDS: type_size("i24", 4), store_size("i24", 3), int_width("i24", 24), element_type("[9 x i32]", "i32", 9)
; NEVER: big_endian()
