; Each callee but @plain and @register builds only if LLVM inlines it. So a rejection leaves no
; hint on its call, and nothing is forced into it.
; QUERY: noinline_obstacle(call, reason), call_edge(call, "@caller", callee)
; ROW: @caller:%entry#0 | the callee may have no definition of its own | @c99
; ROW: @caller:%entry#1 | the callee may need constant arguments | @immediate
; ROW: @caller:%entry#2 | the callee may need constant arguments | @wrapper
; ROW: @caller:%entry#3 | the callee may need constant arguments | @checked
; ROW: @caller:%entry#4 | the callee may need constant arguments | @linked
; QUERY: inline_obstacle(call, reason), call_edge(call, "@c99", _)
; ROW: @c99:%entry#0 | the caller must itself be inlined

; OPT: -p inline --policy reject.drl
; QUERY: call_attribute(call, "noinline", _), direct_call(call, callee)
; ROW: @caller:%entry#5 | @register
; ROW: @caller:%entry#6 | @plain

declare void @too_large() "dontcall-error"="too large"
declare void @bad_size()

define void @plain() { ret void }

define available_externally void @c99() {
entry:
  call void @plain()
  ret void
}

define internal void @immediate(i32 %n) {
  call void asm sideeffect "int $0", "i,~{flags}"(i32 %n)
  ret void
}

define internal void @register(i32 %n) {
  call void asm sideeffect "push $0", "ri,~{flags}"(i32 %n)
  ret void
}

define internal void @wrapper(i32 %n) inlinehint {
  call void @immediate(i32 %n)
  ret void
}

define internal void @checked(i1 %wrong) {
  br i1 %wrong, label %fail, label %done
fail:
  call void @too_large()
  br label %done
done:
  ret void
}

define internal void @linked(i1 %wrong) inlinehint {
  br i1 %wrong, label %fail, label %done
fail:
  call void @bad_size()
  br label %done
done:
  ret void
}

define void @caller() {
entry:
  call void @c99()
  call void @immediate(i32 3)
  call void @wrapper(i32 3)
  call void @checked(i1 false)
  call void @linked(i1 false)
  call void @register(i32 3)
  call void @plain()
  ret void
}
