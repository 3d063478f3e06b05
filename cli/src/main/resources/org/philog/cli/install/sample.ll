source_filename = "sample.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.point = type { double, i8 }

@.str = private unnamed_addr constant [7 x i8] c"%d %f\0A\00", align 1, !dbg !0
@values = dso_local global [64 x i32] zeroinitializer, align 16, !dbg !7
@origin = internal global { double, i8, [7 x i8] } { double 1.500000e+00, i8 111, [7 x i8] zeroinitializer }, align 8, !dbg !11

; Function Attrs: noinline nounwind uwtable
define dso_local i32 @main(i32 noundef %argc, ptr noundef %argv) #0 !dbg !30 {
entry:
    #dbg_value(i32 %argc, !36, !DIExpression(), !37)
    #dbg_value(ptr %argv, !38, !DIExpression(), !37)
  switch i32 %argc, label %sw.epilog [
    i32 1, label %sw.bb
    i32 2, label %sw.bb1
  ], !dbg !39

sw.bb:                                            ; preds = %entry
  %0 = load double, ptr @origin, align 8, !dbg !40
  %mul = fmul double %0, 2.000000e+00, !dbg !40
  store double %mul, ptr @origin, align 8, !dbg !40
  br label %sw.epilog, !dbg !42

sw.bb1:                                           ; preds = %entry
  %arrayidx = getelementptr inbounds ptr, ptr %argv, i64 1, !dbg !43
  %1 = load ptr, ptr %arrayidx, align 8, !dbg !43
  %2 = load i8, ptr %1, align 1, !dbg !44
  store i8 %2, ptr getelementptr inbounds nuw (%struct.point, ptr @origin, i32 0, i32 1), align 8, !dbg !45
  br label %sw.epilog, !dbg !46

sw.epilog:                                        ; preds = %sw.bb1, %sw.bb, %entry
  %call = call i32 @total(ptr noundef @values, i32 noundef %argc, ptr noundef @twice), !dbg !47
  %call2 = call i32 @total(ptr noundef @values, i32 noundef 4, ptr noundef @negate), !dbg !48
  %add = add nsw i32 %call, %call2, !dbg !49
  %3 = load double, ptr @origin, align 8, !dbg !50
  %call3 = call i32 (ptr, ...) @printf(ptr noundef @.str, i32 noundef %add, double noundef %3), !dbg !51
  ret i32 0, !dbg !52
}

declare i32 @printf(ptr noundef, ...) #1

; Function Attrs: noinline nounwind uwtable
define internal i32 @total(ptr noundef %v, i32 noundef %n, ptr noundef %f) #0 !dbg !53 {
entry:
    #dbg_value(ptr %v, !60, !DIExpression(), !61)
    #dbg_value(i32 %n, !62, !DIExpression(), !61)
    #dbg_value(ptr %f, !63, !DIExpression(), !61)
    #dbg_value(i32 0, !64, !DIExpression(), !61)
    #dbg_value(i32 0, !65, !DIExpression(), !67)
  br label %for.cond, !dbg !68

for.cond:                                         ; preds = %for.inc5, %entry
  %sum.0 = phi i32 [ 0, %entry ], [ %sum.1, %for.inc5 ], !dbg !69
  %i.0 = phi i32 [ 0, %entry ], [ %inc6, %for.inc5 ], !dbg !70
    #dbg_value(i32 %i.0, !65, !DIExpression(), !67)
    #dbg_value(i32 %sum.0, !64, !DIExpression(), !61)
  %cmp = icmp slt i32 %i.0, %n, !dbg !71
  br i1 %cmp, label %for.body, label %for.end7, !dbg !73

for.body:                                         ; preds = %for.cond
    #dbg_value(i32 0, !74, !DIExpression(), !76)
  br label %for.cond1, !dbg !77

for.cond1:                                        ; preds = %for.inc, %for.body
  %sum.1 = phi i32 [ %sum.0, %for.body ], [ %add4, %for.inc ], !dbg !61
  %j.0 = phi i32 [ 0, %for.body ], [ %inc, %for.inc ], !dbg !78
    #dbg_value(i32 %j.0, !74, !DIExpression(), !76)
    #dbg_value(i32 %sum.1, !64, !DIExpression(), !61)
  %cmp2 = icmp slt i32 %j.0, 8, !dbg !79
  br i1 %cmp2, label %for.body3, label %for.end, !dbg !81

for.body3:                                        ; preds = %for.cond1
  %mul = mul nsw i32 3, %i.0, !dbg !82
  %add = add nsw i32 %mul, %j.0, !dbg !83
  %idxprom = sext i32 %add to i64, !dbg !84
  %arrayidx = getelementptr inbounds i32, ptr %v, i64 %idxprom, !dbg !84
  %0 = load i32, ptr %arrayidx, align 4, !dbg !84
  %call = call i32 %f(i32 noundef %0), !dbg !85
  %add4 = add nsw i32 %sum.1, %call, !dbg !86
    #dbg_value(i32 %add4, !64, !DIExpression(), !61)
  br label %for.inc, !dbg !87

for.inc:                                          ; preds = %for.body3
  %inc = add nsw i32 %j.0, 1, !dbg !88
    #dbg_value(i32 %inc, !74, !DIExpression(), !76)
  br label %for.cond1, !dbg !89, !llvm.loop !90

for.end:                                          ; preds = %for.cond1
  br label %for.inc5, !dbg !91

for.inc5:                                         ; preds = %for.end
  %inc6 = add nsw i32 %i.0, 1, !dbg !93
    #dbg_value(i32 %inc6, !65, !DIExpression(), !67)
  br label %for.cond, !dbg !94, !llvm.loop !95

for.end7:                                         ; preds = %for.cond
  ret i32 %sum.0, !dbg !97
}

; Function Attrs: noinline nounwind uwtable
define internal i32 @twice(i32 noundef %x) #0 !dbg !98 {
entry:
    #dbg_value(i32 %x, !99, !DIExpression(), !100)
  %mul = mul nsw i32 2, %x, !dbg !101
  ret i32 %mul, !dbg !102
}

; Function Attrs: noinline nounwind uwtable
define internal i32 @negate(i32 noundef %x) #0 !dbg !103 {
entry:
    #dbg_value(i32 %x, !104, !DIExpression(), !105)
  %sub = sub nsw i32 0, %x, !dbg !106
  ret i32 %sub, !dbg !107
}

attributes #0 = { noinline nounwind uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!9}
!llvm.module.flags = !{!22, !23, !24, !25, !26, !27, !28}
!llvm.ident = !{!29}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(scope: null, file: !2, line: 15, type: !3, isLocal: true, isDefinition: true)
!2 = !DIFile(filename: "sample.c", directory: ".", checksumkind: CSK_MD5, checksum: "63caf866801451749887fd9568560295")
!3 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 56, elements: !5)
!4 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!5 = !{!6}
!6 = !DISubrange(count: 7)
!7 = !DIGlobalVariableExpression(var: !8, expr: !DIExpression())
!8 = distinct !DIGlobalVariable(name: "values", scope: !9, file: !2, line: 12, type: !18, isLocal: false, isDefinition: true)
!9 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, globals: !10, splitDebugInlining: false, nameTableKind: None)
!10 = !{!0, !7, !11}
!11 = !DIGlobalVariableExpression(var: !12, expr: !DIExpression())
!12 = distinct !DIGlobalVariable(name: "origin", scope: !9, file: !2, line: 3, type: !13, isLocal: true, isDefinition: true)
!13 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "point", file: !2, line: 2, size: 128, elements: !14)
!14 = !{!15, !17}
!15 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !13, file: !2, line: 2, baseType: !16, size: 64)
!16 = !DIBasicType(name: "double", size: 64, encoding: DW_ATE_float)
!17 = !DIDerivedType(tag: DW_TAG_member, name: "tag", scope: !13, file: !2, line: 2, baseType: !4, size: 8, offset: 64)
!18 = !DICompositeType(tag: DW_TAG_array_type, baseType: !19, size: 2048, elements: !20)
!19 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!20 = !{!21}
!21 = !DISubrange(count: 64)
!22 = !{i32 7, !"Dwarf Version", i32 5}
!23 = !{i32 2, !"Debug Info Version", i32 3}
!24 = !{i32 1, !"wchar_size", i32 4}
!25 = !{i32 8, !"PIC Level", i32 2}
!26 = !{i32 7, !"PIE Level", i32 2}
!27 = !{i32 7, !"uwtable", i32 2}
!28 = !{i32 7, !"frame-pointer", i32 2}
!29 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!30 = distinct !DISubprogram(name: "main", scope: !2, file: !2, line: 13, type: !31, scopeLine: 13, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !9, retainedNodes: !35)
!31 = !DISubroutineType(types: !32)
!32 = !{!19, !19, !33}
!33 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !34, size: 64)
!34 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !4, size: 64)
!35 = !{}
!36 = !DILocalVariable(name: "argc", arg: 1, scope: !30, file: !2, line: 13, type: !19)
!37 = !DILocation(line: 0, scope: !30)
!38 = !DILocalVariable(name: "argv", arg: 2, scope: !30, file: !2, line: 13, type: !33)
!39 = !DILocation(line: 14, column: 3, scope: !30)
!40 = !DILocation(line: 14, column: 36, scope: !41)
!41 = distinct !DILexicalBlock(scope: !30, file: !2, line: 14, column: 17)
!42 = !DILocation(line: 14, column: 42, scope: !41)
!43 = !DILocation(line: 14, column: 71, scope: !41)
!44 = !DILocation(line: 14, column: 70, scope: !41)
!45 = !DILocation(line: 14, column: 68, scope: !41)
!46 = !DILocation(line: 14, column: 80, scope: !41)
!47 = !DILocation(line: 15, column: 21, scope: !30)
!48 = !DILocation(line: 15, column: 50, scope: !30)
!49 = !DILocation(line: 15, column: 48, scope: !30)
!50 = !DILocation(line: 15, column: 83, scope: !30)
!51 = !DILocation(line: 15, column: 3, scope: !30)
!52 = !DILocation(line: 16, column: 1, scope: !30)
!53 = distinct !DISubprogram(name: "total", scope: !2, file: !2, line: 6, type: !54, scopeLine: 6, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition, unit: !9, retainedNodes: !35)
!54 = !DISubroutineType(types: !55)
!55 = !{!19, !56, !19, !57}
!56 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !19, size: 64)
!57 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !58, size: 64)
!58 = !DISubroutineType(types: !59)
!59 = !{!19, !19}
!60 = !DILocalVariable(name: "v", arg: 1, scope: !53, file: !2, line: 6, type: !56)
!61 = !DILocation(line: 0, scope: !53)
!62 = !DILocalVariable(name: "n", arg: 2, scope: !53, file: !2, line: 6, type: !19)
!63 = !DILocalVariable(name: "f", arg: 3, scope: !53, file: !2, line: 6, type: !57)
!64 = !DILocalVariable(name: "sum", scope: !53, file: !2, line: 7, type: !19)
!65 = !DILocalVariable(name: "i", scope: !66, file: !2, line: 8, type: !19)
!66 = distinct !DILexicalBlock(scope: !53, file: !2, line: 8, column: 3)
!67 = !DILocation(line: 0, scope: !66)
!68 = !DILocation(line: 8, column: 8, scope: !66)
!69 = !DILocation(line: 7, column: 7, scope: !53)
!70 = !DILocation(line: 8, scope: !66)
!71 = !DILocation(line: 8, column: 21, scope: !72)
!72 = distinct !DILexicalBlock(scope: !66, file: !2, line: 8, column: 3)
!73 = !DILocation(line: 8, column: 3, scope: !66)
!74 = !DILocalVariable(name: "j", scope: !75, file: !2, line: 9, type: !19)
!75 = distinct !DILexicalBlock(scope: !72, file: !2, line: 9, column: 5)
!76 = !DILocation(line: 0, scope: !75)
!77 = !DILocation(line: 9, column: 10, scope: !75)
!78 = !DILocation(line: 9, scope: !75)
!79 = !DILocation(line: 9, column: 23, scope: !80)
!80 = distinct !DILexicalBlock(scope: !75, file: !2, line: 9, column: 5)
!81 = !DILocation(line: 9, column: 5, scope: !75)
!82 = !DILocation(line: 9, column: 46, scope: !80)
!83 = !DILocation(line: 9, column: 50, scope: !80)
!84 = !DILocation(line: 9, column: 42, scope: !80)
!85 = !DILocation(line: 9, column: 40, scope: !80)
!86 = !DILocation(line: 9, column: 37, scope: !80)
!87 = !DILocation(line: 9, column: 33, scope: !80)
!88 = !DILocation(line: 9, column: 29, scope: !80)
!89 = !DILocation(line: 9, column: 5, scope: !80)
!90 = distinct !{!90, !81, !91, !92}
!91 = !DILocation(line: 9, column: 54, scope: !75)
!92 = !{!"llvm.loop.mustprogress"}
!93 = !DILocation(line: 8, column: 27, scope: !72)
!94 = !DILocation(line: 8, column: 3, scope: !72)
!95 = distinct !{!95, !73, !96, !92}
!96 = !DILocation(line: 9, column: 54, scope: !66)
!97 = !DILocation(line: 10, column: 3, scope: !53)
!98 = distinct !DISubprogram(name: "twice", scope: !2, file: !2, line: 4, type: !58, scopeLine: 4, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition, unit: !9, retainedNodes: !35)
!99 = !DILocalVariable(name: "x", arg: 1, scope: !98, file: !2, line: 4, type: !19)
!100 = !DILocation(line: 0, scope: !98)
!101 = !DILocation(line: 4, column: 36, scope: !98)
!102 = !DILocation(line: 4, column: 27, scope: !98)
!103 = distinct !DISubprogram(name: "negate", scope: !2, file: !2, line: 5, type: !58, scopeLine: 5, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition, unit: !9, retainedNodes: !35)
!104 = !DILocalVariable(name: "x", arg: 1, scope: !103, file: !2, line: 5, type: !19)
!105 = !DILocation(line: 0, scope: !103)
!106 = !DILocation(line: 5, column: 35, scope: !103)
!107 = !DILocation(line: 5, column: 28, scope: !103)
