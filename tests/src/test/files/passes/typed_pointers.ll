; RULE: philog.insert_before(s, $Call("void", "@on_store", [$Value(p), nil])) :- store(s, _, p).
; OPT: -p RULES.dl,simplify,cse
; CHECK: [[BYTES:%\d+]] = bitcast i32* %p to i8*
; CHECK-NEXT: call void @on_store(i8* [[BYTES]])
; CHECK-NEXT: store i32 0, i32* %p
; CHECK-NEXT: %first = getelementptr
; CHECK: declare void @on_store(i8*)
define void @f(i32* %p, { i64 }* %s) {
  store i32 0, i32* %p
  %first = getelementptr { i64 }, { i64 }* %s, i32 0, i32 0
  store i64 0, i64* %first
  ret void
}
