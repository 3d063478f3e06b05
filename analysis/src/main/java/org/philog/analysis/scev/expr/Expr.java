package org.philog.analysis.scev.expr;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.flow.Site;

/**
 * A wrapping integer or an address, as a formula. Expressions come from one function's {@link
 * Algebra}, which uniques them: two are equal only if they are the same object.
 *
 * <p>A pointer expression is an unknown pointer, a sum with one pointer operand, or a recurrence
 * that starts at a pointer. Its width is that of the pointer's index type.
 */
public abstract sealed class Expr permits Constant, Unknown, Operation, Recurrence {
  private static final int HUGE = 1 << 28;

  private final Kind kind;
  private final int width;
  private final List<Expr> operands;
  private final int size;
  private final int depth;

  /** A bit for each kind that occurs in the expression. */
  private final int kinds;

  /** The last block, in dominance order, that defines a part; null where no block does. */
  private final @Nullable Site anchor;

  int id;
  private int flags;

  Expr(Kind kind, int width, List<Expr> operands, @Nullable Site home) {
    this.kind = kind;
    this.width = width;
    this.operands = operands;
    int nodes = 1;
    int deepest = 0;
    int found = 1 << kind.ordinal();
    Site last = home;
    for (int i = 0; i < operands.size(); i++) {
      Expr operand = operands.get(i);
      nodes = Math.min(HUGE, nodes + operand.size);
      deepest = Math.max(deepest, operand.depth);
      found |= operand.kinds;
      last = Site.later(last, operand.anchor);
    }
    size = nodes;
    depth = deepest + 1;
    kinds = found;
    anchor = last;
  }

  public final Kind kind() {
    return kind;
  }

  public final int width() {
    return width;
  }

  public final List<Expr> operands() {
    return operands;
  }

  public final Expr operand(int index) {
    return operands.get(index);
  }

  /** Numbers the expressions of one algebra densely, in order of creation. */
  public final int id() {
    return id;
  }

  /** The number of nodes, counting a shared operand at each use. */
  public final int size() {
    return size;
  }

  public final int depth() {
    return depth;
  }

  /** The unknown pointer that this address is an offset from; null for an integer. */
  public abstract @Nullable Unknown pointerBase();

  public final boolean isPointer() {
    return pointerBase() != null;
  }

  /** The value, for a constant; else null. */
  public @Nullable Bits constant() {
    return null;
  }

  public final boolean isZero() {
    return this instanceof Constant constant && constant.value().isZero();
  }

  public final boolean isOne() {
    return this instanceof Constant constant && constant.value().isOne();
  }

  public final boolean contains(Kind wanted) {
    return (kinds & (1 << wanted.ordinal())) != 0;
  }

  public final boolean contains(Expr part) {
    if (equals(part)) {
      return true;
    }
    if (depth > part.depth && contains(part.kind)) {
      for (Expr operand : operands) {
        if (operand.contains(part)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether every part is defined before {@code site} is entered. */
  public final boolean isAvailableBefore(Site site) {
    return anchor == null || (anchor != site && anchor.dominates(site));
  }

  /** Whether every part is defined by the end of {@code site}. */
  public final boolean isAvailableIn(Site site) {
    return anchor == null || anchor.dominates(site);
  }

  /** Whether the value is known on entry to {@code loop}, and so the same on all its iterations. */
  public final boolean isInvariantIn(Loop loop) {
    return isAvailableBefore(loop.header());
  }

  /** The {@link NoWrap} flags proved so far. Asking the analysis may prove more. */
  public final int knownFlags() {
    return flags;
  }

  /** Records flags that hold wherever this expression has a value, not just at one instruction. */
  public final void addFlags(int proved) {
    flags |= proved;
  }

  /** In LLVM's notation, with the flags proved so far. */
  @Override
  public final String toString() {
    return Notation.of(this, true);
  }

  /** In LLVM's notation without flags, which stays the same as more is proved. */
  public final String toPlainString() {
    return Notation.of(this, false);
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return this == other;
  }

  /** The id, so that hashed collections of expressions iterate alike on every run. */
  @Override
  public final int hashCode() {
    return id;
  }
}
