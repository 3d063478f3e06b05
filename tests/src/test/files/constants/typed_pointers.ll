; With typed pointers, a constant address keeps the type of the value that it replaces.
; OPT: -p sccp
@words = internal global [4 x i32] zeroinitializer

; CHECK-LABEL: @clear(
; CHECK-NEXT: store i16 0, i16* bitcast (i8* getelementptr inbounds (i8, i8* bitcast ([4 x i32]* @words to i8*), i64 6) to i16*)
define internal void @clear(i32* %p) {
  %halves = bitcast i32* %p to i16*
  %second = getelementptr i16, i16* %halves, i64 1
  store i16 0, i16* %second
  ret void
}

define void @main() {
  call void @clear(i32* getelementptr ([4 x i32], [4 x i32]* @words, i64 0, i64 1))
  ret void
}
