; A recursion can pass through a pointer or another module, so no large frame is forced anywhere.
; OPT: -p inline --policy all
; QUERY: call_attribute(call, "alwaysinline", _), direct_call(call, callee)
; ROW: @walk:%entry#0 | @modest

declare void @use(ptr)

define void @modest() {
  %buffer = alloca [1024 x i8]
  call void @use(ptr %buffer)
  ret void
}

define void @buffered() {
  %buffer = alloca [60000 x i8]
  call void @use(ptr %buffer)
  ret void
}

define void @walk(ptr %again) {
entry:
  call void @modest()
  call void @buffered()
  call void %again(ptr %again)
  ret void
}
