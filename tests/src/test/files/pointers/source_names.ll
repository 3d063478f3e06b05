; Code that was inlined twice over.
; QUERY: source_frame("@main:%x", depth, name, file, line, _)
; ROW: 0 | square | math.h | 3
; ROW: 1 | area | main.c | 5
; ROW: 2 | main | main.c | 9
; QUERY: inlined_at("@main:%x", depth, callee, _, line, _)
; ROW: 1 | square | 5
; ROW: 2 | area | 9
; QUERY: source_line("@main:%x", file, line)
; ROW: main.c | 9
; QUERY: function_location(f, file, line), demangled_name(f, name)
; ROW: @main | main.c | 8 | main
define i32 @main(i32 %n) !dbg !5 {
  %x = mul i32 %n, %n, !dbg !8
  ret i32 %x, !dbg !10
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: FullDebug)
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "main.c", directory: "/src")
!3 = !DIFile(filename: "math.h", directory: "/src")
!4 = !DISubroutineType(types: !{})
!5 = distinct !DISubprogram(name: "main", scope: !2, file: !2, line: 8, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!6 = distinct !DISubprogram(name: "area", scope: !2, file: !2, line: 4, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!7 = distinct !DISubprogram(name: "square", scope: !3, file: !3, line: 2, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!8 = !DILocation(line: 3, column: 12, scope: !7, inlinedAt: !9)
!9 = !DILocation(line: 5, column: 10, scope: !6, inlinedAt: !10)
!10 = !DILocation(line: 9, column: 3, scope: !5)
