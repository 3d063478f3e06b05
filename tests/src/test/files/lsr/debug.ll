; The counter is gone, but a debugger can still work it out.
target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

define void @f(ptr noundef %p) !dbg !3 {
entry:
  br label %loop
loop:
  %i = phi i64 [ 5, %entry ], [ %next, %loop ]
    #dbg_value(i64 %i, !5, !DIExpression(), !6)
  %at = getelementptr [3 x i32], ptr %p, i64 %i
  store i32 0, ptr %at, !dbg !6
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 15
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DILocalVariable(name: "i", scope: !3)
!6 = !DILocation(line: 2, scope: !3)

; OPT: -p lsr
; CHECK: %lsr.iv = phi i64 [ -120, %entry ]
; NOTE: (%lsr.iv - -120) / 12 + 5
; CHECK: #dbg_value(!DIArgList(i64 %lsr.iv), !5, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_consts, 18446744073709551496, DW_OP_minus, DW_OP_consts, 12, DW_OP_div, DW_OP_consts, 5, DW_OP_plus, DW_OP_stack_value)
