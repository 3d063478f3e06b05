; A variable keeps its value in the debugger when the instruction behind it goes.
; OPT: -p sccp
; CHECK-LABEL: @f(
; CHECK-NEXT: entry:
; CHECK-NEXT: #dbg_value(i32 5, !5, !DIExpression(), !7)
; CHECK-NEXT: br label %yes, !dbg !7
define i32 @f() !dbg !3 {
entry:
  %x = add i32 2, 3, !dbg !7
    #dbg_value(i32 %x, !5, !DIExpression(), !7)
  %five = icmp eq i32 %x, 5, !dbg !7
  br i1 %five, label %yes, label %no, !dbg !7
yes:
  ret i32 1, !dbg !7
no:
  ret i32 2, !dbg !7
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DILocalVariable(name: "x", scope: !3, file: !1, line: 2, type: !6)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocation(line: 2, scope: !3)
