; One loop for each way of counting.
; QUERY: backedge_count(l, text)
; ROW: @constant:%loop | i32 99
; ROW: @unguarded:%loop | (0 smax %n)
; ROW: @guarded:%loop | (-1 + %n)
; ROW: @modular:%loop | (-85 * %n)
; ROW: @wraps_twice:%loop | i8 5
; ROW: @quadratic:%loop | i32 1001
; ROW: @switched:%loop | (-3 + %n)
; ROW: @either:%loop | (%n umin_seq %m)
; ROW: @simulated:%loop | i32 5
; ROW: @pointers:%loop | ((-4 + (-1 * (ptrtoint ptr %begin to i64)) + (ptrtoint ptr %end to i64)) /u 4)
; ROW: @wide:%loop | i128 1267650600228229401496703205376
; QUERY: trip_count(l, n)
; ROW: @constant:%loop | 100
; ROW: @wraps_twice:%loop | 6
; ROW: @quadratic:%loop | 1002
; ROW: @simulated:%loop | 6
; HOLDS: max_trip_count("@guarded:%loop", 2147483644), max_trip_count("@modular:%loop", 256)
; NEVER: max_trip_count("@wide:%loop", _)
; HOLDS: trip_multiple("@guarded:%loop", 4), trip_multiple("@unguarded:%loop", 1)
; HOLDS: exit_value("@guarded:%next", "@guarded:%loop", "%n")
; HOLDS: exit_value("@simulated:%x", "@simulated:%loop", "243")
; NEVER: count_unknown(_, _)

define void @constant() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @unguarded(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp slt i32 %i, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @guarded(i32 %n) {
entry:
  %low = and i32 %n, 3
  %even = icmp eq i32 %low, 0
  call void @llvm.assume(i1 %even)
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %loop, label %done
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; 3 * -85 wraps to 1.
define void @modular(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 3
  %more = icmp ne i8 %i, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; 0, 100, 200, 44, 144, 244
define void @wraps_twice() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 100
  %more = icmp ult i8 %i, 240
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @quadratic() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %square = mul i32 %i, %i
  %more = icmp sle i32 %square, 1000000
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @switched(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %n, %entry ], [ %next, %loop ]
  %next = add i32 %i, -1
  switch i32 %i, label %loop [ i32 3, label %done ]
done:
  ret void
}

define void @either(i32 %n, i32 %m) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %first = icmp ult i32 %i, %n
  %second = icmp ult i32 %i, %m
  %more = select i1 %first, i1 %second, i1 false
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @simulated() {
entry:
  br label %loop
loop:
  %x = phi i32 [ 1, %entry ], [ %next, %loop ]
  %next = mul i32 %x, 3
  %more = icmp ult i32 %x, 100
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @pointers(ptr %begin, ptr %end) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %begin, %entry ], [ %next, %loop ]
  %next = getelementptr inbounds i32, ptr %p, i64 1
  %more = icmp ne ptr %next, %end
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @wide() {
entry:
  br label %loop
loop:
  %i = phi i128 [ 0, %entry ], [ %next, %loop ]
  %next = add i128 %i, 1
  %more = icmp ult i128 %i, 1267650600228229401496703205376
  br i1 %more, label %loop, label %done
done:
  ret void
}

declare void @llvm.assume(i1)
