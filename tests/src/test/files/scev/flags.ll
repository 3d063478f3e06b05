; A flag belongs to its instruction. The twin without it really wraps, on iteration 4.
; HOLDS: scev("@twins:%plain", "{-56,+,15}<%loop>"), scev("@twins:%flagged", "{-56,+,15}<%loop>")
; HOLDS: scev("@twins:%wide.plain", "(zext i8 {-56,+,15}<%loop> to i32)")
; HOLDS: value_expression("@twins:%wide.flagged", "@twins:i32 {200,+,15}<%loop>")
; Poison in an increment that decides a branch is undefined, so its flag holds for the recurrence.
; HOLDS: value_expression("@decides:%i", e), expression_flag(e, "nsw"), expression_range(e, 0, 2147483647)

define void @twins(ptr %out) {
entry:
  br label %loop
loop:
  %flagged = phi i8 [ 200, %entry ], [ %flagged.next, %loop ]
  %plain = phi i8 [ 200, %entry ], [ %plain.next, %loop ]
  %wide.flagged = zext i8 %flagged to i32
  %wide.plain = zext i8 %plain to i32
  %flagged.next = add nuw i8 %flagged, 15
  %plain.next = add i8 %plain, 15
  %more = load volatile i1, ptr %out
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @decides(ptr %text) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i32 %i, 1
  %at = getelementptr i1, ptr %text, i32 %next
  %more = load i1, ptr %at
  br i1 %more, label %loop, label %done
done:
  ret void
}
