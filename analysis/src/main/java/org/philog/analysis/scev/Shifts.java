package org.philog.analysis.scev;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.bits.Range;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.flow.Loop;
import org.philog.ir.Binary;
import org.philog.ir.IntConstant;
import org.philog.ir.Opcode;
import org.philog.ir.Phi;
import org.philog.ir.Value;

/** Bounds a loop whose tested value loses bits on each turn, and so soon settles at 0 or -1. */
final class Shifts {
  private Shifts() {}

  static @Nullable Bits maxTurns(Premises premises, Fact stay) {
    Session session = premises.session();
    Loop loop = premises.loop();
    Value tested = stay.leftValue();
    Binary early = tested instanceof Binary binary && bitsLost(binary) > 0 ? binary : null;
    if (!((early != null ? early.left() : tested) instanceof Phi phi)
        || !loop.equals(Phis.loopOf(session, phi))
        || !stay.right().isInvariantIn(loop)) {
      return null;
    }
    List<Value> starts = Phis.incoming(session, phi, loop, false);
    List<Value> next = Phis.incoming(session, phi, loop, true);
    if (starts.size() != 1
        || next.size() != 1
        || !(next.get(0) instanceof Binary step)
        || !step.left().equals(phi)
        || bitsLost(step) == 0
        || (early != null && early.opcode() != step.opcode())) {
      return null;
    }
    Expr start = session.values.of(starts.get(0));
    Range range = premises.entry().range(start);
    int width = start.width();
    Range settled =
        step.opcode() == Opcode.ASHR
            ? range.shiftRight(width, width, true)
            : Range.of(Bits.zero(width));
    if (!settled.always(stay.comparison().negated(), premises.entry().range(stay.right()))) {
      return null;
    }
    int bits =
        switch (step.opcode()) {
          case SHL -> width - premises.entry().multiple(start).trailingZeros();
          case ASHR, SDIV -> range.magnitude().activeBits();
          default -> range.high(false).activeBits();
        };
    int left = Math.max(0, bits - (early == null ? 0 : bitsLost(early)));
    return Bits.of(Integer.SIZE, (left + bitsLost(step) - 1) / bitsLost(step));
  }

  /** How many significant bits a shift or division by a constant surely removes. */
  private static int bitsLost(Binary binary) {
    if (!(binary.right() instanceof IntConstant constant)) {
      return 0;
    }
    Bits amount = Values.bits(constant);
    return switch (binary.opcode()) {
      case SHL, LSHR, ASHR -> amount.atMost(amount.width());
      case UDIV, SDIV -> amount.isNegative() ? 0 : Math.max(0, amount.activeBits() - 1);
      default -> 0;
    };
  }
}
