; LLVM may hoist a call of a speculatable function above the test that guards it, or out of code that never runs.

define internal i32 @divide(i32 %d) speculatable {
  %isZero = icmp eq i32 %d, 0
  %safe = select i1 %isZero, i32 1, i32 %d
  %q = udiv i32 100, %safe
  ret i32 %q
}

define internal i32 @unused(i32 %d) speculatable {
  ret i32 %d
}

define i32 @f(i32 %d, ptr %out) {
entry:
  %isSafe = icmp ne i32 %d, 0
  br i1 %isSafe, label %yes, label %no
yes:
  %q = call i32 @divide(i32 %d)
  ret i32 %q
no:
  br i1 %isSafe, label %never, label %done
never:
  %r = call i32 @unused(i32 1)
  ret i32 %r
done:
  ret i32 0
}

; OPT: -p sccp
; UNCHANGED: @divide @unused
; NEVER: direct_call(_, "@unused")
