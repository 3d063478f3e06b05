; Instrumentation needs no proof. It is inserted once, and never before itself.
; RULE: philog.insert_before(s, $Call("void", "@on_store", [$Value(p), [$Int("i64", bytes), [$Text(cat("in \"", f, "\"")), nil]]])) :-
; RULE:     memory_access(s, "write", p, bytes), instruction_function(s, f).
; RULE: philog.insert_before(call, $Call("void", "on_call", nil)) :- called_operand(call, _).
; RULE: philog.insert_before(phi, $Call("void", "@on_merge", [$Value(phi), nil])) :- opcode(phi, "phi").
; RULE: philog.insert_before(r, $Call("void", "@on_return", nil)) :- return_value(r, _), instruction_function(r, "@tail").
; OPT: -p RULES.dl
; WARNING: instrument.ll:6:9: warning:
; WARNING: nothing may come between a musttail call and its ret
; CHECK: define void @set(ptr %p, i1 %c) nounwind !dbg
; CHECK: %flag = phi i1
; CHECK-NEXT: %other = phi i1
; CHECK-NEXT: call void @on_merge(i1 zeroext %flag), !dbg !DILocation(line: 0, scope: !3)
; CHECK-NEXT: call void @on_merge(i1 zeroext %other)
; CHECK-NEXT: call void @on_store(ptr %p, i64 4, ptr @.text), !dbg !4
; CHECK-NEXT: store i32 0
define void @set(ptr %p, i1 %c) nounwind willreturn memory(argmem: write) !dbg !3 {
entry:
  br label %next
next:
  %flag = phi i1 [ %c, %entry ]
  %other = phi i1 [ true, %entry ]
  store i32 0, ptr %p, !dbg !4
  ret void
}

; CHECK: define void @caller(ptr %p) {
; CHECK-NEXT: call void @on_call()
; CHECK-NEXT: call void @set(ptr %p, i1 true){{$}}
define void @caller(ptr %p) memory(argmem: write) {
  call void @set(ptr %p, i1 true) memory(argmem: write)
  ret void
}

define i32 @tail() {
  %r = musttail call i32 @tail()
  ret i32 %r
}

; HOLDS: string_constant(_, "in \"@set\""), declaration("@on_store"), 2 = count : { direct_call(_, "@on_call") }
; NEVER: declaration("@on_return")

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "a.c", directory: ".")
!3 = distinct !DISubprogram(name: "set", file: !2, line: 1, spFlags: DISPFlagDefinition, unit: !1)
!4 = !DILocation(line: 2, scope: !3)
