; What has no model may do anything: a function with a library's name but another type, an intrinsic, a naked function.
; OPTIONS: --whole-program
@a = internal global i32 0
@b = internal global i32 0
@c = internal global ptr null
@d = internal global i32 0

declare void @write(ptr, ptr)
declare ptr @llvm.stackguard.of.later.llvm(ptr)
declare ptr @"\01_fopen$UNIX2003"(ptr, ptr)
declare ptr @_RNvCs691rhTbG0Ee_7___rustc12___rust_alloc(i64, i64)

define internal ptr @naked(ptr %p) naked {
  call void asm sideeffect "ret", ""()
  unreachable
}

; QUERY: escaped(object), global_variable(object, _)
; ROW: @a
; ROW: @b
; ROW: @c
; HOLDS: points_to("@main:%loaded", "unknown"), points_to("@main:%same", "unknown")
; NEVER: never_returns("@main:%same")
; HOLDS: points_to("@main:%new", "@main:%new")
; NEVER: calls_outside("@main:%file")
define i32 @main() {
  call void @write(ptr @a, ptr null)
  %loaded = call ptr @llvm.stackguard.of.later.llvm(ptr @c)
  %same = call ptr @naked(ptr @b)
  %file = call ptr @"\01_fopen$UNIX2003"(ptr @d, ptr @d)
  %new = call ptr @_RNvCs691rhTbG0Ee_7___rustc12___rust_alloc(i64 8, i64 8)
  ret i32 0
}

; Nothing calls this, which does not make it pure.
; HOLDS: function_writes("@unused", "unknown"), points_to("@unused:%inner", "unknown")
define void @unused(ptr %outer) {
  %inner = load ptr, ptr %outer
  store i32 1, ptr %inner
  ret void
}
