; An address that comes back from a floating-point number or from text. One that was never converted cannot.
@floated = internal global i32 0
@printed = internal global i32 0
@untouched = internal global i32 0
@format = private constant [4 x i8] c"%lu\00"

declare i32 @sprintf(ptr, ptr, ...)
declare i64 @strtoul(ptr, ptr, i32)

define internal double @as_double(ptr %p) {
  %bits = ptrtoint ptr %p to i64
  %x = uitofp i64 %bits to double
  ret double %x
}

; HOLDS: points_to("@main:%from_double", "@floated")
; HOLDS: points_to("@main:%from_text", "@printed")
; NEVER: cast(p, "inttoptr", _), points_to(p, "@untouched")
define i32 @main() {
  %text = alloca [32 x i8]
  %x = call double @as_double(ptr @floated)
  %bits = fptoui double %x to i64
  %from_double = inttoptr i64 %bits to ptr
  %length = call i32 (ptr, ptr, ...) @sprintf(ptr %text, ptr @format, i64 ptrtoint (ptr @printed to i64))
  %parsed = call i64 @strtoul(ptr %text, ptr null, i32 10)
  %from_text = inttoptr i64 %parsed to ptr
  store i32 1, ptr %from_double
  store i32 2, ptr %from_text
  store i32 3, ptr @untouched
  ret i32 0
}
