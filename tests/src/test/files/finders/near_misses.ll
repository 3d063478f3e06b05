; Each finder, on a bug and on its nearest correct neighbour.
declare ptr @malloc(i64)
declare void @free(ptr)
declare ptr @getenv(ptr)
declare i32 @system(ptr)

@name = private constant [5 x i8] c"HOME\00"

; QUERY: unchecked_use(call, use)
; ROW: @fields:%b | @fields:%second
define void @fields(ptr %s) {
entry:
  %other = getelementptr inbounds i8, ptr %s, i64 8
  %a = call ptr @malloc(i64 1)
  store ptr %a, ptr %s
  %b = call ptr @malloc(i64 1)
  store ptr %b, ptr %other
  %failed = icmp eq ptr %a, null
  br i1 %failed, label %exit, label %use
use:
  %p = load ptr, ptr %s
  %first = load i8, ptr %p
  %q = load ptr, ptr %other
  %second = load i8, ptr %q
  br label %exit
exit:
  ret void
}

define internal void @release(ptr %p) {
  call void @free(ptr %p)
  ret void
}

; QUERY: use_after_free(access)
; ROW: @turns:%stale
define void @turns(ptr %start, i1 %again) {
entry:
  br label %loop
loop:
  %last = phi ptr [ %start, %entry ], [ %new, %checked ]
  %new = call ptr @malloc(i64 1)
  %failed = icmp eq ptr %new, null
  br i1 %failed, label %exit, label %checked
checked:
  %fresh = load i8, ptr %new
  %stale = load i8, ptr %last
  call void @release(ptr %new)
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; QUERY: tainted_command(call)
; ROW: @commands:%bad
define void @commands() {
  %s = alloca { ptr, ptr }
  %other = getelementptr inbounds i8, ptr %s, i64 8
  %home = call ptr @getenv(ptr @name)
  store ptr %home, ptr %s
  store ptr @name, ptr %other
  %p = load ptr, ptr %s
  %bad = call i32 @system(ptr %p)
  %q = load ptr, ptr %other
  %good = call i32 @system(ptr %q)
  ret void
}
