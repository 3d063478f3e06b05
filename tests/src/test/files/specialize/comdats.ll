; A clone may name the local members of its original's comdat, so it stays in that group.

$scale = comdat any
@count = internal global i32 0, comdat($scale)

define i32 @scale(i32 %x, i32 %by) noinline comdat {
  %count = load volatile i32, ptr @count
  %part = sdiv i32 %x, %by
  %sum = add i32 %part, %count
  ret i32 %sum
}

define linkonce_odr i32 @member(i32 %x) comdat($scale) {
  %result = call i32 @scale(i32 %x, i32 4)
  ret i32 %result
}

define i32 @stranger(i32 %x) {
  %result = call i32 @scale(i32 %x, i32 4)
  ret i32 %result
}

; QUERY: spec_site(call, _, _)
; ROW: @member:%result

; OPT: -p specialize --policy all
; UNCHANGED: @stranger
; HOLDS: direct_call("@member:%result", "@scale.specialized.1"), comdat("@scale.specialized.1", "$scale")
