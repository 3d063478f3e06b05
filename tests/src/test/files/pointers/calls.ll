; Virtual calls, callbacks, exceptions and contexts, in a whole program.
; OPTIONS: --whole-program
; RULE: philog.context_sensitive("@recursive_identity").
; RULE: philog.allocator("@xmalloc").
@a = internal global i32 0
@b = internal global i32 0
@table = internal constant [2 x ptr] [ptr @area, ptr @name]
@_ZTIPi = external constant ptr

declare void @qsort(ptr, i64, i64, ptr)
declare ptr @xmalloc(i64)
declare ptr @__cxa_allocate_exception(i64)
declare void @__cxa_throw(ptr, ptr, ptr)
declare ptr @__cxa_begin_catch(ptr)
declare i32 @__gxx_personality_v0(...)

define internal void @area(ptr %this) {
  ret void
}

define internal void @name(ptr %this) {
  ret void
}

define internal i32 @compare(ptr %left, ptr %right) {
  ret i32 0
}

define internal ptr @identity(ptr %p) {
  ret ptr %p
}

define internal ptr @recursive_identity(ptr %p, i1 %again) {
  br i1 %again, label %deeper, label %exit
deeper:
  %unused = call ptr @recursive_identity(ptr null, i1 false)
  br label %exit
exit:
  ret ptr %p
}

; QUERY: indirect_call(call), call_target(call, f)
; ROW: @main:%entry#5 | @name
; NEVER: open_world()
; NEVER: unresolved_call(_)
; QUERY: points_to("@name:%this", object)
; ROW: @main:%object
; QUERY: callback_target(_, f), argument(left, f, 0), points_to(left, object)
; ROW: @compare | @compare:%left | @b
; QUERY: points_to("@main:%first", object)
; ROW: @a
; QUERY: points_to("@main:%third", object)
; ROW: @a
; QUERY: points_to_under("@main:%second", "@identity:%p", object)
; ROW: @b
; QUERY: points_to("@main:%argv", object)
; ROW: unknown
define i32 @main(i32 %argc, ptr %argv) {
entry:
  %object = call ptr @xmalloc(i64 8)
  store ptr @table, ptr %object
  %methods = load ptr, ptr %object
  %slot = getelementptr inbounds ptr, ptr %methods, i64 1
  %method = load ptr, ptr %slot
  call void %method(ptr %object)
  call void @qsort(ptr @b, i64 1, i64 4, ptr @compare)
  %first = call ptr @identity(ptr @a)
  %second = call ptr @identity(ptr @b)
  %third = call ptr @recursive_identity(ptr @a, i1 true)
  %fourth = call ptr @recursive_identity(ptr @b, i1 true)
  ret i32 0
}

; HOLDS: points_to("@throws:%caught", "@a")
; NEVER: points_to("@throws:%caught", "@b")
define void @throws() personality ptr @__gxx_personality_v0 {
  %exception = call ptr @__cxa_allocate_exception(i64 8)
  store ptr @a, ptr %exception
  invoke void @__cxa_throw(ptr %exception, ptr @_ZTIPi, ptr null) to label %never unwind label %handler
never:
  unreachable
handler:
  %pad = landingpad { ptr, i32 } catch ptr @_ZTIPi
  %header = extractvalue { ptr, i32 } %pad, 0
  %caught = call ptr @__cxa_begin_catch(ptr %header)
  ret void
}
