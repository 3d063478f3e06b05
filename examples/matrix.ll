; ModuleID = 'matrix.c'
source_filename = "matrix.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

@a = internal global [16 x [16 x i64]] zeroinitializer, align 16, !dbg !0
@b = internal global [16 x [16 x i64]] zeroinitializer, align 16, !dbg !16
@product = internal global [16 x [16 x i64]] zeroinitializer, align 16, !dbg !22
@.str = private unnamed_addr constant [5 x i8] c"%ld\0A\00", align 1, !dbg !10

; Function Attrs: nofree noinline norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @multiply(i32 noundef %n, ptr noundef writeonly captures(none) %out, ptr noundef readonly captures(none) %left, ptr noundef readonly captures(none) %right) local_unnamed_addr #0 !dbg !36 {
entry:
    #dbg_value(i32 %n, !44, !DIExpression(), !58)
    #dbg_value(ptr %out, !45, !DIExpression(), !58)
    #dbg_value(ptr %left, !46, !DIExpression(), !58)
    #dbg_value(ptr %right, !47, !DIExpression(), !58)
    #dbg_value(i32 0, !48, !DIExpression(), !59)
  %cmp42 = icmp sgt i32 %n, 0, !dbg !60
  br i1 %cmp42, label %for.cond1.preheader.lr.ph, label %for.cond.cleanup, !dbg !61

for.cond1.preheader.lr.ph:                        ; preds = %entry
  %wide.trip.count53 = zext nneg i32 %n to i64, !dbg !62
  %wide.trip.count48 = zext nneg i32 %n to i64
  %wide.trip.count = zext nneg i32 %n to i64
  br label %for.cond1.preheader, !dbg !61

for.cond1.preheader:                              ; preds = %for.cond1.preheader.lr.ph, %for.cond.cleanup3
  %indvars.iv50 = phi i64 [ 0, %for.cond1.preheader.lr.ph ], [ %indvars.iv.next51, %for.cond.cleanup3 ]
    #dbg_value(i64 %indvars.iv50, !48, !DIExpression(), !59)
    #dbg_value(i32 0, !50, !DIExpression(), !63)
  %arrayidx = getelementptr inbounds nuw [16 x i64], ptr %left, i64 %indvars.iv50
  %arrayidx16 = getelementptr inbounds nuw [16 x i64], ptr %out, i64 %indvars.iv50
  br label %for.cond5.preheader, !dbg !64

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3, %entry
  ret void, !dbg !65

for.cond5.preheader:                              ; preds = %for.cond1.preheader, %for.cond.cleanup7
  %indvars.iv45 = phi i64 [ 0, %for.cond1.preheader ], [ %indvars.iv.next46, %for.cond.cleanup7 ]
    #dbg_value(i64 %indvars.iv45, !50, !DIExpression(), !63)
    #dbg_value(i32 0, !56, !DIExpression(), !66)
    #dbg_value(i64 0, !53, !DIExpression(), !67)
  %invariant.gep = getelementptr inbounds nuw i64, ptr %right, i64 %indvars.iv45, !dbg !68
  br label %for.body8, !dbg !68

for.cond.cleanup3:                                ; preds = %for.cond.cleanup7
  %indvars.iv.next51 = add nuw nsw i64 %indvars.iv50, 1, !dbg !69
    #dbg_value(i64 %indvars.iv.next51, !48, !DIExpression(), !59)
  %exitcond54.not = icmp eq i64 %indvars.iv.next51, %wide.trip.count53, !dbg !62
  br i1 %exitcond54.not, label %for.cond.cleanup, label %for.cond1.preheader, !dbg !70, !llvm.loop !71

for.cond.cleanup7:                                ; preds = %for.body8
  %arrayidx18 = getelementptr inbounds nuw i64, ptr %arrayidx16, i64 %indvars.iv45, !dbg !76
  store i64 %add, ptr %arrayidx18, align 8, !dbg !77, !tbaa !78
  %indvars.iv.next46 = add nuw nsw i64 %indvars.iv45, 1, !dbg !80
    #dbg_value(i64 %indvars.iv.next46, !50, !DIExpression(), !63)
  %exitcond49.not = icmp eq i64 %indvars.iv.next46, %wide.trip.count48, !dbg !81
  br i1 %exitcond49.not, label %for.cond.cleanup3, label %for.cond5.preheader, !dbg !82, !llvm.loop !83

for.body8:                                        ; preds = %for.cond5.preheader, %for.body8
  %indvars.iv = phi i64 [ 0, %for.cond5.preheader ], [ %indvars.iv.next, %for.body8 ]
  %total.038 = phi i64 [ 0, %for.cond5.preheader ], [ %add, %for.body8 ]
    #dbg_value(i64 %indvars.iv, !56, !DIExpression(), !66)
    #dbg_value(i64 %total.038, !53, !DIExpression(), !67)
  %arrayidx10 = getelementptr inbounds nuw i64, ptr %arrayidx, i64 %indvars.iv, !dbg !86
  %0 = load i64, ptr %arrayidx10, align 8, !dbg !86, !tbaa !78
  %gep = getelementptr inbounds nuw [16 x i64], ptr %invariant.gep, i64 %indvars.iv, !dbg !88
  %1 = load i64, ptr %gep, align 8, !dbg !88, !tbaa !78
  %mul = mul nsw i64 %1, %0, !dbg !89
  %add = add nsw i64 %mul, %total.038, !dbg !90
    #dbg_value(i64 %add, !53, !DIExpression(), !67)
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1, !dbg !91
    #dbg_value(i64 %indvars.iv.next, !56, !DIExpression(), !66)
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count, !dbg !92
  br i1 %exitcond.not, label %for.cond.cleanup7, label %for.body8, !dbg !93, !llvm.loop !94
}

; Function Attrs: nofree noinline nosync nounwind memory(none) uwtable
define dso_local i64 @power(i64 noundef %base, i32 noundef %exponent) local_unnamed_addr #1 !dbg !97 {
entry:
    #dbg_value(i64 %base, !101, !DIExpression(), !104)
    #dbg_value(i32 %exponent, !102, !DIExpression(), !104)
  %cmp = icmp eq i32 %exponent, 0, !dbg !105
  br i1 %cmp, label %common.ret, label %if.end, !dbg !107

common.ret:                                       ; preds = %entry, %if.end
  %common.ret.op = phi i64 [ %spec.select, %if.end ], [ 1, %entry ]
  ret i64 %common.ret.op, !dbg !108

if.end:                                           ; preds = %entry
  %div9 = lshr i32 %exponent, 1, !dbg !109
  %call = tail call i64 @power(i64 noundef %base, i32 noundef %div9), !dbg !110
    #dbg_value(i64 %call, !103, !DIExpression(), !104)
  %rem = and i32 %exponent, 1, !dbg !111
  %tobool.not = icmp eq i32 %rem, 0, !dbg !112
  %mul2 = mul nsw i64 %call, %call, !dbg !113
  %mul1 = select i1 %tobool.not, i64 1, i64 %base, !dbg !114
  %spec.select = mul nsw i64 %mul2, %mul1, !dbg !114
  br label %common.ret, !dbg !108
}

; Function Attrs: nofree noinline nounwind uwtable
define dso_local noundef i32 @main() local_unnamed_addr #2 !dbg !115 {
entry:
  tail call fastcc void @fill(ptr noundef nonnull @a, i64 noundef 3), !dbg !121
  tail call fastcc void @fill(ptr noundef nonnull @b, i64 noundef 5), !dbg !122
  tail call void @multiply(i32 noundef 16, ptr noundef nonnull @product, ptr noundef nonnull @a, ptr noundef nonnull @b), !dbg !123
    #dbg_value(i32 0, !119, !DIExpression(), !124)
  br label %for.body, !dbg !125

for.cond.cleanup:                                 ; preds = %for.body
  ret i32 0, !dbg !126

for.body:                                         ; preds = %entry, %for.body
  %indvars.iv = phi i64 [ 0, %entry ], [ %indvars.iv.next, %for.body ]
    #dbg_value(i64 %indvars.iv, !119, !DIExpression(), !124)
  %arrayidx = getelementptr inbounds nuw [16 x i64], ptr @product, i64 %indvars.iv, !dbg !127
  %arrayidx2 = getelementptr inbounds nuw i64, ptr %arrayidx, i64 %indvars.iv, !dbg !127
  %0 = load i64, ptr %arrayidx2, align 8, !dbg !127, !tbaa !78
  %call = tail call i64 @power(i64 noundef %0, i32 noundef 3), !dbg !129
  %call3 = tail call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str, i64 noundef %call), !dbg !130
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1, !dbg !131
    #dbg_value(i64 %indvars.iv.next, !119, !DIExpression(), !124)
  %exitcond.not = icmp eq i64 %indvars.iv.next, 16, !dbg !132
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !dbg !133, !llvm.loop !134
}

; Function Attrs: nofree noinline norecurse nosync nounwind memory(argmem: write) uwtable
define internal fastcc void @fill(ptr noundef writeonly captures(none) %matrix, i64 noundef range(i64 3, 6) %seed) unnamed_addr #3 !dbg !137 {
entry:
    #dbg_value(ptr %matrix, !141, !DIExpression(), !148)
    #dbg_value(i64 %seed, !142, !DIExpression(), !148)
    #dbg_value(i32 0, !143, !DIExpression(), !149)
  br label %for.cond1.preheader, !dbg !150

for.cond1.preheader:                              ; preds = %entry, %for.cond.cleanup3
  %indvars.iv20 = phi i64 [ 0, %entry ], [ %indvars.iv.next21, %for.cond.cleanup3 ]
    #dbg_value(i64 %indvars.iv20, !143, !DIExpression(), !149)
  %mul = mul nuw nsw i64 %seed, %indvars.iv20
  %arrayidx = getelementptr inbounds nuw [16 x i64], ptr %matrix, i64 %indvars.iv20
    #dbg_value(i32 0, !145, !DIExpression(), !151)
  br label %for.body4, !dbg !152

for.cond.cleanup:                                 ; preds = %for.cond.cleanup3
  ret void, !dbg !153

for.cond.cleanup3:                                ; preds = %for.body4
  %indvars.iv.next21 = add nuw nsw i64 %indvars.iv20, 1, !dbg !154
    #dbg_value(i64 %indvars.iv.next21, !143, !DIExpression(), !149)
  %exitcond23.not = icmp eq i64 %indvars.iv.next21, 16, !dbg !155
  br i1 %exitcond23.not, label %for.cond.cleanup, label %for.cond1.preheader, !dbg !156, !llvm.loop !157

for.body4:                                        ; preds = %for.cond1.preheader, %for.body4
  %indvars.iv = phi i64 [ 0, %for.cond1.preheader ], [ %indvars.iv.next, %for.body4 ]
    #dbg_value(i64 %indvars.iv, !145, !DIExpression(), !151)
  %add = add nuw nsw i64 %mul, %indvars.iv, !dbg !160
  %rem = urem i64 %add, 7, !dbg !162
  %arrayidx7 = getelementptr inbounds nuw i64, ptr %arrayidx, i64 %indvars.iv, !dbg !163
  store i64 %rem, ptr %arrayidx7, align 8, !dbg !164, !tbaa !78
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1, !dbg !165
    #dbg_value(i64 %indvars.iv.next, !145, !DIExpression(), !151)
  %exitcond.not = icmp eq i64 %indvars.iv.next, 16, !dbg !166
  br i1 %exitcond.not, label %for.cond.cleanup3, label %for.body4, !dbg !167, !llvm.loop !168
}

; Function Attrs: nofree nounwind
declare !dbg !171 noundef i32 @printf(ptr noundef readonly captures(none), ...) local_unnamed_addr #4

attributes #0 = { nofree noinline norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nofree noinline nosync nounwind memory(none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { nofree noinline nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nofree noinline norecurse nosync nounwind memory(argmem: write) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nofree nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!24, !25, !26, !27, !28, !29, !30}
!llvm.ident = !{!31}
!llvm.errno.tbaa = !{!32}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "a", scope: !2, file: !3, line: 9, type: !18, isLocal: true, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !4, globals: !9, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "matrix.c", directory: ".", checksumkind: CSK_MD5, checksum: "2533631e76de7807b85b7c3a67595f1e")
!4 = !{!5}
!5 = !DICompositeType(tag: DW_TAG_enumeration_type, file: !3, line: 7, baseType: !6, size: 32, elements: !7)
!6 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!7 = !{!8}
!8 = !DIEnumerator(name: "N", value: 16)
!9 = !{!10, !0, !16, !22}
!10 = !DIGlobalVariableExpression(var: !11, expr: !DIExpression())
!11 = distinct !DIGlobalVariable(scope: null, file: !3, line: 39, type: !12, isLocal: true, isDefinition: true)
!12 = !DICompositeType(tag: DW_TAG_array_type, baseType: !13, size: 40, elements: !14)
!13 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!14 = !{!15}
!15 = !DISubrange(count: 5)
!16 = !DIGlobalVariableExpression(var: !17, expr: !DIExpression())
!17 = distinct !DIGlobalVariable(name: "b", scope: !2, file: !3, line: 9, type: !18, isLocal: true, isDefinition: true)
!18 = !DICompositeType(tag: DW_TAG_array_type, baseType: !19, size: 16384, elements: !20)
!19 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!20 = !{!21, !21}
!21 = !DISubrange(count: 16)
!22 = !DIGlobalVariableExpression(var: !23, expr: !DIExpression())
!23 = distinct !DIGlobalVariable(name: "product", scope: !2, file: !3, line: 9, type: !18, isLocal: true, isDefinition: true)
!24 = !{i32 7, !"Dwarf Version", i32 5}
!25 = !{i32 2, !"Debug Info Version", i32 3}
!26 = !{i32 1, !"wchar_size", i32 4}
!27 = !{i32 8, !"PIC Level", i32 2}
!28 = !{i32 7, !"PIE Level", i32 2}
!29 = !{i32 7, !"uwtable", i32 2}
!30 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!31 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!32 = !{!33, !33, i64 0}
!33 = !{!"int", !34, i64 0}
!34 = !{!"omnipotent char", !35, i64 0}
!35 = !{!"Simple C/C++ TBAA"}
!36 = distinct !DISubprogram(name: "multiply", scope: !3, file: !3, line: 17, type: !37, scopeLine: 17, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !43, keyInstructions: true)
!37 = !DISubroutineType(types: !38)
!38 = !{null, !39, !40, !40, !40}
!39 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!40 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !41, size: 64)
!41 = !DICompositeType(tag: DW_TAG_array_type, baseType: !19, size: 1024, elements: !42)
!42 = !{!21}
!43 = !{!44, !45, !46, !47, !48, !50, !53, !56}
!44 = !DILocalVariable(name: "n", arg: 1, scope: !36, file: !3, line: 17, type: !39)
!45 = !DILocalVariable(name: "out", arg: 2, scope: !36, file: !3, line: 17, type: !40)
!46 = !DILocalVariable(name: "left", arg: 3, scope: !36, file: !3, line: 17, type: !40)
!47 = !DILocalVariable(name: "right", arg: 4, scope: !36, file: !3, line: 17, type: !40)
!48 = !DILocalVariable(name: "i", scope: !49, file: !3, line: 18, type: !39)
!49 = distinct !DILexicalBlock(scope: !36, file: !3, line: 18, column: 3)
!50 = !DILocalVariable(name: "j", scope: !51, file: !3, line: 19, type: !39)
!51 = distinct !DILexicalBlock(scope: !52, file: !3, line: 19, column: 5)
!52 = distinct !DILexicalBlock(scope: !49, file: !3, line: 18, column: 3)
!53 = !DILocalVariable(name: "total", scope: !54, file: !3, line: 20, type: !19)
!54 = distinct !DILexicalBlock(scope: !55, file: !3, line: 19, column: 33)
!55 = distinct !DILexicalBlock(scope: !51, file: !3, line: 19, column: 5)
!56 = !DILocalVariable(name: "k", scope: !57, file: !3, line: 21, type: !39)
!57 = distinct !DILexicalBlock(scope: !54, file: !3, line: 21, column: 7)
!58 = !DILocation(line: 0, scope: !36)
!59 = !DILocation(line: 0, scope: !49)
!60 = !DILocation(line: 18, column: 21, scope: !52, atomGroup: 24, atomRank: 1)
!61 = !DILocation(line: 18, column: 3, scope: !49, atomGroup: 25, atomRank: 1)
!62 = !DILocation(line: 18, column: 21, scope: !52, atomGroup: 2, atomRank: 1)
!63 = !DILocation(line: 0, scope: !51)
!64 = !DILocation(line: 19, column: 5, scope: !51, atomGroup: 23, atomRank: 1)
!65 = !DILocation(line: 25, column: 1, scope: !36, atomGroup: 19, atomRank: 1)
!66 = !DILocation(line: 0, scope: !57)
!67 = !DILocation(line: 0, scope: !54)
!68 = !DILocation(line: 21, column: 7, scope: !57, atomGroup: 21, atomRank: 1)
!69 = !DILocation(line: 18, column: 27, scope: !52, atomGroup: 17, atomRank: 2)
!70 = !DILocation(line: 18, column: 3, scope: !49, atomGroup: 3, atomRank: 1)
!71 = distinct !{!71, !72, !73, !74, !75}
!72 = !DILocation(line: 18, column: 3, scope: !49)
!73 = !DILocation(line: 24, column: 5, scope: !49)
!74 = !{!"llvm.loop.mustprogress"}
!75 = !{!"llvm.loop.unroll.disable"}
!76 = !DILocation(line: 23, column: 7, scope: !54)
!77 = !DILocation(line: 23, column: 17, scope: !54, atomGroup: 14, atomRank: 1)
!78 = !{!79, !79, i64 0}
!79 = !{!"long", !34, i64 0}
!80 = !DILocation(line: 19, column: 29, scope: !55, atomGroup: 15, atomRank: 2)
!81 = !DILocation(line: 19, column: 23, scope: !55, atomGroup: 5, atomRank: 1)
!82 = !DILocation(line: 19, column: 5, scope: !51, atomGroup: 6, atomRank: 1)
!83 = distinct !{!83, !84, !85, !74, !75}
!84 = !DILocation(line: 19, column: 5, scope: !51)
!85 = !DILocation(line: 24, column: 5, scope: !51)
!86 = !DILocation(line: 22, column: 18, scope: !87)
!87 = distinct !DILexicalBlock(scope: !57, file: !3, line: 21, column: 7)
!88 = !DILocation(line: 22, column: 31, scope: !87)
!89 = !DILocation(line: 22, column: 29, scope: !87)
!90 = !DILocation(line: 22, column: 15, scope: !87, atomGroup: 11, atomRank: 2)
!91 = !DILocation(line: 21, column: 31, scope: !87, atomGroup: 12, atomRank: 2)
!92 = !DILocation(line: 21, column: 25, scope: !87, atomGroup: 9, atomRank: 1)
!93 = !DILocation(line: 21, column: 7, scope: !57, atomGroup: 10, atomRank: 1)
!94 = distinct !{!94, !95, !96, !74, !75}
!95 = !DILocation(line: 21, column: 7, scope: !57)
!96 = !DILocation(line: 22, column: 41, scope: !57)
!97 = distinct !DISubprogram(name: "power", scope: !3, file: !3, line: 27, type: !98, scopeLine: 27, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !100, keyInstructions: true)
!98 = !DISubroutineType(types: !99)
!99 = !{!19, !19, !6}
!100 = !{!101, !102, !103}
!101 = !DILocalVariable(name: "base", arg: 1, scope: !97, file: !3, line: 27, type: !19)
!102 = !DILocalVariable(name: "exponent", arg: 2, scope: !97, file: !3, line: 27, type: !6)
!103 = !DILocalVariable(name: "half", scope: !97, file: !3, line: 30, type: !19)
!104 = !DILocation(line: 0, scope: !97)
!105 = !DILocation(line: 28, column: 16, scope: !106, atomGroup: 1, atomRank: 2)
!106 = distinct !DILexicalBlock(scope: !97, file: !3, line: 28, column: 7)
!107 = !DILocation(line: 28, column: 16, scope: !106, atomGroup: 1, atomRank: 1)
!108 = !DILocation(line: 32, column: 1, scope: !97, atomGroup: 6, atomRank: 1)
!109 = !DILocation(line: 30, column: 36, scope: !97)
!110 = !DILocation(line: 30, column: 15, scope: !97, atomGroup: 3, atomRank: 2)
!111 = !DILocation(line: 31, column: 19, scope: !97)
!112 = !DILocation(line: 31, column: 19, scope: !97, atomGroup: 5, atomRank: 2)
!113 = !DILocation(line: 31, scope: !97)
!114 = !DILocation(line: 31, column: 10, scope: !97, atomGroup: 5, atomRank: 1)
!115 = distinct !DISubprogram(name: "main", scope: !3, file: !3, line: 34, type: !116, scopeLine: 34, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !118, keyInstructions: true)
!116 = !DISubroutineType(types: !117)
!117 = !{!39}
!118 = !{!119}
!119 = !DILocalVariable(name: "i", scope: !120, file: !3, line: 38, type: !39)
!120 = distinct !DILexicalBlock(scope: !115, file: !3, line: 38, column: 3)
!121 = !DILocation(line: 35, column: 3, scope: !115)
!122 = !DILocation(line: 36, column: 3, scope: !115)
!123 = !DILocation(line: 37, column: 3, scope: !115)
!124 = !DILocation(line: 0, scope: !120)
!125 = !DILocation(line: 38, column: 3, scope: !120, atomGroup: 31, atomRank: 1)
!126 = !DILocation(line: 40, column: 3, scope: !115, atomGroup: 6, atomRank: 1)
!127 = !DILocation(line: 39, column: 27, scope: !128)
!128 = distinct !DILexicalBlock(scope: !120, file: !3, line: 38, column: 3)
!129 = !DILocation(line: 39, column: 21, scope: !128)
!130 = !DILocation(line: 39, column: 5, scope: !128)
!131 = !DILocation(line: 38, column: 27, scope: !128, atomGroup: 4, atomRank: 2)
!132 = !DILocation(line: 38, column: 21, scope: !128, atomGroup: 2, atomRank: 1)
!133 = !DILocation(line: 38, column: 3, scope: !120, atomGroup: 3, atomRank: 1)
!134 = distinct !{!134, !135, !136, !74, !75}
!135 = !DILocation(line: 38, column: 3, scope: !120)
!136 = !DILocation(line: 39, column: 44, scope: !120)
!137 = distinct !DISubprogram(name: "fill", scope: !3, file: !3, line: 11, type: !138, scopeLine: 11, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !140, keyInstructions: true)
!138 = !DISubroutineType(types: !139)
!139 = !{null, !40, !19}
!140 = !{!141, !142, !143, !145}
!141 = !DILocalVariable(name: "matrix", arg: 1, scope: !137, file: !3, line: 11, type: !40)
!142 = !DILocalVariable(name: "seed", arg: 2, scope: !137, file: !3, line: 11, type: !19)
!143 = !DILocalVariable(name: "row", scope: !144, file: !3, line: 12, type: !39)
!144 = distinct !DILexicalBlock(scope: !137, file: !3, line: 12, column: 3)
!145 = !DILocalVariable(name: "column", scope: !146, file: !3, line: 13, type: !39)
!146 = distinct !DILexicalBlock(scope: !147, file: !3, line: 13, column: 5)
!147 = distinct !DILexicalBlock(scope: !144, file: !3, line: 12, column: 3)
!148 = !DILocation(line: 0, scope: !137)
!149 = !DILocation(line: 0, scope: !144)
!150 = !DILocation(line: 12, column: 3, scope: !144, atomGroup: 29, atomRank: 1)
!151 = !DILocation(line: 0, scope: !146)
!152 = !DILocation(line: 13, column: 5, scope: !146, atomGroup: 27, atomRank: 1)
!153 = !DILocation(line: 15, column: 1, scope: !137, atomGroup: 12, atomRank: 1)
!154 = !DILocation(line: 12, column: 33, scope: !147, atomGroup: 10, atomRank: 2)
!155 = !DILocation(line: 12, column: 25, scope: !147, atomGroup: 2, atomRank: 1)
!156 = !DILocation(line: 12, column: 3, scope: !144, atomGroup: 3, atomRank: 1)
!157 = distinct !{!157, !158, !159, !74, !75}
!158 = !DILocation(line: 12, column: 3, scope: !144)
!159 = !DILocation(line: 14, column: 53, scope: !144)
!160 = !DILocation(line: 14, column: 41, scope: !161)
!161 = distinct !DILexicalBlock(scope: !146, file: !3, line: 13, column: 5)
!162 = !DILocation(line: 14, column: 51, scope: !161, atomGroup: 7, atomRank: 2)
!163 = !DILocation(line: 14, column: 7, scope: !161)
!164 = !DILocation(line: 14, column: 27, scope: !161, atomGroup: 7, atomRank: 1)
!165 = !DILocation(line: 13, column: 44, scope: !161, atomGroup: 8, atomRank: 2)
!166 = !DILocation(line: 13, column: 33, scope: !161, atomGroup: 5, atomRank: 1)
!167 = !DILocation(line: 13, column: 5, scope: !146, atomGroup: 6, atomRank: 1)
!168 = distinct !{!168, !169, !170, !74, !75}
!169 = !DILocation(line: 13, column: 5, scope: !146)
!170 = !DILocation(line: 14, column: 53, scope: !146)
!171 = !DISubprogram(name: "printf", scope: !3, file: !3, line: 5, type: !172, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!172 = !DISubroutineType(types: !173)
!173 = !{!39, !174, null}
!174 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !175, size: 64)
!175 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !13)
