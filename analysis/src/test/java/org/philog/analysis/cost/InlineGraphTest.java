package org.philog.analysis.cost;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.philog.analysis.Analysis;
import org.philog.analysis.Facts;
import org.philog.ir.text.IrReader;

/** Sizes on the generic target, worked out by hand. */
class InlineGraphTest {
  private final Facts facts =
      Analysis.of(
              IrReader.parse(
                  """
                  define i32 @pick(i32 %mode, i32 %x) {
                  entry:
                    %isZero = icmp eq i32 %mode, 0
                    br i1 %isZero, label %cheap, label %dear
                  cheap:
                    ret i32 %x
                  dear:
                    %a = mul i32 %x, %x
                    %b = add i32 %a, %x
                    %c = xor i32 %b, %a
                    ret i32 %c
                  }
                  define i32 @forward(i32 %mode, i32 %x) {
                    %inner = call i32 @pick(i32 %mode, i32 %x)
                    ret i32 %inner
                  }
                  define i32 @get(ptr %p) {
                    %v = load i32, ptr %p
                    ret i32 %v
                  }
                  define i32 @user(i32 %x, ptr %heap) {
                    %slot = alloca i32
                    %zero = call i32 @forward(i32 0, i32 %x)
                    %any = call i32 @forward(i32 %x, i32 %x)
                    %local = call i32 @get(ptr %slot)
                    %far = call i32 @get(ptr %heap)
                    ret i32 %any
                  }
                  """))
          .library();

  private final InlineGraph graph = new InlineGraph(facts, CloneCosts.of(facts));

  private InlineSite site(String name) {
    return graph.candidates().stream()
        .filter(site -> site.call().name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void aConstantFoldsThroughWhatLlvmInlinesByItself() {
    assertThat(site("any").size()).isEqualTo(5);
    assertThat(site("zero").size()).isZero();
    assertThat(site("zero").savings() - site("any").savings()).isEqualTo(2);
  }

  @Test
  void anAccessToTheCallersStackSlotIsFree() {
    assertThat(List.of(site("local").size(), site("far").size())).containsExactly(0.0, 1.0);
  }

  @Test
  void eachChoiceChangesWhatTheOthersAdd() {
    // The body is 2 larger than its call, in @forward and in both copies of that.
    assertThat(site("inner").growth()).isEqualTo(3 * 2);
    graph.set(site("any"), 0);
    assertThat(site("inner").growth()).isEqualTo(2 * 2);
    graph.set(site("inner"), 0);
    assertThat(site("any").size()).isEqualTo(3);
  }

  @Test
  void leavingOneCallOfALocalFunctionCountsItsCopies() {
    String source =
        "define internal void @large(ptr %p) {\n"
            + "store volatile i32 0, ptr %p\n".repeat(200)
            + """
            ret void
            }
            define void @once(ptr %p) {
              call void @large(ptr %p)
              ret void
            }
            define internal void @often(ptr %p) {
              call void @large(ptr %p)
              ret void
            }
            define void @user(ptr %p) {
            """
            + "call void @often(ptr %p)\n".repeat(5)
            + "ret void }";
    Facts local = Analysis.of(IrReader.parse(source)).library();
    InlineGraph sizes = new InlineGraph(local, CloneCosts.of(local));
    // One copy of 200 less its call here, five in @user, and the body of 207 goes.
    assertThat(sizes.growth(sizes.candidates().subList(0, 1))).isEqualTo(6 * 198 - 207);
  }
}
