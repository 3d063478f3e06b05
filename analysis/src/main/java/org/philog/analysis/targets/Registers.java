package org.philog.analysis.targets;

import java.util.Collection;
import java.util.TreeSet;
import org.philog.analysis.targets.Legalization.Action;

/** Fits types into a target's registers. */
final class Registers {
  /** As {@link Legalization}. */
  record Fit(Action action, long parts, Shape register) {}

  private final TreeSet<Integer> integers;
  private final TreeSet<Integer> floats;
  private final int vectorBits;

  Registers(Collection<Integer> integers, Collection<Integer> floats, int vectorBits) {
    this.integers = new TreeSet<>(integers);
    this.floats = new TreeSet<>(floats);
    this.vectorBits = vectorBits;
  }

  int bits(boolean vector) {
    return vector ? vectorBits : integers.last();
  }

  Fit fit(Shape shape) {
    return shape.isVector() ? fitVector(shape) : fitScalar(shape);
  }

  private Fit fitScalar(Shape shape) {
    if (shape.kind() == 'p') {
      return new Fit(Action.LEGAL, 1, shape);
    }
    Integer wider = (shape.kind() == 'f' ? floats : integers).ceiling(shape.bits());
    if (wider != null) {
      Action action = wider == shape.bits() ? Action.LEGAL : Action.PROMOTE;
      return new Fit(action, 1, new Shape(shape.kind(), wider, 0));
    }
    int widest = integers.last();
    return new Fit(
        Action.EXPAND, Math.max(1, ceilingPower(shape.bits()) / widest), new Shape('i', widest, 0));
  }

  private Fit fitVector(Shape shape) {
    Fit element = fitScalar(shape.element());
    int bits =
        shape.kind() == 'f'
            ? element.register().bits()
            : (int) Math.max(8, ceilingPower(shape.bits()));
    if (shape.lanes() == 1 || element.action() == Action.EXPAND || 2 * bits > vectorBits) {
      return new Fit(Action.SCALARIZE, shape.lanes() * element.parts(), element.register());
    }
    Shape register = new Shape(shape.kind(), bits, vectorBits / bits);
    long parts = Math.max(1, ceilingPower(shape.lanes()) / register.lanes());
    if (parts > 1) {
      return new Fit(Action.SPLIT, parts, register);
    }
    boolean full = shape.lanes() == register.lanes();
    Action action = bits != shape.bits() ? Action.PROMOTE : full ? Action.LEGAL : Action.WIDEN;
    return new Fit(action, 1, register);
  }

  static long ceilingPower(long n) {
    return n <= 1 ? 1 : Long.highestOneBit(n - 1) * 2;
  }
}
