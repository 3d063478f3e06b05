; The pad is an exit that the entry shares, and two copies of it could not meet in a phi.
; OPT: -p loop-simplify
; UNCHANGED:
declare void @work()
declare i32 @personality()

define void @f() personality ptr @personality {
entry:
  invoke void @work() to label %before unwind label %pad
before:
  br label %loop
loop:
  invoke void @work() to label %loop unwind label %pad
pad:
  %caught = landingpad token cleanup
  ret void
}
