package org.philog.analysis.constants;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.philog.analysis.Analysis;
import org.philog.analysis.Row;
import org.philog.ir.text.IrReader;

/** Long chains cost work in proportion to their length, and short ones stay exact. */
class WideningTest {
  /** Each link may add one to the count of the one before it: by a phi, or by a sum with one. */
  private static Analysis chain(int links, boolean sums) {
    StringBuilder text = new StringBuilder("declare i1 @fails()\ndefine i32 @f() {\nb0:\n");
    text.append("%n0 = add i32 0, 0\n");
    String link =
        """
        %c# = call i1 @fails()
        br i1 %c#, label %t#, label %b#
        t#:
        %more# = add nsw i32 %n~, 1
        br label %b#
        b#:
        """
            + (sums
                ? "%one# = phi i32 [0, %b~], [1, %t#]\n%n# = add nsw i32 %n~, %one#\n"
                : "%n# = phi i32 [%n~, %b~], [%more#, %t#]\n");
    for (int n = 1; n <= links; n++) {
      text.append(link.replace("#", Integer.toString(n)).replace("~", Integer.toString(n - 1)));
    }
    return Analysis.of(IrReader.parse(text + "ret i32 %n" + links + "\n}"));
  }

  private static List<Long> range(Analysis analysis, int link) {
    Row row = analysis.query("value_range(\"@f:%n" + link + "\", low, high)").get(0);
    return List.of(row.number(0), row.number(1));
  }

  @Test
  void aShortChainIsExact() {
    assertThat(range(chain(20, false), 20)).containsExactly(0L, 20L);
    assertThat(range(chain(20, true), 20)).containsExactly(0L, 20L);
  }

  @Test
  void aLongChainKeepsItsSignAndAppliesEachOperationAFewTimes() {
    for (boolean sums : List.of(false, true)) {
      Analysis analysis = chain(2000, sums);
      assertThat(range(analysis, 2000)).containsExactly(0L, (long) Integer.MAX_VALUE);
      assertThat(analysis.relation("philog.known.operands").size()).isLessThan(40 * 2000);
    }
  }
}
