; No block can go on an edge of an indirectbr.
; OPT: -p loop-simplify
; UNCHANGED:

define void @f(ptr %to) {
entry:
  indirectbr ptr %to, [label %loop, label %exit]
loop:
  indirectbr ptr %to, [label %loop, label %exit]
exit:
  ret void
}
