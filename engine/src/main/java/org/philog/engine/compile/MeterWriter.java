package org.philog.engine.compile;

import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LADD;
import static org.objectweb.asm.Opcodes.LALOAD;
import static org.objectweb.asm.Opcodes.LASTORE;
import static org.objectweb.asm.Opcodes.LCONST_1;

import org.objectweb.asm.Label;
import org.philog.engine.plan.Step;

/**
 * Writes the counting of bindings: how many reach each step that reads, and how many pass it. The
 * counts show where a plan's estimates were wrong.
 */
final class MeterWriter {

  private final Code code;

  /** The counter that has counted just the bindings that are here, or -1. */
  private int current = -1;

  MeterWriter(Code code) {
    this.code = code;
  }

  /** Comes before a step's code. */
  void before(Step step) {
    if (isMetered(step)) {
      current = current < 0 ? count() : current;
      code.linkage.counters.put(step, new Linkage.Counters(current, code.linkage.counterCount));
    } else if (!(step instanceof Step.Bind)) {
      current = -1;
    }
  }

  /** Comes after a step's code. In a loop: {@code if (counts[n] % 1024 == 0) poll();} */
  void after(Step step) {
    if (!isMetered(step)) {
      current = step instanceof Step.Bind ? current : -1;
      return;
    }
    current = count();
    if (step.loops()) {
      Label skip = new Label();
      pushCounter(current);
      code.op(LALOAD);
      code.op(L2I);
      code.pushInt(Kernel.POLLED_EVERY - 1);
      code.op(IAND);
      code.jump(IFNE, skip);
      code.load(0);
      code.call(Code.KERNEL, "poll", "()V");
      code.mark(skip);
    }
  }

  private static boolean isMetered(Step step) {
    return step.loops() || step instanceof Step.Read || step instanceof Step.Contains;
  }

  /** {@code counts[n]++;} */
  private int count() {
    int counter = code.linkage.counterCount++;
    pushCounter(counter);
    code.op(DUP2);
    code.op(LALOAD);
    code.op(LCONST_1);
    code.op(LADD);
    code.op(LASTORE);
    return counter;
  }

  private void pushCounter(int counter) {
    code.load(code.field(0, Code.KERNEL, "counts", "[J"));
    code.pushInt(counter);
  }
}
