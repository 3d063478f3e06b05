; Several exits, a loop that decides its own next turn, and a cycle with no way out.

define void @two_exits(i1 %c) {
entry:
  br label %loop
loop:
  br i1 %c, label %body, label %done
body:
  br i1 %c, label %loop, label %trap
trap:
  unreachable
done:
  ret void
}

; QUERY: ipdom(b, parent), block(b, "@two_exits")
; ROW: @two_exits:%entry | @two_exits:%loop
; QUERY: control_dependent(b, decider), block(b, "@two_exits")
; ROW: @two_exits:%body | @two_exits:%loop
; ROW: @two_exits:%done | @two_exits:%loop
; ROW: @two_exits:%loop | @two_exits:%body
; ROW: @two_exits:%trap | @two_exits:%body

define void @endless(i1 %c) {
entry:
  br i1 %c, label %spin, label %done
spin:
  br label %again
again:
  br label %spin
done:
  ret void
}

; Control may spin for ever, so %done does not post-dominate the entry.
; QUERY: ipdom(b, parent), block(b, "@endless")
; ROW: @endless:%spin | @endless:%again
; QUERY: post_dominates(a, "@endless:%entry")
; ROW: @endless:%entry
