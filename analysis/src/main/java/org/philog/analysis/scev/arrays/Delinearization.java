package org.philog.analysis.scev.arrays;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.bits.Comparison;
import org.philog.analysis.scev.bits.Range;
import org.philog.analysis.scev.expr.Algebra;
import org.philog.analysis.scev.expr.Constant;
import org.philog.analysis.scev.expr.Division;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Kind;
import org.philog.analysis.scev.expr.Recurrence;
import org.philog.analysis.scev.expr.Unknown;
import org.philog.analysis.scev.ranges.Context;
import org.philog.analysis.scev.ranges.RangeSession;
import org.philog.analysis.scev.values.Scopes;
import org.philog.ir.ArrayType;
import org.philog.ir.GetElementPtr;
import org.philog.ir.IntConstant;
import org.philog.ir.MemoryAccess;
import org.philog.ir.Type;
import org.philog.ir.Value;

/**
 * Recovers the dimensions of an array from a flat offset (after Grosser et al., 2015). The strides
 * of the dimensions are guessed from array types and from the steps of recurrences. Each divides
 * the next, which gives the sizes, and dividing the offset by the sizes leaves the subscripts.
 */
public final class Delinearization {
  private static final int MAX_DIMENSIONS = 16;

  private final RangeSession session;
  private final Algebra algebra;
  private final MemoryAccess access;

  public Delinearization(RangeSession session, MemoryAccess access) {
    this.session = session;
    this.access = access;
    algebra = session.algebra;
  }

  /** Null where the address is not a whole number of elements from its base. */
  public @Nullable ArrayAccess run() {
    long bytes = session.layout.allocSize(access.accessedType());
    if (bytes <= 0 || !session.values.isTracked(access.pointer())) {
      return null;
    }
    Expr address =
        Scopes.at(
            session, session.values.of(access.pointer()), session.flow.loopOf(access.block()));
    Unknown base = address.pointerBase();
    Expr element = algebra.constant(address.width(), bytes);
    Expr index =
        base == null ? null : Division.exact(algebra, algebra.subtract(address, base), element);
    if (base == null || index == null) {
      return null;
    }
    List<Expr> sizes = sizes(strides(index, bytes));
    Context context = new Context(session, session.conditions.before(access));
    List<Expr> subscripts = new ArrayList<>();
    boolean inBounds = true;
    for (int i = sizes.size() - 1; i >= 0; i--) {
      Expr size = sizes.get(i);
      Division division = centred(Division.of(algebra, index, size), size, context);
      inBounds &= isWithin(division.remainder(), size, context);
      subscripts.add(0, division.remainder());
      index = division.quotient();
    }
    subscripts.add(0, index);
    return new ArrayAccess(base, bytes, List.copyOf(subscripts), List.copyOf(sizes), inBounds);
  }

  private boolean isWithin(Expr subscript, Expr size, Context context) {
    return context.proves(Comparison.SGE, subscript, algebra.constant(size.width(), 0))
        && context.proves(Comparison.SLT, subscript, size);
  }

  /** In {@code a[i+1][j-1]} the constants merge; the range of {@code j} tells them apart again. */
  private Division centred(Division division, Expr size, Context context) {
    Range range = context.range(division.remainder());
    if (size instanceof Constant && !isWithin(division.remainder(), size, context)) {
      int rows = range.isNonNegative() ? 1 : -1;
      Expr moved =
          algebra.subtract(
              division.remainder(), algebra.multiply(size, algebra.constant(size.width(), rows)));
      if (isWithin(moved, size, context)) {
        return new Division(algebra.add(division.quotient(), rows), moved);
      }
    }
    return division;
  }

  /** Guesses how many elements apart the rows of each dimension are. */
  private List<Expr> strides(Expr index, long bytes) {
    List<Expr> strides = new ArrayList<>();
    Value pointer = access.pointer();
    for (int i = 0; i < MAX_DIMENSIONS && pointer instanceof GetElementPtr step; i++) {
      // An array that is only entered, with a first index of 0, is the outermost dimension.
      Type type = step.sourceType();
      boolean entered =
          step.operandCount() > 1 && step.operand(1) instanceof IntConstant first && first.isZero();
      for (; type instanceof ArrayType array; type = array.element(), entered = false) {
        long size = session.layout.allocSize(array);
        if (!entered && size > bytes && size % bytes == 0) {
          strides.add(algebra.constant(index.width(), size / bytes));
        }
      }
      pointer = step.pointer();
    }
    List<Expr> steps = new ArrayList<>();
    collectSteps(index, steps);
    boolean onlyConstants = strides.isEmpty() && steps.size() > 1;
    for (Expr step : steps) {
      onlyConstants &= step instanceof Constant;
    }
    for (Expr step : steps) {
      if (!(step instanceof Constant) || (onlyConstants && !step.equals(least(steps)))) {
        strides.add(step);
      }
    }
    return strides;
  }

  private void collectSteps(Expr expr, List<Expr> steps) {
    if (expr instanceof Recurrence recurrence && recurrence.isAffine()) {
      Expr step = recurrence.firstStep();
      if (!step.contains(Kind.RECURRENCE)) {
        steps.add(leadingConstant(step).isNegative() ? algebra.negate(step) : step);
      }
      collectSteps(recurrence.start(), steps);
    } else if (expr.kind() == Kind.ADD) {
      for (Expr term : expr.operands()) {
        collectSteps(term, steps);
      }
    }
  }

  /** The constant factor of a term, or of a sum's last term. */
  private static Bits leadingConstant(Expr expr) {
    if (expr.kind() == Kind.ADD) {
      return leadingConstant(expr.operand(expr.operands().size() - 1));
    }
    Bits constant = (expr.kind() == Kind.MULTIPLY ? expr.operand(0) : expr).constant();
    return constant != null ? constant : Bits.one(expr.width());
  }

  /** From the outermost dimension that has a size to the innermost. */
  private List<Expr> sizes(List<Expr> strides) {
    List<Expr> sizes = new ArrayList<>();
    List<Expr> left = strides;
    while (!left.isEmpty() && sizes.size() < MAX_DIMENSIONS) {
      Expr size = least(left);
      if (!(size instanceof Constant)) {
        // A loop that takes every other row has a factor in its step that is no part of the size.
        Expr bare = Division.exact(algebra, size, algebra.constant(leadingConstant(size)));
        size = bare != null ? bare : size;
      }
      List<Expr> rest = new ArrayList<>();
      for (Expr stride : left) {
        Expr quotient = Division.exact(algebra, stride, size);
        if (quotient == null) {
          return sizes;
        }
        if (!quotient.isOne() && (!(quotient instanceof Constant) || size instanceof Constant)) {
          rest.add(quotient);
        }
      }
      sizes.add(0, size);
      left = rest;
    }
    return sizes;
  }

  private static Expr least(List<Expr> strides) {
    Expr least = strides.get(0);
    for (Expr stride : strides) {
      boolean smaller =
          (stride instanceof Constant a && least instanceof Constant b)
              ? a.value().less(b.value(), false)
              : weight(stride) < weight(least);
      least = smaller ? stride : least;
    }
    return least;
  }

  private static int weight(Expr stride) {
    boolean scaled = stride.kind() == Kind.MULTIPLY && stride.operand(0) instanceof Constant;
    return stride instanceof Constant ? 0 : stride.size() - (scaled ? 2 : 0);
  }
}
