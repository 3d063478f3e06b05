; A module that is part of a larger program: what escapes, what may alias, and what calls read and write.
@shared = global ptr null
@hidden = internal global { i32, i32 } zeroinitializer
@stored = internal global i32 0

declare void @elsewhere(ptr)
declare i64 @strlen(ptr)

; HOLDS: open_world()
; QUERY: escaped(object)
; ROW: @shared
; ROW: @stored
; ROW: @handler
; ROW: @entry
; ROW: @entry:%given
define internal void @handler(ptr %p) {
  ret void
}

; QUERY: function_writes("@bump", object)
; ROW: @hidden
; NEVER: function_reads("@bump", "@stored")
define internal i32 @bump() {
  %slot = alloca i32
  store i32 0, ptr %slot
  %x = load i32, ptr @hidden
  store i32 %x, ptr getelementptr inbounds (i8, ptr @hidden, i64 4)
  ret i32 %x
}

; HOLDS: points_to("@handler:%p", "unknown")
; QUERY: unresolved_call(call)
; ROW: @entry:%answer
; HOLDS: may_alias("@entry:%out", "@stored")
; NEVER: may_alias("@entry:%out", "@entry:%kept")
; NEVER: may_alias("@entry:%second", "@hidden")
; HOLDS: may_share_object("@entry:%second", "@hidden")
; HOLDS: may_write("@entry:%answer", "@stored")
; NEVER: may_write("@entry:%answer", "@entry:%kept")
; HOLDS: may_read("@entry:%length", "@entry:%kept")
; NEVER: may_write("@entry:%length", "@entry:%kept")
; QUERY: may_write("@entry:%bumped", object)
; ROW: @hidden
; HOLDS: may_overlap("@entry:%y", "@bump:%0#3")
; NEVER: may_overlap("@entry:%y", "@bump:%x")
; HOLDS: value_flow("@bump:%x", "@entry:%y"), value_flow("@bump:%x", "@entry:%bumped")
; NEVER: value_flow("@bump:%x", "@entry:%length")
define void @entry(ptr %out, ptr %callback) {
  %given = alloca ptr
  %kept = alloca [8 x i8]
  store ptr @handler, ptr %given
  call void @elsewhere(ptr %given)
  store ptr @stored, ptr %out
  %answer = call i32 %callback()
  %length = call i64 @strlen(ptr %kept)
  %bumped = call i32 @bump()
  %second = getelementptr inbounds { i32, i32 }, ptr @hidden, i64 0, i32 1
  %y = load i32, ptr %second
  ret void
}
