; Without a profile. Frequencies are given in thousandths.
; RULE: .decl runs(b: Block, n: number)
; RULE: runs(b, to_number(1000.0 * x + 0.5)) :- block_frequency(b, x).

; A known trip count is used, a null pointer is the less likely case, and an abort is rare.
; QUERY: runs(b, n), block(b, "@main")
; ROW: @main:%entry  | 1000
; ROW: @main:%fail   | 1
; ROW: @main:%loop   | 499500
; ROW: @main:%after  | 999
; ROW: @main:%absent | 375
; ROW: @main:%done   | 999

; Flow into a cycle with two entries is not lost.
; HOLDS: runs("@tangle:%done", 1000)

; @ping and @pong each call the other twice, yet a descent is guessed at ten calls in all.
; HOLDS: function_frequency("@ping", x), function_frequency("@pong", y), x + y > 3.7, x + y < 3.8

declare void @abort()

define void @main(i1 %bad, ptr %p) {
entry:
  br i1 %bad, label %fail, label %loop
fail:
  call void @abort()
  unreachable
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 500
  br i1 %more, label %loop, label %after
after:
  %isNull = icmp eq ptr %p, null
  br i1 %isNull, label %absent, label %done
absent:
  call void @ping()
  br label %done
done:
  ret void
}

define internal void @ping() {
  call void @pong()
  call void @pong()
  ret void
}

define internal void @pong() {
  call void @ping()
  call void @ping()
  ret void
}

define void @tangle(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  br i1 %c, label %right, label %done
right:
  br i1 %c, label %left, label %done
done:
  ret void
}
