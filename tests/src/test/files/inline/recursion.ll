; Even the policy that accepts all leaves one call of a cycle, and keeps a large frame out of it.
; OPT: -p inline --policy all
; QUERY: n = count : { call_attribute(_, "alwaysinline", _) }
; ROW: 1
; NEVER: call_attribute(call, "alwaysinline", _), direct_call(call, "@buffered")

declare void @use(ptr)

define void @buffered() {
  %buffer = alloca [4096 x i8]
  call void @use(ptr %buffer)
  ret void
}

define void @ping(i1 %more) {
entry:
  call void @buffered()
  br i1 %more, label %again, label %done
again:
  call void @pong(i1 %more)
  br label %done
done:
  ret void
}

define void @pong(i1 %more) {
  call void @ping(i1 %more)
  ret void
}
