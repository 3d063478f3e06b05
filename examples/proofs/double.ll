; Doubling by a shift. The nsw flag is new in the target, so it is wrong where the product wraps.
define i8 @src(i8 range(i8 0, 65) %x) {
  %r = mul i8 %x, 2
  ret i8 %r
}

define i8 @tgt(i8 %x) {
  %r = shl nsw i8 %x, 1
  ret i8 %r
}
