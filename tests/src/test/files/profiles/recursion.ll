; LLVM's instrumentation gives plain counts. Each call of @walk goes 10 deep, and the clone takes
; one of the two descents whole.
; OPT: -p specialize --policy all
; QUERY: entry_count(f, n)
; ROW: @main | 1
; ROW: @walk | 10
; ROW: @walk.specialized.1 | 10

define void @walk(ptr %visit, i32 %depth) !prof !1 {
entry:
  call void %visit()
  %deeper = icmp sgt i32 %depth, 0
  br i1 %deeper, label %descend, label %done, !prof !2
descend:
  %less = sub i32 %depth, 1
  call void @walk(ptr %visit, i32 %less)
  br label %done
done:
  ret void
}

declare void @print()

define void @main(ptr %other, i32 %depth) !prof !0 {
  call void @walk(ptr @print, i32 %depth)
  call void @walk(ptr %other, i32 %depth)
  ret void
}

!0 = !{!"function_entry_count", i64 1}
!1 = !{!"function_entry_count", i64 20}
!2 = !{!"branch_weights", i32 18, i32 2}
