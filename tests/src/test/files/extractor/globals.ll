@text = private constant [4 x i8] c"a\09\0A\00"
@table = internal global { i16, ptr, [2 x double] } { i16 3, ptr getelementptr (i8, ptr @text, i64 2), [2 x double] [double 5.000000e-01, double undef] }
@weak = weak global ptr @f
@outside = external thread_local global i128
@wide = global i128 18446744073709551616

define linkonce_odr void @f() {
  store ptr @table, ptr @weak
  ret void
}

; QUERY: string_constant(_, text)
; ROW: a\09\0A
; QUERY: initializer_piece("@table", offset, v), constant(v, kind)
; ROW: 0  | i16 3 | integer
; ROW: 8  | ptr getelementptr (i8, ptr @text, i64 2) | expression
; ROW: 16 | double 5.000000e-01 | float
; ROW: 24 | double undef | undef
; HOLDS: initializer_piece("@text", 1, c), int_constant(c, 9)
; HOLDS: float_constant(_, 0.5)
; QUERY: constant_expression(c, "getelementptr"), constant_address(c, g, offset), constant_operand(c, 0, g)
; ROW: ptr getelementptr (i8, ptr @text, i64 2) | @text | 2
; QUERY: store(_, v, _), as_constant(v, c)
; ROW: @table | ptr @table
; NEVER: initializer("@wide", c), int_constant(c, _)
; QUERY: exact_definition(g)
; ROW: @text
; ROW: @table
; ROW: @wide
; QUERY: interposable(g), linkage(g, name), !definitive_initializer(g)
; ROW: @weak | weak
; QUERY: global_reference(user, g)
; ROW: @table | @text
; ROW: @weak | @f
; HOLDS: thread_local("@outside"), global_variable("@outside", "i128"), constant_global("@text"), local_linkage("@table")
