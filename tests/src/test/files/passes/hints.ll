; RULE: philog.loop_hint(l, "llvm.loop.unroll.count", 4) :- loop(l).
; RULE: philog.loop_hint(l, "llvm.loop.unroll.count", 8) :- loop(l).
; RULE: philog.loop_hint(l, "llvm.loop.mustprogress", 1) :- loop(l).
; RULE: philog.inline_hint(call, "always") :- direct_call(call, "@small").
; RULE: philog.inline_hint(call, "soon") :- direct_call(call, "@small").
; OPT: -p RULES.dl
; WARNING: hints.ll:1:9 comes first
; WARNING: llvm.loop.mustprogress is not a hint that is known to keep the program's meaning
; WARNING: the hint is soon, not always or never
; QUERY: loop_property(_, name, n)
; ROW: llvm.loop.unroll.count | 4
; HOLDS: call_attribute(_, "alwaysinline", _)
define internal void @small() {
  ret void
}

define void @f(i1 %c) {
entry:
  br label %loop
loop:
  call void @small()
  br i1 %c, label %loop, label %exit
exit:
  ret void
}
