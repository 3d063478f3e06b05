; With no budget, objects whose addresses are passed on are merged. The answer stays true, and says so.
; RULE: philog.pointer_budget(0).
@passed = internal global ptr @wanted
@kept = internal global ptr @apart

declare ptr @malloc(i64)

define internal i32 @wanted(ptr %p) {
  %x = load i32, ptr %p
  ret i32 %x
}

define internal i32 @fewer() {
  ret i32 0
}

define internal i32 @more(ptr noundef %p, ptr noundef %q) {
  ret i32 0
}

define internal i32 @apart(ptr %p) {
  ret i32 0
}

; QUERY: merged_object(object, "budget")
; ROW: @main:%box
; ROW: @main:%other
; ROW: @passed
; QUERY: call_target("@main:%first", f)
; ROW: @wanted
; ROW: @fewer
; NOTE: a call of the wrong type is kept only where assignments take the function to it.
; QUERY: call_target("@main:%second", f)
; ROW: @apart
; HOLDS: points_to("@main:%slot", "@passed"), may_overlap("@main:%f", "@main:%entry#3")
; NEVER: may_overlap("@main:%g", "@main:%entry#3")
define internal i32 @main() {
entry:
  %box = call ptr @malloc(i64 8)
  %other = call ptr @malloc(i64 16)
  store ptr @passed, ptr %box
  store ptr @fewer, ptr %other
  %field = getelementptr inbounds { ptr, ptr }, ptr %other, i64 0, i32 1
  store ptr @more, ptr %field
  %slot = load ptr, ptr %box
  %f = load ptr, ptr %slot
  %first = call i32 %f(ptr %box)
  %g = load ptr, ptr @kept
  %second = call i32 %g(ptr %box)
  ret i32 0
}
