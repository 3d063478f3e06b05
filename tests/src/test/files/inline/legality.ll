; Each callee but @plain shows one reason not to force a call.
; QUERY: inline_candidate(_, caller, callee)
; ROW: @caller | @plain
; QUERY: inline_obstacle(call, reason), call_edge(call, _, callee), instruction_function(call, "@caller")
; ROW: @caller:%entry#1 | the callee may be replaced at link time | @weak
; ROW: @caller:%entry#2 | the callee is variadic | @variadic
; ROW: @caller:%entry#3 | the functions differ in target-features | @wide
; ROW: @caller:%entry#4 | the functions differ in sanitize_address | @checked
; ROW: @caller:%entry#5 | the callee is marked noinline | @apart
; ROW: @caller:%entry#6 | the callee looks at its own stack frame | @curious
; ROW: @caller:%entry#7 | the callee calls itself | @endless
; ROW: @caller:%entry#8 | the callee has a call that cannot be duplicated | @labelled
; ROW: @caller:%entry#9 | the call does not match the callee's type | @plain

; OPT: -p inline --policy all
; QUERY: call_attribute(call, "alwaysinline", _)
; ROW: @caller:%entry#0

; OPT: -p inline --policy classic
; UNCHANGED:

define void @plain() { ret void }
define weak void @weak() { ret void }
define void @variadic(...) { ret void }
define void @wide() "target-features"="+avx2" { ret void }
define void @checked() sanitize_address { ret void }
define void @apart() noinline { ret void }
define void @forced() alwaysinline { ret void }
declare ptr @llvm.returnaddress(i32)
define void @curious() {
  %from = call ptr @llvm.returnaddress(i32 0)
  ret void
}
define void @endless() {
  call void @endless()
  ret void
}
define void @labelled() {
  call void asm "mark:", ""()
  ret void
}

define void @caller() {
entry:
  call void @plain()
  call void @weak()
  call void (...) @variadic()
  call void @wide()
  call void @checked()
  call void @apart()
  call void @curious()
  call void @endless()
  call void @labelled()
  call void @plain(i32 1)
  call void @forced()
  ret void
}
