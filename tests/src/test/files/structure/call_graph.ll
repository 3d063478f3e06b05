@second_name = alias void (), ptr @leaf
@replaceable = weak alias void (), ptr @leaf

declare void @outside()

define void @main(ptr %callback) {
entry:
  call void @even()
  call void @second_name()
  call void @replaceable()
  call void %callback()
  call void asm "nop", ""()
  call void @self(i32 1)
  ret void
}

define void @even() {
  call void @odd()
  ret void
}

define void @odd() {
  call void @even()
  call void @outside()
  ret void
}

define void @self() {
  call void @self()
  ret void
}

define void @leaf() {
  ret void
}

; QUERY: call_edge(call, "@main", callee)
; ROW: @main:%entry#0 | @even
; ROW: @main:%entry#1 | @leaf
; ROW: @main:%entry#5 | @self
; QUERY: indirect_call(call)
; ROW: @main:%entry#2
; ROW: @main:%entry#3
; QUERY: assembly_call(call)
; ROW: @main:%entry#4
; QUERY: signature_mismatch(call)
; ROW: @main:%entry#5
; QUERY: address_taken(f)
; ROW: @leaf
; ROW: @self
; QUERY: recursive(f)
; ROW: @even
; ROW: @odd
; ROW: @self
; QUERY: call_component(f, leader)
; ROW: @main | @main
; ROW: @even | @even
; ROW: @odd  | @even
; ROW: @self | @self
; ROW: @leaf | @leaf
; HOLDS: calls_transitively("@main", "@outside")
; QUERY: declaration(f)
; ROW: @outside
