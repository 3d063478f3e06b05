; A module with `main` is not the whole program: another may set the hook, or call the inline function.
@hook = internal global ptr null

define void @set_hook(ptr %f) {
  store ptr %f, ptr @hook
  ret void
}

define linkonce_odr void @clear(ptr %p) {
  store i32 0, ptr %p
  ret void
}

; HOLDS: open_world(), unresolved_call("@main:%status")
; QUERY: points_to("@clear:%p", object)
; ROW: @main:%own
; ROW: unknown
; NEVER: escaped("@main:%own")
define i32 @main() {
  %own = alloca i32
  call void @clear(ptr %own)
  %f = load ptr, ptr @hook
  %status = call i32 %f()
  ret i32 %status
}
