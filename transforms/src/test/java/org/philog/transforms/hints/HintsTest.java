package org.philog.transforms.hints;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.philog.analysis.Analysis;
import org.philog.analysis.Row;
import org.philog.ir.Block;
import org.philog.ir.Call;
import org.philog.ir.IrModule;
import org.philog.ir.text.IrPrinter;
import org.philog.ir.text.IrReader;

class HintsTest {
  private final IrModule module =
      IrReader.parse(
          """
          define void @latches(i1 %c) {
          entry:
            br label %loop
          loop:
            br i1 %c, label %loop, label %again, !llvm.loop !0
          again:
            br label %loop, !llvm.loop !0
          }
          define void @disagree(i1 %c) {
          entry:
            br label %loop
          loop:
            br i1 %c, label %loop, label %again, !llvm.loop !0
          again:
            br label %loop
          }
          define void @sum(double %x) {
          entry:
            br label %loop
          loop:
            %total = phi double [ 0.0, %entry ], [ %next, %loop ]
            %next = fadd double %total, %x
            br label %loop
          }
          define void @fast(double %x) {
          entry:
            br label %loop
          loop:
            %total = phi double [ 0.0, %entry ], [ %next, %loop ]
            %next = fadd fast double %total, %x
            br label %loop
          }
          define void @calling() {
          entry:
            br label %loop
          loop:
            call void @plain()
            br label %loop
          }
          define void @plain() { ret void }
          define weak void @weak() { ret void }
          define void @wide() "target-features"="+avx2" { ret void }
          define void @forced() alwaysinline { ret void }
          declare i32 @setjmp() returns_twice
          define void @caller() {
            call void @plain()
            call void @weak()
            call void @wide()
            call void @forced()
            ret void
          }
          define void @jumper() {
            call void @plain()
            %r = call i32 @setjmp()
            ret void
          }
          !0 = distinct !{!0, !1, !2}
          !1 = !{!"llvm.loop.mustprogress"}
          !2 = !{!"llvm.loop.unroll.disable"}
          """);

  private final Analysis facts = Analysis.of(module);
  private final LoopHints loops = new LoopHints(facts, false);
  private final InlineHints calls = new InlineHints(facts, false);

  private Block loop(String function) {
    return module.function(function).blocks().get(1);
  }

  private Call call(String function, int place) {
    return (Call) module.function(function).entry().instructions().get(place);
  }

  private List<String> reread(String goal) {
    return Analysis.of(IrReader.parse(IrPrinter.print(module))).query(goal).stream()
        .map(Row::toString)
        .toList();
  }

  @Test
  void aHintJoinsTheOthersOnEveryLatchAndReplacesItsOpposite() {
    assertThat(loops.write(loop("latches"), "llvm.loop.unroll.count", 4)).isTrue();
    assertThat(loops.write(loop("latches"), "unroll.count", 4)).isFalse();
    assertThat(reread("loop_property(\"@latches:%loop\", name, n)"))
        .containsExactlyInAnyOrder("llvm.loop.mustprogress\t1", "llvm.loop.unroll.count\t4");
    assertThat(reread("loop_metadata(\"@latches:%loop\", node)")).hasSize(1);
  }

  @Test
  void aPromiseOfOneLatchDoesNotSpreadToTheOthers() {
    loops.write(loop("disagree"), "unroll.full", 1);
    assertThat(reread("loop_property(\"@disagree:%loop\", name, _)"))
        .containsExactly("llvm.loop.unroll.full");
  }

  @Test
  void promisesAndBadNumbersAreRefused() {
    assertThat(loops.refusal(loop("sum"), "llvm.loop.mustprogress", 1)).contains("meaning");
    assertThat(loops.refusal(loop("sum"), "llvm.loop.parallel_accesses", 1)).contains("meaning");
    assertThat(loops.refusal(loop("sum"), "unroll.count", 0)).contains("from 1 to 1024");
    assertThat(loops.refusal(module.function("sum").entry(), "unroll.full", 1)).contains("header");
  }

  @Test
  void vectorizingIsRefusedWhereItCouldReorderFloatingPoint() {
    assertThat(loops.refusal(loop("sum"), "vectorize.enable", 1)).contains("reorder");
    assertThat(loops.refusal(loop("calling"), "vectorize.width", 4)).contains("reorder");
    assertThat(loops.refusal(loop("sum"), "vectorize.width", 1)).isNull();
    assertThat(loops.refusal(loop("fast"), "vectorize.width", 4)).isNull();
  }

  @Test
  void inliningIsRefusedWhereItCouldChangeTheMeaning() {
    assertThat(calls.refusal(call("caller", 0), "always")).isNull();
    assertThat(calls.refusal(call("caller", 1), "always")).contains("link time");
    assertThat(calls.refusal(call("caller", 2), "always")).contains("target-features");
    assertThat(calls.refusal(call("caller", 3), "never")).contains("alwaysinline");
    assertThat(calls.refusal(call("jumper", 0), "always")).contains("returns twice");
    assertThat(calls.refusal(call("jumper", 1), "always")).contains("defines");
  }

  @Test
  void trustLetsAnyHintThrough() {
    LoopHints trusting = new LoopHints(facts, true);
    assertThat(trusting.refusal(loop("sum"), "my.hint", 7)).isNull();
    trusting.write(loop("sum"), "my.hint", 7);
    assertThat(reread("loop_property(\"@sum:%loop\", name, n)")).containsExactly("my.hint\t7");
    assertThat(new InlineHints(facts, true).refusal(call("caller", 1), "always")).isNull();
  }

  @Test
  void theLastInlineHintStands() {
    assertThat(InlineHints.write(call("caller", 0), true)).isTrue();
    assertThat(InlineHints.write(call("caller", 0), true)).isFalse();
    assertThat(InlineHints.write(call("caller", 0), false)).isTrue();
    assertThat(reread("call_attribute(call, name, _)")).containsExactly("@caller:%0#0\tnoinline");
  }
}
