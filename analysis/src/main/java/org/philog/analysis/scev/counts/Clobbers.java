package org.philog.analysis.scev.counts;

import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.bits.Range;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Recurrence;
import org.philog.analysis.scev.expr.Unknown;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.flow.Site;
import org.philog.analysis.scev.ranges.Bounds;
import org.philog.ir.Alloca;
import org.philog.ir.Argument;
import org.philog.ir.Call;
import org.philog.ir.Effects;
import org.philog.ir.GlobalVariable;
import org.philog.ir.Instruction;
import org.philog.ir.Load;
import org.philog.ir.Store;
import org.philog.ir.Value;

/** Decides whether a loop may change what a load reads, from the addresses' expressions alone. */
final class Clobbers {
  private final CountSession session;
  private final Load load;
  private final Loop loop;
  private final @Nullable Bits iterations;
  private final Expr address;

  /** Looks at the first {@code iterations} back edges of the loop or, given null, at all. */
  Clobbers(CountSession session, Load load, Loop loop, @Nullable Bits iterations) {
    this.loop = loop;
    this.iterations = iterations;
    this.session = session;
    this.load = load;
    address = session.values.of(load.pointer());
  }

  boolean exist() {
    Unknown base = address.pointerBase();
    if (!load.isSimple() || base == null) {
      return true;
    }
    if (base.value() instanceof GlobalVariable global && global.isConstant()) {
      return false;
    }
    for (Site site : loop.sites()) {
      for (Instruction at = site.block().first(); at != null; at = at.next()) {
        if (Effects.mayWriteMemory(at) && mayOverwrite(at, base)) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean mayOverwrite(Instruction writer, Unknown base) {
    if (writer instanceof Call call && call.isIntrinsic("llvm.lifetime")) {
      Unknown slot = session.values.of(call.argument(call.argumentCount() - 1)).pointerBase();
      return slot == null || !areApart(slot.value(), base.value());
    }
    if (!(writer instanceof Store store) || !store.isSimple()) {
      return !(writer instanceof Call call && call.isIntrinsic("llvm.assume"));
    }
    Expr target = session.values.of(store.pointer());
    Unknown other = target.pointerBase();
    if (other == null || !other.equals(base)) {
      return other == null || !areApart(other.value(), base.value());
    }
    long read = session.layout.storeSize(load.type());
    long written = session.layout.storeSize(store.accessedType());
    if (read <= 0 || written <= 0) {
      return true;
    }
    // The two overlap just if the store begins from written - 1 before the load to read - 1 after.
    Range shifted =
        range(session.algebra.add(session.algebra.subtract(target, address), written - 1));
    return shifted.low(false).less(Bits.of(shifted.width(), read + written - 1), false);
  }

  private Range range(Expr offset) {
    if (iterations != null
        && offset instanceof Recurrence moving
        && moving.isAffine()
        && moving.loop().equals(loop)) {
      return Bounds.within(
          session.range(moving.start()), session.range(moving.firstStep()), iterations);
    }
    return session.range(offset);
  }

  /** Whether two different pointers lead into different objects. */
  private static boolean areApart(Value a, Value b) {
    return !a.equals(b)
        && ((isObject(a) && isObject(b))
            || (isOwn(a) && b instanceof Argument)
            || (isOwn(b) && a instanceof Argument));
  }

  private static boolean isObject(Value pointer) {
    return isOwn(pointer)
        || (pointer instanceof GlobalVariable global && global.hasExactDefinition());
  }

  /** Memory that, in this call, nothing from the caller leads to. */
  private static boolean isOwn(Value pointer) {
    return pointer instanceof Alloca
        || (pointer instanceof Argument argument && argument.attributes().has("noalias"));
  }
}
