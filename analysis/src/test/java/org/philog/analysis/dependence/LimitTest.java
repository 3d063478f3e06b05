package org.philog.analysis.dependence;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.philog.analysis.Analysis;
import org.philog.ir.text.IrReader;

class LimitTest {
  /** A loop in which each iteration fills a row of its own, a store at a time. */
  private static Analysis loopOf(int stores) {
    StringBuilder text =
        new StringBuilder(
            """
            define void @f(ptr %a, i64 %n) {
            entry:
              br label %loop
            loop:
              %i = phi i64 [ 0, %entry ], [ %next, %loop ]
            """);
    for (int k = 0; k < stores; k++) {
      text.append(
          "%%p%d = getelementptr inbounds [%d x i8], ptr %%a, i64 %%i, i64 %1$d\nstore i8 0, ptr %%p%1$d\n"
              .formatted(k, stores));
    }
    text.append(
        """
          %next = add nsw i64 %i, 1
          %again = icmp slt i64 %next, %n
          br i1 %again, label %loop, label %exit
        exit:
          ret void
        }
        """);
    return Analysis.of(IrReader.parse(text.toString()));
  }

  @Test
  void examinesALoopAtTheLimit() {
    assertThat(loopOf(256).relation("parallel_loop").size()).isEqualTo(1);
  }

  @Test
  void saysUnknownPastIt() {
    for (int stores : new int[] {257, 5000}) {
      Analysis analysis = loopOf(stores);
      assertThat(analysis.relation("parallel_loop").size()).isZero();
      assertThat(analysis.relation("dependences_unknown").size()).isEqualTo(1);
      assertThat(analysis.query("why_not_parallel(_, _, _, reason)").get(0).text(0))
          .isEqualTo("too-large");
    }
  }
}
