; Values that lose bits in each iteration.
; QUERY: backedge_count(l, text)
; ROW: @bytes:%loop | ((1 umin (%x /u 256)) + (1 umin (%x /u 65536)) + (1 umin (%x /u 16777216)))<nuw><nsw>
; QUERY: max_trip_count(l, n)
; ROW: @bytes:%loop | 4
; ROW: @left:%loop | 32
; The value may settle at -1.
; HOLDS: count_unknown("@signed:%loop", _)

define void @bytes(i32 %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %x, %entry ], [ %next, %loop ]
  %next = lshr i32 %i, 8
  %more = icmp ne i32 %next, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @left(i32 %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %x, %entry ], [ %next, %loop ]
  %next = shl i32 %i, 1
  %more = icmp ne i32 %next, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @signed(i32 %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %x, %entry ], [ %next, %loop ]
  %next = ashr i32 %i, 1
  %more = icmp ne i32 %next, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}
