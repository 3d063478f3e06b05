package org.philog.engine.compile;

import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IF_ICMPGE;

import org.objectweb.asm.Label;

/**
 * {@code for (position = from; position < to; position++)}, or the same positions from the last.
 */
record Loop(int position, boolean countsUp, Label top, Label next) {
  /** The loop counts in the locals {@code from} and {@code to}, and leaves for {@code done}. */
  static Loop open(Code code, int from, int to, boolean descending, Label done) {
    Loop loop = new Loop(descending ? to : from, !descending, new Label(), new Label());
    code.mark(loop.top);
    code.loadInt(from);
    code.loadInt(to);
    code.jump(IF_ICMPGE, done);
    if (descending) {
      code.increment(to, -1);
    }
    return loop;
  }

  /** A loop that counts nothing, and that its body leaves. */
  static Loop endless(Code code) {
    Loop loop = new Loop(-1, false, new Label(), new Label());
    code.mark(loop.top);
    return loop;
  }

  void close(Code code) {
    code.mark(next);
    if (countsUp) {
      code.increment(position, 1);
    }
    code.jump(GOTO, top);
  }
}
