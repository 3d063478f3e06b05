; OPTIONS: --target gpu.target
; A kernel's arguments and its loop counter are uniform. The counter differs only after the loop.
; QUERY: divergent(v), value_type(v, t), t != "void"
; ROW: @kernel:%lane | i32
; ROW: @kernel:%odd | i1
; ROW: @kernel:%side | i32
; ROW: @kernel:%stop | i1
; ROW: @kernel:%turns | i32
; ROW: @helper:%x | i32
; QUERY: divergent_branch(b)
; ROW: @kernel:%entry
; ROW: @kernel:%loop

define amdgpu_kernel void @kernel(i32 %n, ptr %out) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %lane)
  %odd = trunc i32 %lane to i1
  br i1 %odd, label %then, label %join
then:
  br label %join
join:
  %side = phi i32 [ 1, %then ], [ 2, %entry ]
  %same = phi i32 [ %n, %then ], [ %n, %entry ]
  br label %loop
loop:
  %i = phi i32 [ %first, %join ], [ %next, %loop ]
  %next = add i32 %i, 1
  %stop = icmp sge i32 %next, %lane
  br i1 %stop, label %done, label %loop
done:
  %turns = add i32 %next, 1
  %twice = add i32 %same, %n
  ret void
}

define i32 @helper(i32 %x) {
  ret i32 0
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.amdgcn.readfirstlane.i32(i32)
