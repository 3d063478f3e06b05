; Loops that must get no count, each beside the reason.
; QUERY: count_unknown(l, reason)
; ROW: @up_to_any:%loop | may-wrap
; ROW: @steps_over:%loop | may-miss
; ROW: @stopped_by_call:%loop | may-miss
; ROW: @endless:%loop | no-exit
; ROW: @overflows:%loop | no-exit
; ROW: @reads:%loop | data-dependent
; ROW: @square:%loop | not-linear
; ROW: @unchanging:%loop | invariant-test
; NEVER: backedge_count(_, _)
; NEVER: max_trip_count(_, _)

define void @up_to_any(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ule i32 %i, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @steps_over(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 2
  %more = icmp ne i32 %i, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @stopped_by_call(i32 %n) mustprogress {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @may_exit()
  %next = add nuw i32 %i, 2
  %more = icmp ne i32 %i, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @endless() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 2
  %more = icmp ult i8 %i, 255
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @overflows() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i32 %i, 3
  %more = icmp ne i32 %next, 46
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @reads(ptr %text) {
entry:
  br label %loop
loop:
  %i = phi ptr [ %text, %entry ], [ %next, %loop ]
  %c = load i8, ptr %i
  %next = getelementptr i8, ptr %i, i64 1
  %more = icmp ne i8 %c, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @square(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %square = mul i32 %i, %i
  %more = icmp ult i32 %square, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @unchanging(i1 %more) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  br i1 %more, label %loop, label %done
done:
  ret void
}

declare void @may_exit()
