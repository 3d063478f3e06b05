; for (i = 0; i < n; i++) for (j = 1; j < m; j++) flat[i*m + j] = grid[i + 1][j - 1] = ...
; QUERY: array_access(access, base, dimensions, bytes)
; ROW: @sweep:%x | @sweep:%flat | 2 | 8
; ROW: @sweep:%y | @sweep:%grid | 2 | 4
; QUERY: array_subscript(access, n, e)
; ROW: @sweep:%x | 0 | @sweep:i64 {0,+,1}<%outer>
; ROW: @sweep:%x | 1 | @sweep:i64 {1,+,1}<%inner>
; ROW: @sweep:%y | 0 | @sweep:i64 {1,+,1}<%outer>
; ROW: @sweep:%y | 1 | @sweep:i64 {0,+,1}<%inner>
; QUERY: array_dimension(access, n, e)
; ROW: @sweep:%x | 1 | @sweep:i64 %m
; ROW: @sweep:%y | 1 | @sweep:i64 64
; Nothing keeps m below 64.
; QUERY: subscripts_in_bounds(access)
; ROW: @sweep:%x
; QUERY: stride("@sweep:%cell", l, n)
; ROW: @sweep:%inner | 4
; ROW: @sweep:%outer | 256
; QUERY: stride("@sweep:%at", l, n)
; ROW: @sweep:%inner | 8
; QUERY: value_expression("@sweep:%index", e), recurrence(e, l, start, step), expression_constant(step, n)
; ROW: @sweep:i64 {{1,+,%m}<%outer>,+,1}<%inner> | @sweep:%inner | @sweep:i64 {1,+,%m}<%outer> | @sweep:i64 1 | 1
; HOLDS: value_expression("@sweep:%row", e), expression_computable(e, "@sweep:%outer"), !expression_varies(e, "@sweep:%inner")
; HOLDS: value_expression("@sweep:%row", e), expression_available(e, "@sweep:%inner"), !expression_available(e, "@sweep:%entry")
; NEVER: value_expression("@sweep:%index", e), expression_computable(e, "@sweep:%outer")
; HOLDS: count_expression("@sweep:%inner", e), expression_part(e, part), expression_value(part, "@sweep:%m")
; QUERY: proved_comparison(i, holds)
; ROW: @sweep:%inside | 1
; ROW: @sweep:%behind | 0

define void @sweep(ptr %flat, ptr %grid, i64 %n, i64 %m) {
entry:
  %any = icmp sgt i64 %m, 1
  br i1 %any, label %outer, label %done
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %i.next = add nsw i64 %i, 1
  %row = mul i64 %i, %m
  br label %inner
inner:
  %j = phi i64 [ 1, %outer ], [ %j.next, %inner ]
  %inside = icmp slt i64 %j, %m
  %behind = icmp slt i64 %j, 1
  %index = add i64 %row, %j
  %at = getelementptr double, ptr %flat, i64 %index
  %x = load double, ptr %at
  %left = add i64 %j, -1
  %cell = getelementptr [64 x i32], ptr %grid, i64 %i.next, i64 %left
  %y = load i32, ptr %cell
  %j.next = add nsw i64 %j, 1
  %more = icmp slt i64 %j.next, %m
  br i1 %more, label %inner, label %latch
latch:
  %again = icmp slt i64 %i.next, %n
  br i1 %again, label %outer, label %done
done:
  ret void
}
