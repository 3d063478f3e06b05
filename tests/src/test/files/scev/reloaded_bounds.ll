; A bound that is loaded in each iteration gives a count only if the loop cannot change it.
; QUERY: backedge_count(l, text)
; ROW: @local_store:%loop | %n
; ROW: @other_field:%loop | %n
; ROW: @later_elements:%loop | %n
; QUERY: count_unknown(l, "varying-bound")
; ROW: @may_alias:%loop
; ROW: @overlaps:%loop
; ROW: @calls:%loop
; ROW: @volatile:%loop

define void @local_store(ptr %size) {
entry:
  %slot = alloca i32
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %n = load i32, ptr %size
  store i32 %i, ptr %slot
  %next = add i32 %i, 1
  %more = icmp ult i32 %i, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @other_field(ptr %size) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %n = load i32, ptr %size
  %field = getelementptr i8, ptr %size, i64 4
  store i32 %i, ptr %field
  %next = add i32 %i, 1
  %more = icmp ult i32 %i, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @later_elements(ptr %size) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %n = load i32, ptr %size
  %index = zext i32 %i to i64
  %element = getelementptr { i32, [0 x i32] }, ptr %size, i64 0, i32 1, i64 %index
  store i32 %i, ptr %element
  %next = add i32 %i, 1
  %more = icmp ult i32 %i, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @may_alias(ptr %size, ptr %other) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %n = load i32, ptr %size
  store i32 %i, ptr %other
  %next = add i32 %i, 1
  %more = icmp ult i32 %i, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @overlaps(ptr %size) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %n = load i32, ptr %size
  %field = getelementptr i8, ptr %size, i64 -3
  store i32 %i, ptr %field
  %next = add i32 %i, 1
  %more = icmp ult i32 %i, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @calls(ptr %size) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %n = load i32, ptr %size
  call void @anything()
  %next = add i32 %i, 1
  %more = icmp ult i32 %i, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @volatile(ptr %size) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %n = load volatile i32, ptr %size
  %next = add i32 %i, 1
  %more = icmp ult i32 %i, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

declare void @anything()
