; Bases and offsets, guards, order and attributes.
declare void @stop(ptr nonnull) noreturn
declare i64 @llvm.expect.i64(i64, i64)

; HOLDS: pointer_offset("@f:%field", "@f:%p", 12)
; HOLDS: address_form("@f:%element", "@f:%p", 16, 8), pointer_base("@f:%element", "@f:%p")
; NEVER: pointer_offset("@f:%element", _, _)
; QUERY: known_nonnull(b, p)
; ROW: @f:%tested | @f:%p
; ROW: @f:%inside | @f:%p
; ROW: @f:%exit | @f:%p
; QUERY: null_edge(from, to, p)
; ROW: @f:%entry | @f:%failed | @f:%p
; QUERY: known_comparison("@f:%inside", predicate, "@f:%i", bound)
; ROW: sge | i64 0
; ROW: slt | @f:%n
; NEVER: known_comparison("@f:%exit", _, "@f:%i", _)
; HOLDS: instruction_reaches("@f:%field", "@f:%element"), next_instruction("@f:%tested#3", "@f:%element")
; NEVER: instruction_reaches("@f:%element", "@f:%field")
; HOLDS: has_attribute("@f:%failed#0", "noreturn"), argument_has_attribute("@f:%failed#0", 0, "nonnull")
; QUERY: exported(g)
; ROW: @f
define void @f(ptr %p, i64 %i, i64 %n) {
entry:
  %field = getelementptr inbounds { i64, i32, i32 }, ptr %p, i64 0, i32 2
  %null = icmp eq ptr %p, null
  %wide = zext i1 %null to i64
  %unlikely = call i64 @llvm.expect.i64(i64 %wide, i64 0)
  %taken = icmp ne i64 %unlikely, 0
  br i1 %taken, label %failed, label %tested
failed:
  call void @stop(ptr @f)
  unreachable
tested:
  %low = icmp slt i64 %i, 0
  %high = icmp sle i64 %n, %i
  %outside = or i1 %low, %high
  br i1 %outside, label %exit, label %inside
inside:
  %element = getelementptr inbounds { i32, i32 }, ptr %field, i64 %i, i32 1
  br label %exit
exit:
  ret void
}
