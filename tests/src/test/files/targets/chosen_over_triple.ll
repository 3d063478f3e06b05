; OPTIONS: --target riscv64
; QUERY: address_cost(i, n), cost("@f:%q", "size", gep)
; ROW: @f:%x | 2 | 1
; QUERY: immediate_cost("@f:%y", 1, n)
; ROW: 2
; QUERY: type_legalization("<8 x i32>", action, parts, register)
; ROW: scalarize | 8 | i64
; NEVER: legal_type("i32")

target triple = "x86_64-pc-linux-gnu"

define i32 @f(ptr %p, i64 %k, <8 x i32> %v) {
  %q = getelementptr i32, ptr %p, i64 %k
  %x = load i32, ptr %q
  %y = add i64 %k, 5000
  %low = trunc i64 %y to i32
  ret i32 %low
}
