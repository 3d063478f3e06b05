; QUERY: target_setting("name", name)
; ROW: x86-64
; QUERY: cost("@f:%x", kind, n)
; ROW: throughput | 1
; ROW: latency | 4
; ROW: size | 1
; ROW: size-latency | 1
; QUERY: address_cost(i, n), cost("@f:%q", "size", gep)
; ROW: @f:%x | 0 | 0
; QUERY: type_legalization("<8 x i32>", action, parts, register)
; ROW: split | 2 | v4i32
; QUERY: scale_cost(4, scale, _)
; ROW: 1
; ROW: 2
; ROW: 4
; ROW: 8
; HOLDS: legal_type("i32"), legal_immediate("i64 5000", "add"), free_truncation("@f:%low")
; HOLDS: lowered_to_call("@f"), !lowered_to_call("@fabs"), target_registers("general", 16, 64)
; QUERY: divergent(v)

target triple = "x86_64-pc-linux-gnu"

define i32 @f(ptr %p, i64 %k, <8 x i32> %v) {
  %q = getelementptr i32, ptr %p, i64 %k
  %x = load i32, ptr %q
  %y = add i64 %k, 5000
  %low = trunc i64 %y to i32
  ret i32 %low
}

declare double @fabs(double)
