; Debug intrinsics, as LLVM writes them up to version 18. examples/matrix.ll has debug records.

@g = global i32 0, !dbg !8

define i32 @_Z4areai(i32 %0) !dbg !2 {
entry:
  call void @llvm.dbg.value(metadata i32 %0, metadata !4, metadata !DIExpression()), !dbg !5
  %square = mul i32 %0, %0, !dbg !5
  ret i32 %square, !dbg !6
}

declare void @llvm.dbg.value(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!7}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "shapes.cpp", directory: "/src")
!2 = distinct !DISubprogram(name: "area", scope: !1, file: !1, line: 3, type: !3, unit: !0, spFlags: DISPFlagDefinition)
!3 = !DISubroutineType(types: !{})
!4 = !DILocalVariable(name: "side", arg: 1, scope: !2, file: !1, line: 3)
!5 = !DILocation(line: 4, column: 15, scope: !2)
!6 = !DILocation(line: 0, scope: !2)
!7 = !{i32 2, !"Debug Info Version", i32 3}
!8 = !DIGlobalVariableExpression(var: !9, expr: !DIExpression())
!9 = distinct !DIGlobalVariable(name: "total", scope: !0, file: !1, line: 1, type: !10, isDefinition: true)
!10 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)

; QUERY: source_location(i, file, line, column)
; ROW: @_Z4areai:%entry#0 | shapes.cpp | 4 | 15
; ROW: @_Z4areai:%square  | shapes.cpp | 4 | 15
; QUERY: source_variable(v, name)
; ROW: @_Z4areai:%0 | side
; ROW: @g | total
; QUERY: source_function(f, name)
; ROW: @_Z4areai | area
