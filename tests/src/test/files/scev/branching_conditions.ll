; Conditions that are spread over several blocks.
; QUERY: backedge_count(l, text)
; ROW: @short_circuit:%loop | (%n umin_seq %m)
; ROW: @guard:%loop | (-1 + %n)
; ROW: @towards:%loop | i32 50

define void @short_circuit(i32 %n, i32 %m) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %join ]
  %first = icmp ult i32 %i, %n
  br i1 %first, label %rest, label %join
rest:
  %second = icmp ult i32 %i, %m
  br label %join
join:
  %more = phi i1 [ false, %loop ], [ %second, %rest ]
  %next = add i32 %i, 1
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @guard(i32 %n) {
entry:
  %any = icmp ugt i32 %n, 0
  call void (i1, ...) @llvm.experimental.guard(i1 %any) [ "deopt"() ]
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; Two latches, and a bound that comes to meet the counter.
define void @towards(i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %up, %body ], [ %up, %other ]
  %j = phi i32 [ 99, %entry ], [ %down, %body ], [ %down, %other ]
  %more = icmp slt i32 %i, %j
  br i1 %more, label %body, label %done
body:
  %up = add i32 %i, 1
  %down = add i32 %j, -1
  br i1 %c, label %loop, label %other
other:
  br label %loop
done:
  ret void
}

declare void @llvm.experimental.guard(i1, ...)
