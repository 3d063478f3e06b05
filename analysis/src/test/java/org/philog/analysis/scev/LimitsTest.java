package org.philog.analysis.scev;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.philog.analysis.Analysis;
import org.philog.analysis.Row;
import org.philog.ir.text.IrReader;

/** Functions that are long, deep or tangled get answers, with a bounded stack and bounded sizes. */
class LimitsTest {
  private final StringBuilder body = new StringBuilder();

  /** Appends a template in which # stands for {@code n}, and ~ for the number before it. */
  private void emit(int n, String template) {
    body.append(template.replace("#", Integer.toString(n)).replace("~", Integer.toString(n - 1)));
    body.append('\n');
  }

  private Analysis analyse() {
    return Analysis.of(
        IrReader.parse("define void @f(i32 %x0, i1 %c) {\nb0:\n" + body + "ret void\n}"));
  }

  private void countUpTo(String bound) {
    emit(
        0, "br label %loop\nloop:\n%i = phi i32 [0, %last], [%next, %loop]\n%next = add i32 %i, 1");
    emit(0, "%more = icmp ult i32 %i, " + bound + "\nbr i1 %more, label %loop, label %done\ndone:");
  }

  @Test
  void foldsAVeryLongChain() {
    for (int n = 1; n <= 20_000; n++) {
      emit(n, "%x# = add i32 %x~, 1");
    }
    emit(0, "br label %last\nlast:");
    countUpTo("%x20000");
    assertThat(analyse().relation("backedge_count").get(0).text(1)).isEqualTo("(20000 + %x0)");
  }

  @Test
  void namesAValueWhoseExpressionWouldDoubleAtEachStep() {
    for (int n = 1; n <= 300; n++) {
      emit(
          n,
          "%s# = mul i32 %x~, %x~\n%m# = or i32 %s#, %x~\n%d# = udiv i32 %s#, %m#\n%x# = add i32 %d#, %x~");
    }
    emit(0, "br label %last\nlast:");
    countUpTo("%x300");
    Analysis analysis = analyse();
    assertThat(analysis.relation("backedge_count")).hasSize(1);
    for (Row row : analysis.relation("scev")) {
      assertThat(row.text(1).length()).isLessThan(20 * ScalarEvolution.MAX_SIZE);
    }
  }

  @Test
  void countsLoopsThatEachStartWhereTheLastEnded() {
    for (int n = 1; n <= 1000; n++) {
      emit(n, "br label %h#\nh#:\n%i# = phi i32 [%x~, %b~], [%x#, %h#]\n%x# = add nsw i32 %i#, 1");
      emit(n, "%t# = icmp slt i32 %x#, #0\nbr i1 %t#, label %h#, label %b#\nb#:");
    }
    assertThat(analyse().relation("backedge_count").size()).isGreaterThan(900);
  }

  @Test
  void countsEveryLoopOfADeepNest() {
    int depth = 200;
    for (int n = 1; n <= depth; n++) {
      emit(
          n,
          "br label %b#\nb#:\n%x# = phi i32 [%x~, %b~], [%n#, %l#]\n%k# = phi i32 [0, %b~], [%j#, %l#]");
    }
    for (int n = depth; n >= 1; n--) {
      emit(n, "br label %l#\nl#:\n%n# = add i32 " + (n == depth ? "%x#" : "%n" + (n + 1)) + ", 1");
      emit(
          n,
          "%j# = add i32 %k#, 1\n%t# = icmp ult i32 %j#, 3\nbr i1 %t#, label %b#, label %e#\ne#:");
    }
    Analysis analysis = analyse();
    assertThat(analysis.query("trip_count(l, 3)")).hasSize(depth);
    assertThat(analysis.relation("scev")).hasSize(2 + 5 * depth);
  }

  @Test
  void leavesIrreducibleAndUnreachableCyclesUnknown() {
    emit(0, "br i1 %c, label %left, label %right");
    emit(0, "left:\n%p = phi i32 [0, %b0], [%q1, %right]\n%p1 = add i32 %p, 1\nbr label %right");
    emit(0, "right:\n%q = phi i32 [0, %b0], [%p1, %left]\n%q1 = add i32 %q, 1\nbr label %left");
    emit(0, "dead:\n%self = add i32 %self, 1");
    Analysis analysis = analyse();
    assertThat(analysis.query("scev(\"@f:%p\", \"%p\"), scev(\"@f:%q1\", text)")).hasSize(1);
    assertThat(analysis.query("scev(\"@f:%self\", text)")).isEmpty();
  }
}
