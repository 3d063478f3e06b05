; Intervals from arithmetic, conditions, assumptions and attributes.
; HOLDS: value_range("@counter:%i", 0, 200), value_range("@counter:%next", 1, 200)
; HOLDS: value_range("@endless:%i", -2147483648, 2147483647)
; HOLDS: value_range("@masks:%byte", 0, 255), value_range("@masks:%top", 0, 31)
; HOLDS: never_zero("@conditions:%wide"), pinned_operand("@conditions:%real", 0, 5)
; QUERY: redundant(i, n)
; ROW: @masks:%same | 0
; ROW: @masks:%rest | 0
; ROW: @masks:%least | 0

; OPT: -p sccp
declare void @use(...)
declare void @llvm.assume(i1)
declare i32 @llvm.smin.i32(i32, i32)
declare { i8, i1 } @llvm.uadd.with.overflow.i8(i8, i8)

; CHECK-LABEL: @counter(
; CHECK: @use(i1 true)
define void @counter() {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, 200
  br i1 %more, label %body, label %done
body:
  %fits = icmp ult i32 %i, 200
  call void (...) @use(i1 %fits)
  %next = add i32 %i, 1
  br label %head
done:
  ret void
}

; Without nsw the counter wraps around.
; UNCHANGED: @endless
define void @endless() {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %head ]
  %negative = icmp slt i32 %i, 0
  call void (...) @use(i1 %negative)
  %next = add i32 %i, 1
  br label %head
}

; CHECK-LABEL: @masks(
; CHECK: %less = and i32 %byte, 127
; CHECK: @use(i32 %byte, i32 %less, i32 %top, i32 %top)
define void @masks(i8 %c, i32 %x) {
  %byte = zext i8 %c to i32
  %same = and i32 %byte, 255
  %less = and i32 %byte, 127
  %top = lshr i32 %x, 27
  %rest = urem i32 %top, 32
  %least = call i32 @llvm.smin.i32(i32 %top, i32 31)
  call void (...) @use(i32 %same, i32 %less, i32 %rest, i32 %least)
  ret void
}

; CHECK-LABEL: @conditions(
; CHECK: @use(i1 false, i1 %negative)
; CHECK: @use(float 5.000000e+00)
; CHECK: @use(i1 %small)
define void @conditions(i32 %x) {
entry:
  %large = icmp ugt i32 %x, 20
  br i1 %large, label %above, label %below
above:
  %wide = zext i32 %x to i64
  %ten = icmp eq i32 %x, 10
  %negative = icmp slt i32 %x, 0
  call void (...) @use(i1 %ten, i1 %negative)
  br label %join
below:
  %five = icmp eq i32 %x, 5
  br i1 %five, label %exact, label %join
exact:
  %real = sitofp i32 %x to float
  call void (...) @use(float %real)
  br label %join
join:
  %small = icmp ule i32 %x, 20
  call void (...) @use(i1 %small)
  ret void
}

; An assumption says nothing ahead of a call that may not return.
; CHECK-LABEL: @assumed(
; CHECK: @use(i1 %before)
; CHECK: @use(i1 true)
define void @assumed(i32 %x) {
  %before = icmp ult i32 %x, 16
  call void (...) @use(i1 %before)
  %known = icmp ult i32 %x, 10
  call void @llvm.assume(i1 %known)
  %after = icmp ult i32 %x, 16
  call void (...) @use(i1 %after)
  ret void
}

; CHECK-LABEL: @promised(
; CHECK: @use(i1 true, i1 %nine, i1 false, i1 false)
define void @promised(i8 range(i8 0, 10) %x, ptr nonnull %p) {
  %digit = icmp ult i8 %x, 10
  %nine = icmp ult i8 %x, 9
  %y = load i8, ptr %p, !range !0
  %sum = call { i8, i1 } @llvm.uadd.with.overflow.i8(i8 %x, i8 %y)
  %carry = extractvalue { i8, i1 } %sum, 1
  %field = getelementptr inbounds i8, ptr %p, i8 %x
  %null = icmp eq ptr %field, null
  call void (...) @use(i1 %digit, i1 %nine, i1 %carry, i1 %null)
  ret void
}

; Equal pointers need not reach the same memory, and a plain offset may lead to null.
; UNCHANGED: @pointers
@g = global i32 0
define void @pointers(ptr nonnull %p, i64 %n) {
entry:
  %same = icmp eq ptr %p, @g
  br i1 %same, label %equal, label %done
equal:
  %moved = getelementptr i8, ptr %p, i64 %n
  %null = icmp eq ptr %moved, null
  call void (...) @use(ptr %p, i1 %null)
  br label %done
done:
  ret void
}

!0 = !{i8 0, i8 100}
