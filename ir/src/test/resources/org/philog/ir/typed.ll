; The forms that only LLVM 14 and its like have, written just as the printer writes them.
%node = type { %node*, i32 (i8*)* }

@nodes = global [2 x %node] zeroinitializer
@far = addrspace(1) global i8 0
@second = global %node* getelementptr inbounds ([2 x %node], [2 x %node]* @nodes, i64 0, inrange i64 1)
@choice = global i32 select (i1 icmp ult (i64 ptrtoint (i8 addrspace(1)* @far to i64), i64 8), i32 1, i32 2)
@raw = alias i8, i8* bitcast ([2 x %node]* @nodes to i8*)

declare void @llvm.dbg.value(metadata, metadata, metadata)

define i32 @walk(%node* %at) !dbg !3 {
entry:
  %slot = getelementptr %node, %node* %at, i64 0, i32 1
  %visit = load i32 (i8*)*, i32 (i8*)** %slot, align 8
  %result = call i32 %visit(i8* @raw), !dbg !5
  call void @llvm.dbg.value(metadata i32 %result, metadata !4, metadata !DIExpression()), !dbg !5
  %again = call i32 bitcast (i32 (%node*)* @walk to i32 (i8*)*)(i8* null), !dbg !5
  ret i32 %again
}

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "typed.c", directory: "/")
!3 = distinct !DISubprogram(name: "walk", file: !2, line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !1)
!4 = !DILocalVariable(name: "result", scope: !3)
!5 = !DILocation(line: 2, column: 3, scope: !3)
