; @once goes when its only call is inlined, which LLVM does not count on for such linkage.
; LLVM would inline @often, though each copy is larger than the call.
; OPT: -p inline --policy size
; QUERY: call_attribute(_, hint, _), n = count : { call_attribute(_, hint, _) }
; ROW: alwaysinline | 1
; ROW: noinline | 12
; QUERY: call_attribute(call, "alwaysinline", _)
; ROW: @user:%a

; The default policy leaves functions that ask to be small to LLVM.
; OPT: -p inline
; UNCHANGED:

declare i32 @outside(i32)

define linkonce_odr i32 @once(i32 %x) minsize {
  %a = call i32 @outside(i32 %x)
  %b = call i32 @outside(i32 %a)
  %c = call i32 @outside(i32 %b)
  ret i32 %c
}

define internal i32 @often(i32 %x) minsize {
  %a = mul i32 %x, %x
  %b = xor i32 %a, %x
  %c = add i32 %b, %a
  %d = lshr i32 %c, 3
  %e = sub i32 %d, %b
  %f = or i32 %e, %c
  ret i32 %f
}

define i32 @user(i32 %x) minsize {
  %a = call i32 @once(i32 %x)
  %b = call i32 @often(i32 %a)
  %c = call i32 @often(i32 %b)
  %d = call i32 @often(i32 %c)
  %e = call i32 @often(i32 %d)
  %f = call i32 @often(i32 %e)
  %g = call i32 @often(i32 %f)
  %h = call i32 @often(i32 %g)
  %i = call i32 @often(i32 %h)
  %j = call i32 @often(i32 %i)
  %k = call i32 @often(i32 %j)
  %l = call i32 @often(i32 %k)
  %m = call i32 @often(i32 %l)
  ret i32 %m
}
