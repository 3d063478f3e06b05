; QUERY: spec_obstacle(f, reason)
; ROW: @weak | may be replaced at link time
; ROW: @odr | may be replaced at link time
; ROW: @single | cannot be duplicated
; ROW: @calls_single | has a call that cannot be duplicated
; ROW: @run | has a call that cannot be duplicated
; ROW: @labelled | has a call that cannot be duplicated
; ROW: @jumps | has a block whose address is taken
; QUERY: spec_candidate(a, c)
; OPT: -p specialize --policy all
; UNCHANGED:

@table = internal constant i32 4
@own = internal thread_local constant i32 4
@place = global ptr blockaddress(@jumps, %there)

define weak i32 @weak(i32 %x) {
  ret i32 %x
}

define linkonce_odr i32 @odr(i32 %x) {
  ret i32 %x
}

define internal i32 @single(i32 %x) noduplicate {
  ret i32 %x
}

define internal i32 @calls_single(i32 %x) {
  %r = call i32 @single(i32 %x)
  ret i32 %r
}

define internal i32 @labelled(i32 %x) {
  call void asm sideeffect "once:", ""()
  ret i32 %x
}

define internal i32 @jumps(i32 %x) {
  %to = load ptr, ptr @place
  indirectbr ptr %to, [label %there]
there:
  ret i32 %x
}

define internal i32 @copies(ptr byval(i32) %p) {
  store i32 5, ptr %p
  ret i32 0
}

define internal i32 @reads(ptr %p) {
  %r = load i32, ptr %p
  ret i32 %r
}

define internal i32 @ignores(i32 %x) {
  ret i32 0
}

define internal i32 @plain(i32 %x) {
  ret i32 %x
}

define void @run() {
  call i32 @weak(i32 1)
  call i32 @odr(i32 1)
  call i32 @single(i32 1)
  call i32 @calls_single(i32 1)
  call i32 @labelled(i32 1)
  call i32 @jumps(i32 1)
  call i32 @copies(ptr byval(i32) @table)
  call i32 @reads(ptr @own)
  call i32 @ignores(i32 1)
  call i32 @plain(i32 undef)
  call i32 @plain(i64 1)
  call fastcc i32 @plain(i32 1)
  ret void
}
