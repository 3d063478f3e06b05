; Every rule of simplify fires here. BuiltInRulesTest proves each of these edits.
; OPT: -p simplify,dce
@table = constant [2 x i32] [i32 7, i32 9]
declare void @use(...)
declare double @llvm.fabs.f64(double)
declare i8 @llvm.abs.i8(i8, i1)

; CHECK-LABEL: @constants(
; CHECK-NEXT: @use(i32 100663300, i32 9, double 3.000000e+00, i8 0, i8 -1, i8 0, <2 x i8> zeroinitializer, i128 0)
define void @constants(i8 %x, <2 x i8> %v, i128 %wide) {
  %high = shl i32 6, 24
  %code = or i32 %high, 4
  %nine = load i32, ptr getelementptr (i8, ptr @table, i64 4)
  %three = fadd double 1.0, 2.0
  %none = mul i8 %x, 0
  %all = or i8 -1, %x
  %rest = srem i8 %x, 1
  %lanes = and <2 x i8> %v, zeroinitializer
  %big = mul i128 %wide, 0
  call void (...) @use(i32 %code, i32 %nine, double %three, i8 %none, i8 %all, i8 %rest, <2 x i8> %lanes, i128 %big)
  ret void
}

; CHECK-LABEL: @arithmetic(
; CHECK-NEXT: @use(i8 %x, <2 x i8> %v, i8 0, i1 true, i8 %x, i8 %x, i8 %x, i8 %y, i8 %x)
define void @arithmetic(i8 %x, i8 %y, <2 x i8> %v) {
  %a = add nsw i8 0, %x
  %b = mul <2 x i8> %v, <i8 1, i8 1>
  %c = sub i8 %x, %x
  %d = icmp sle i8 %y, %y
  %e = and i8 %x, %x
  %sum = add i8 %y, %x
  %f = sub i8 %sum, %y
  %up = shl nuw i8 %x, %y
  %g = lshr i8 %up, %y
  %less = sub i8 %x, %y
  %h = sub i8 %x, %less
  %more = add i8 %x, 3
  %i = add i8 %more, -3
  call void (...) @use(i8 %a, <2 x i8> %b, i8 %c, i1 %d, i8 %e, i8 %f, i8 %g, i8 %h, i8 %i)
  ret void
}

; CHECK-LABEL: @logic(
; CHECK-NEXT: %both = and i8 %x, %y
; CHECK-NEXT: @use(i8 %x, i8 %both, i8 0)
define void @logic(i8 %x, i8 %y) {
  %either = or i8 %y, %x
  %a = and i8 %x, %either
  %both = and i8 %x, %y
  %b = and i8 %both, %y
  %not = xor i8 %x, -1
  %c = and i8 %not, %x
  call void (...) @use(i8 %a, i8 %b, i8 %c)
  ret void
}

; CHECK-LABEL: @floats(
; CHECK-NEXT: %size = call double @llvm.fabs.f64(double %d)
; CHECK-NEXT: %zero = fadd float %f, 0.000000e+00
; CHECK-NEXT: @use(float %f, float %f, float %f, double %size, float %zero)
define void @floats(float %f, double %d) {
  %a = fmul float %f, 1.0
  %b = fadd float %f, -0.0
  %minus = fneg float %f
  %c = fneg float %minus
  %size = call double @llvm.fabs.f64(double %d)
  %e = call double @llvm.fabs.f64(double %size)
  %zero = fadd float %f, 0.0
  call void (...) @use(float %a, float %b, float %c, double %e, float %zero)
  ret void
}

; CHECK-LABEL: @conversions(
; CHECK-NEXT: @use(i8 %x, ptr %p, i1 %b, i8 %x, i1 %b)
define void @conversions(i8 %x, ptr %p, i1 %b) {
  %wide = sext i8 %x to i32
  %a = trunc i32 %wide to i8
  %first = getelementptr inbounds { i32, i8 }, ptr %p, i32 0, i32 0
  %number = zext i1 %b to i32
  %again = icmp ne i32 %number, 0
  %same = select i1 %b, i8 %x, i8 %x
  %truth = select i1 %b, i1 true, i1 false
  call void (...) @use(i8 %a, ptr %first, i1 %again, i8 %same, i1 %truth)
  ret void
}

; CHECK-LABEL: @bits(
; CHECK-NEXT: %top = lshr i32 %x, 24
; CHECK-NEXT: %odd = or i32 %x, 3
; CHECK-NEXT: @use(i32 %top, i32 0, i32 %odd, i1 false)
define void @bits(i32 %x) {
  %top = lshr i32 %x, 24
  %a = and i32 %top, 255
  %b = and i32 %top, 256
  %odd = or i32 %x, 3
  %c = or i32 %odd, 1
  %d = icmp eq i32 %odd, 8
  call void (...) @use(i32 %a, i32 %b, i32 %c, i1 %d)
  ret void
}

; CHECK-LABEL: @members(
; CHECK-NEXT: @use({ ptr, i32 } %whole, i8 %x)
define void @members({ ptr, i32 } %whole, i8 %x, i8 %y) {
  %first = extractvalue { ptr, i32 } %whole, 0
  %second = extractvalue { ptr, i32 } %whole, 1
  %half = insertvalue { ptr, i32 } poison, ptr %first, 0
  %again = insertvalue { ptr, i32 } %half, i32 %second, 1
  %one = insertvalue [2 x i8] undef, i8 %x, 0
  %two = insertvalue [2 x i8] %one, i8 %y, 1
  %back = extractvalue [2 x i8] %two, 0
  call void (...) @use({ ptr, i32 } %again, i8 %back)
  ret void
}

; CHECK-LABEL: @tests(
; CHECK-NEXT: @use(i1 false, i1 %c, i1 false, i1 true)
define void @tests(i8 %x, ptr nonnull %p, i1 %c) {
  %null = icmp eq ptr %p, null
  %code = select i1 %c, i8 2, i8 4
  %is = icmp eq i8 %code, 2
  %never = icmp ugt i8 %x, -1
  %wide = zext i8 %x to i32
  %positive = icmp sgt i32 %wide, -1
  call void (...) @use(i1 %null, i1 %is, i1 %never, i1 %positive)
  ret void
}

; CHECK-LABEL: @carried(
; CHECK-NOT: phi
; CHECK: ret i8 %x
define i8 @carried(i8 %x, i1 %c) {
entry:
  br label %loop
loop:
  %p = phi i8 [ %x, %entry ], [ %q, %loop ]
  %q = add i8 %p, 0
  br i1 %c, label %loop, label %exit
exit:
  ret i8 %p
}

; UNCHANGED: @near_misses
define void @near_misses(i8 %x, i8 %y, float %f, ptr %p) {
  %up = shl i8 %x, %y
  %a = lshr i8 %up, %y
  %b = fsub float %f, %f
  %c = fcmp ule float %f, 1.0
  %d = fcmp ult float %f, %f
  %narrow = trunc i8 %x to i4
  %e = zext i4 %narrow to i8
  %size = call i8 @llvm.abs.i8(i8 %x, i1 true)
  %g = sub i8 0, %size
  %h = udiv i8 %x, 0
  %lanes = getelementptr i8, ptr %p, <2 x i64> zeroinitializer
  call void (...) @use(i8 %a, float %b, i1 %c, i1 %d, i8 %e, i8 %g, i8 %h, <2 x ptr> %lanes)
  ret void
}
