; A declared variable is described at each store, and a struct's fields as fragments.
; OPT: -p ssa
; CHECK-NOT: #dbg_declare
; CHECK: #dbg_value(i32 %n, !4, !DIExpression(), !6)
; CHECK: #dbg_value(i32 7, !5, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !6)
; CHECK-NEXT: ret i32 7

define i32 @f(i32 %n) !dbg !3 {
  %x = alloca i32
  %pair = alloca [2 x i32]
    #dbg_declare(ptr %x, !4, !DIExpression(), !6)
    #dbg_declare(ptr %pair, !5, !DIExpression(), !6)
  store i32 %n, ptr %x
  %second = getelementptr i32, ptr %pair, i64 1
  store i32 7, ptr %second
  %v = load i32, ptr %second
  ret i32 %v
}

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2)
!2 = !DIFile(filename: "f.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", file: !2, spFlags: DISPFlagDefinition, unit: !1)
!4 = !DILocalVariable(name: "x", scope: !3)
!5 = !DILocalVariable(name: "pair", scope: !3, type: !7)
!6 = !DILocation(line: 1, scope: !3)
!7 = !DICompositeType(tag: DW_TAG_structure_type, size: 64)
