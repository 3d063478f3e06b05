; The local tier: offsets, objects, noalias, types and scopes.
@g = global i32 0
@kept = global ptr null
declare void @unknown()
declare void @borrow(ptr nocapture)
declare void @llvm.experimental.noalias.scope.decl(metadata)

define void @fields(ptr %p, i64 %i) {
entry:
  %y = getelementptr i8, ptr %p, i64 4
  store i32 1, ptr %p
  %apart = load i32, ptr %y
  %wide = load i64, ptr %p
  %at = getelementptr i32, ptr %p, i64 %i
  %i1 = add i64 %i, 1
  %next = getelementptr i32, ptr %p, i64 %i1
  %same = getelementptr i8, ptr %at, i64 4
  %a = load i32, ptr %at
  %b = load i32, ptr %next
  ret void
}
; NEVER: may_overlap("@fields:%entry#1", "@fields:%apart")
; HOLDS: may_overlap("@fields:%apart", "@fields:%wide"), may_overlap("@fields:%entry#1", "@fields:%a")
; NEVER: may_overlap("@fields:%a", "@fields:%b")
; NEVER: may_alias("@fields:%p", "@fields:%y")
; HOLDS: must_alias("@fields:%next", "@fields:%same"), may_alias("@fields:%next", "@fields:%same")
; NEVER: must_alias("@fields:%next", "@fields:%at")

; One iteration's second field is the next one's first.
define void @walk(ptr %start, i1 %c) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %start, %entry ], [ %q, %loop ]
  %q = getelementptr i8, ptr %p, i64 4
  store i32 1, ptr %p
  %x = load i32, ptr %q
  br i1 %c, label %loop, label %exit
exit:
  ret void
}
; HOLDS: may_overlap("@walk:%loop#2", "@walk:%x"), may_alias("@walk:%p", "@walk:%q")

define void @restricted(ptr noalias %to, ptr noalias %from, ptr noalias %leaked) {
entry:
  store i32 1, ptr %to
  store i32 1, ptr %leaked
  store ptr %leaked, ptr @kept
  %loaded = load ptr, ptr @kept
  %x = load i32, ptr %from
  %y = load i32, ptr %to
  %z = load i32, ptr %loaded
  ret void
}
; HOLDS: never_overlap("@restricted:%entry#0", "@restricted:%x"), never_overlap("@restricted:%entry#0", "@restricted:%z")
; NOTE: `noalias` says nothing of two reads, nor of a pointer that may be a copy of the argument.
; NEVER: never_overlap("@restricted:%x", "@restricted:%y")
; NEVER: never_overlap("@restricted:%entry#1", "@restricted:%z")
; QUERY: captured(object)
; ROW: @restricted:%leaked
; ROW: @sources:%shared

define void @typed(ptr %p, ptr %q) {
entry:
  store i32 1, ptr %p, !tbaa !10
  %float = load float, ptr %q, !tbaa !11
  %char = load i8, ptr %q, !tbaa !12
  %int = load i32, ptr %q, !tbaa !13
  %other_field = load i32, ptr %q, !tbaa !14
  %nested = load i32, ptr %q, !tbaa !15
  %foreign = load i32, ptr %q, !tbaa !16
  %pun = load float, ptr %p, !tbaa !11
  ret void
}
; QUERY: never_overlap("@typed:%entry#0", i)
; ROW: @typed:%float
; ROW: @typed:%other_field

define void @scoped(ptr %p, ptr %q, i1 %c) {
entry:
  call void @llvm.experimental.noalias.scope.decl(metadata !23)
  store i32 1, ptr %p, !alias.scope !23
  %excluded = load i32, ptr %q, !noalias !23
  %plain = load i32, ptr %q
  br label %loop
loop:
  call void @llvm.experimental.noalias.scope.decl(metadata !25)
  store i32 1, ptr %p, !alias.scope !25
  %this_iteration = load i32, ptr %q, !noalias !25
  br i1 %c, label %loop, label %exit
exit:
  ret void
}
; QUERY: store(s, _, _), instruction_function(s, "@scoped"), never_overlap(s, i)
; ROW: @scoped:%entry#1 | @scoped:%excluded

define internal void @set_second(ptr %p) {
  %second = getelementptr i8, ptr %p, i64 4
  store i32 0, ptr %second
  ret void
}

define void @sources(ptr %p, i1 %c) {
entry:
  %own = alloca i32
  %shared = alloca i32
  store ptr %shared, ptr @kept
  store i32 1, ptr %own
  store i32 1, ptr %shared
  call void @unknown()
  %kept = load i32, ptr %own
  %lost = load i32, ptr %shared
  call void @borrow(ptr %own)
  %lent = load i32, ptr %own
  store i32 2, ptr %p
  call void @set_second(ptr %p)
  %beside = load i32, ptr %p
  %narrow = load i8, ptr %p
  br label %loop
loop:
  %again = load i32, ptr %p
  store i32 3, ptr @g
  br i1 %c, label %loop, label %exit
exit:
  %last = load i32, ptr @g
  ret void
}
; QUERY: load_source(i, s), instruction_function(i, "@sources")
; ROW: @sources:%kept   | @sources:%entry#3
; ROW: @sources:%beside | @sources:%entry#10
; ROW: @sources:%last   | @sources:%loop#1

; A `float` may take the place of an `int`, and a `char` may then read it.
define void @retyped(ptr %p, ptr %q) {
entry:
  store i32 1, ptr %p, !tbaa !13
  store float 1.0, ptr %q, !tbaa !11
  %as_int = load i32, ptr %p, !tbaa !13
  %as_bytes = load i32, ptr %p, !tbaa !12
  ret void
}
; QUERY: load_source(i, "@retyped:%entry#0")
; ROW: @retyped:%as_int

; RULE: .init between = WritesBetween
; RULE: between.asked("@sources:%beside", "@sources:%again"). between.asked("@sources:%kept", "@sources:%lost").
; QUERY: between.clobber(from, _, w)
; ROW: @sources:%beside | @sources:%loop#1
; QUERY: between.unchanged(from, _)
; ROW: @sources:%kept

!0 = !{!"C"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!"point", !2, i64 0, !2, i64 4}
!5 = !{!"dot", !3, i64 0, !4, i64 4}
!6 = !{!"another language"}
!7 = !{!"word", !6, i64 0}
!10 = !{!4, !2, i64 0}
!11 = !{!3, !3, i64 0}
!12 = !{!1, !1, i64 0}
!13 = !{!2, !2, i64 0}
!14 = !{!4, !2, i64 4}
!15 = !{!5, !2, i64 4}
!16 = !{!7, !7, i64 0}
!20 = distinct !{!20}
!21 = distinct !{!21}
!22 = distinct !{!22, !20}
!23 = !{!22}
!24 = distinct !{!24, !21}
!25 = !{!24}
