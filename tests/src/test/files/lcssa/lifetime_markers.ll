; A lifetime marker must name its alloca directly. The load beside it gets a phi.

declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
declare i1 @fill(ptr)

define i32 @last() {
entry:
  br label %loop
loop:
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(ptr %slot)
  %more = call i1 @fill(ptr %slot)
  br i1 %more, label %loop, label %done
done:
  %value = load i32, ptr %slot
  call void @llvm.lifetime.end.p0(ptr %slot)
  ret i32 %value
}

; OPT: -p lcssa
; CHECK: %value = load i32, ptr %slot.lcssa
; CHECK-NEXT: call void @llvm.lifetime.end.p0(ptr %slot)
