define i32 @"a b:c"(i32 %x, i8 %"odd name", { i32, i1 } %pair) {
entry:
  %sum = add nuw nsw i32 %x, -5
  %wide = zext i8 %"odd name" to i32
  %less = icmp slt i32 %sum, %wide
  %least = select i1 %less, i32 %sum, i32 0
  %flag = extractvalue { i32, i1 } %pair, 1
  switch i32 %least, label %test [ i32 7, label %exit ]
test:
  br i1 true, label %jump, label %exit
jump:
  br label %exit
exit:
  %r = phi i32 [ 1, %entry ], [ %x, %test ], [ %x, %jump ]
  ret i32 %r
}

; QUERY: argument(a, f, 1)
; ROW: @"a b:c":%"odd name" | @"a b:c"
; QUERY: cast(i, name, "@\"a b:c\":%\"odd name\"")
; ROW: @"a b:c":%wide | zext
; QUERY: global_name(_, name)
; ROW: a b:c
; QUERY: binary_operation(i, "add", _, c), int_constant(c, n), instruction_flag(i, flag), value_width(i, 32)
; ROW: @"a b:c":%sum | i32 -5 | -5 | nsw
; ROW: @"a b:c":%sum | i32 -5 | -5 | nuw
; HOLDS: comparison(c, "slt", s, _), select(_, c, s, "i32 0"), def_use(s, c), operand(c, 0, s)
; HOLDS: aggregate_index(i, 0, 1), value_type(i, "i1"), opcode(i, "extractvalue")
; QUERY: switch(i, _, otherwise), switch_case(i, c, target)
; ROW: @"a b:c":%entry#5 | @"a b:c":%test | i32 7 | @"a b:c":%exit
; HOLDS: branch(i, "i1 true", yes, no), terminator(yes, j), jump(j, no), instruction(i, _, 0)
; HOLDS: int_constant("i1 true", -1)
; QUERY: return_value(_, r), phi_incoming(r, from, v)
; ROW: @"a b:c":%r | @"a b:c":%entry | i32 1
; ROW: @"a b:c":%r | @"a b:c":%test  | @"a b:c":%x
; ROW: @"a b:c":%r | @"a b:c":%jump  | @"a b:c":%x
; QUERY: critical_edge(from, _), block_size(from, n)
; ROW: @"a b:c":%entry | 6
; ROW: @"a b:c":%test | 1
