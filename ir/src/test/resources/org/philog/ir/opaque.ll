; Every form of the text, written just as the printer writes it.
source_filename = "forms.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

module asm "nop"

%pair = type { i32, ptr }
%"quoted name" = type <{ i8, %pair }>
%hidden = type opaque

$shared = comdat any

@0 = private unnamed_addr constant [5 x i8] c"a\22\\\FF\00", align 1
@"a b" = internal thread_local(initialexec) global i128 -170141183460469231731687303715884105728, section ".tdata", align 16
@far = addrspace(1) externally_initialized global <2 x i16> <i16 1, i16 poison>, !note !1 #1
@outside = external dso_local global %hidden
@floats = global { half, bfloat, float, double, x86_fp80, fp128, ppc_fp128 } { half 0xH3C00, bfloat 0xR3F80, float 0x3FB99999A0000000, double -2.500000e-03, x86_fp80 0xK3FFF8000000000000000, fp128 0xL00000000000000003FFF000000000000, ppc_fp128 0xM3FF00000000000000000000000000000 }
@packed = weak_odr global %"quoted name" <{ i8 1, %pair { i32 2, ptr getelementptr inbounds inrange(-1, 3) (i8, ptr @0, i64 1) } }>, comdat($shared)
@distance = global i64 sub (i64 ptrtoint (ptr @packed to i64), i64 ptrtoint (ptr dso_local_equivalent @memory to i64))
@table = global [3 x ptr] [ptr blockaddress(@jumps, %2), ptr no_cfi @memory, ptr ptrauth (ptr @packed, i32 2, i64 7)]
@same = hidden alias i32, ptr @packed
@chosen = ifunc void (), ptr @resolve

declare !note !1 i32 @printf(ptr noundef captures(none), ...) #0

declare i32 @personality(...)

declare void @may_throw()

declare void @llvm.assume(i1)

define internal ptr @resolve() prefix i32 7 {
  ret ptr @may_throw
}

define fastcc noundef i32 @arithmetic(i32 range(i32 0, 9) %0, double %x, <4 x i32> %v) local_unnamed_addr section "hot" align 16 gc "shadow-stack" {
  %2 = add nuw nsw i32 %0, -1
  %3 = udiv exact i32 %2, 3
  %4 = or disjoint i32 %3, 1
  %5 = zext nneg i32 %4 to i64
  %6 = icmp samesign ult i64 %5, 8
  %"two words" = fadd fast double %x, 1.000000e+00
  %7 = fneg nnan ninf double %"two words"
  %8 = fcmp uno double %7, 0.000000e+00
  %9 = select i1 %8, <4 x i32> %v, <4 x i32> splat (i32 1)
  %10 = shufflevector <4 x i32> %9, <4 x i32> undef, <2 x i32> <i32 0, i32 5>
  %11 = insertelement <2 x i32> %10, i32 %4, i64 0
  %12 = extractelement <2 x i32> %11, i32 1
  %13 = insertvalue { i8, [2 x i32] } zeroinitializer, i32 %12, 1, 0
  %14 = extractvalue { i8, [2 x i32] } %13, 1, 0, !note !1
  %15 = freeze i32 %14
  call void @llvm.assume(i1 true) [ "nonnull"(ptr @0), "cold"() ]
  ret i32 %15
}

define void @memory(ptr byval(%pair) align 8 %p, i64 %n, ...) {
entry:
  %slot = alloca %pair, i64 %n, align 8
  %scalable = alloca <vscale x 2 x i64>
  %field = getelementptr inbounds nuw %pair, ptr %slot, i64 0, i32 1
  %lanes = getelementptr i8, ptr %p, <2 x i64> <i64 0, i64 1>
  %a = load atomic volatile i32, ptr %p syncscope("singlethread") acquire, align 4
  store i32 %a, ptr %field, align 4, !nontemporal !2
  %b = cmpxchg weak ptr %p, i32 %a, i32 0 acq_rel monotonic, align 4
  %c = atomicrmw volatile umax ptr %p, i32 1 seq_cst
  fence release
  %d = va_arg ptr %p, double
  %e = tail call i32 (ptr, ...) @printf(ptr noundef @0, double %d) nounwind #1
  %f = call i32 asm sideeffect "mov $1, $0", "=r,r"(i32 %e)
  musttail call void (ptr, i64, ...) @memory(ptr byval(%pair) align 8 %p, i64 %n, ...)
  ret void
}

define i32 @jumps(i32 %x, ptr %to) personality ptr @personality {
  switch i32 %x, label %1 [
    i32 0, label %2
    i32 1, label %2
  ]

1:                                                ; preds = %0
  indirectbr ptr %to, [label %2, label %asm]

2:                                                ; preds = %0, %0, %1, %try
  %3 = phi i32 [ 0, %0 ], [ 0, %0 ], [ 1, %1 ], [ %later, %try ]
  ret i32 %3

asm:                                              ; preds = %1
  callbr void asm "", "!i"()
          to label %try [label %end]

try:                                              ; preds = %asm
  %later = invoke i32 (ptr, ...) @printf(ptr null)
          to label %2 unwind label %pad

pad:                                              ; preds = %try
  %caught = landingpad { ptr, i32 }
          cleanup
          catch ptr @0
          filter [1 x ptr] [ptr @0]
  resume { ptr, i32 } %caught

end:                                              ; preds = %asm
  unreachable
}

define void @funclets() personality ptr @personality {
entry:
  invoke void @may_throw()
          to label %done unwind label %dispatch

dispatch:                                         ; preds = %entry
  %switch = catchswitch within none [label %catch] unwind label %cleanup

catch:                                            ; preds = %dispatch
  %pad = catchpad within %switch [ptr null, i32 64]
  catchret from %pad to label %done

cleanup:                                          ; preds = %dispatch
  %clean = cleanuppad within none []
  call void @may_throw() [ "funclet"(token %clean) ]
  cleanupret from %clean unwind to caller

done:                                             ; preds = %entry, %catch
  ret void
}

define i32 @described(i32 %n) !dbg !5 {
entry:
    #dbg_value(!DIArgList(i32 %n, i32 1), !6, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus), !7)
  %twice = shl i32 %n, 1, !dbg !7
    #dbg_value(i32 %twice, !6, !DIExpression(), !7)
  ret i32 %twice, !dbg !7
}

attributes #0 = { nofree alignstack=16 memory(read, argmem: readwrite) "key"="value" }
attributes #1 = { "marked" }

!llvm.dbg.cu = !{!3}
!llvm.module.flags = !{!0}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !{!1, null, ptr @resolve, !{!"inner"}}
!2 = !{i32 1}
!3 = distinct !DICompileUnit(language: DW_LANG_C11, file: !4, emissionKind: FullDebug)
!4 = !DIFile(filename: "caf\C3\A9.c", directory: "/")
!5 = distinct !DISubprogram(name: "described", file: !4, line: 3, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !3, retainedNodes: !{!6})
!6 = !DILocalVariable(name: "n", scope: !5, type: !8)
!7 = !DILocation(line: 4, column: 9, scope: !5)
!8 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
