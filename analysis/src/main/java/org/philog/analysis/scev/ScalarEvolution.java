package org.philog.analysis.scev;

import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.arrays.ArrayAccess;
import org.philog.analysis.scev.arrays.Delinearization;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.bits.Comparison;
import org.philog.analysis.scev.bits.Range;
import org.philog.analysis.scev.counts.CountSession;
import org.philog.analysis.scev.expr.Algebra;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.NoWrap;
import org.philog.analysis.scev.expr.Recurrence;
import org.philog.analysis.scev.expr.Unknown;
import org.philog.analysis.scev.facts.Fact;
import org.philog.analysis.scev.facts.Iterations;
import org.philog.analysis.scev.facts.LoopCount;
import org.philog.analysis.scev.flow.Flow;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.flow.Site;
import org.philog.analysis.scev.ranges.Context;
import org.philog.analysis.scev.values.Scopes;
import org.philog.analysis.scev.values.Values;
import org.philog.ir.Instruction;
import org.philog.ir.MemoryAccess;
import org.philog.ir.Value;

/**
 * How the integers and pointers of one function evolve, and how often its loops run.
 *
 * <pre>{@code
 * ScalarEvolution evolution = Evolutions.of(analysis).of(function);
 * for (Loop loop : evolution.flow().loops()) {
 *   System.out.println(loop + " " + evolution.count(loop).backedges());
 * }
 * }</pre>
 *
 * <p>Answers are computed on demand from the IR, so ask before changing the function. Expressions
 * already made stay readable afterwards. One thread uses an instance at a time.
 */
public final class ScalarEvolution {
  /** A value or a count whose expression has more nodes than this is unknown. */
  public static final int MAX_SIZE = Values.MAX_SIZE;

  /** So is one whose expression nests deeper than this. */
  public static final int MAX_DEPTH = Values.MAX_DEPTH;

  /** Integers with more bits than this have no expression. */
  public static final int MAX_WIDTH = Values.MAX_WIDTH;

  /** How an expression behaves in a loop. */
  public enum LoopDisposition {
    /** The same in every iteration. */
    INVARIANT,
    /** A function of the iteration: it varies only by that loop's own recurrences. */
    COMPUTABLE,
    VARIANT
  }

  /** Where an expression's parts are defined, relative to a block. */
  public enum BlockDisposition {
    /** All before the block. */
    PROPERLY_DOMINATES,
    /** Some in the block, and the rest before it. */
    DOMINATES,
    DOES_NOT_DOMINATE
  }

  private final CountSession session;

  public ScalarEvolution(Flow flow) {
    session = new CountSession(flow);
    session.counts.settleAll();
  }

  public Flow flow() {
    return session.flow;
  }

  /** Builds more expressions of this function. */
  public Algebra algebra() {
    return session.algebra;
  }

  /** Whether a value is an integer or a pointer, and so has an expression. */
  public boolean isTracked(Value value) {
    return session.values.isTracked(value);
  }

  /**
   * What a tracked value equals whenever it is not poison. Code made from the expression may so
   * replace the value. The value may stand in for the expression only where it cannot be poison.
   */
  public Expr expression(Value value) {
    return session.values.of(requireTracked(value));
  }

  /** A value extended or truncated, using the no-wrap flags of the instructions that compute it. */
  public Expr resized(Value value, int width, boolean signed) {
    return session.widening.resize(requireTracked(value), width, signed);
  }

  private Value requireTracked(Value value) {
    if (!isTracked(value)) {
      throw new IllegalArgumentException(value + " has no expression: its type is " + value.type());
    }
    return value;
  }

  /**
   * An expression as seen from within {@code scope}, or from outside all loops if that is null.
   * What evolves in other loops is replaced by its value in their last iteration, where that is
   * known.
   */
  public Expr atScope(Expr expr, @Nullable Loop scope) {
    return Scopes.at(session, expr, scope);
  }

  /** What a value is when {@code loop} has ended, in terms known on entry; null if unknown. */
  public @Nullable Expr exitValue(Value value, Loop loop) {
    Expr last = atScope(expression(value), loop.parent());
    return last.isInvariantIn(loop) ? last : null;
  }

  public LoopCount count(Loop loop) {
    return session.counts.of(loop);
  }

  /** A positive number that divides the runs of the header on each entry; 1 if none is known. */
  public long tripMultiple(Loop loop) {
    Expr backedges = count(loop).formula();
    if (backedges == null) {
      return 1;
    }
    Context entry = session.contexts.entry(loop);
    // One more bit than the count keeps a trip count of two to the width from reading as zero.
    int width = backedges.width() + 1;
    Bits multiple = entry.multiple(algebra().add(backedges, 1)).resize(width, false);
    if (multiple.isZero() || entry.range(backedges).high(false).isAllOnes()) {
      multiple = Bits.powerOfTwo(width, Math.min(width - 1, multiple.trailingZeros()));
    }
    return multiple.fitsLong(false)
        ? multiple.toLong(false)
        : 1L << Math.min(Long.SIZE - 2, multiple.trailingZeros());
  }

  /** The values that an expression may have anywhere. */
  public Range range(Expr expr) {
    return session.range(expr);
  }

  /** The values that an expression may have just before an instruction. */
  public Range rangeAt(Expr expr, Instruction position) {
    return contextAt(position).range(algebra().toInteger(expr));
  }

  /** How many low bits are zero anywhere. */
  public int trailingZeros(Expr expr) {
    return session.multiple(expr).trailingZeros();
  }

  /** How many low bits are zero just before an instruction. */
  public int trailingZerosAt(Expr expr, Instruction position) {
    return contextAt(position).multiple(algebra().toInteger(expr)).trailingZeros();
  }

  /** The {@link NoWrap} flags that hold for a sum, a product or a recurrence wherever it is. */
  public int flags(Expr expr) {
    return session.wrapping.all(expr);
  }

  /** In LLVM's notation, with all the flags that can be proved. */
  public String text(Expr expr) {
    inferFlags(expr);
    return expr.toString();
  }

  /** Proves and records the flags of an expression and of all its parts. */
  public void inferFlags(Expr expr) {
    for (Expr operand : expr.operands()) {
      inferFlags(operand);
    }
    session.wrapping.all(expr);
  }

  /** Whether a comparison surely holds just before an instruction. False means "not proved". */
  public boolean proves(Comparison comparison, Expr left, Expr right, Instruction position) {
    Loop scope = flow().loopOf(position.block());
    return proves(contextAt(position), comparison, atScope(left, scope), atScope(right, scope));
  }

  /** Whether a comparison surely holds whenever a loop is entered. */
  public boolean provesOnEntry(Comparison comparison, Expr left, Expr right, Loop loop) {
    return proves(session.contexts.entry(loop), comparison, left, right);
  }

  private boolean proves(Context context, Comparison comparison, Expr left, Expr right) {
    if (left.width() != right.width()) {
      throw new IllegalArgumentException(left + " and " + right + " differ in width");
    }
    return context.proves(comparison, algebra().toInteger(left), algebra().toInteger(right));
  }

  private Context contextAt(Instruction position) {
    return new Context(session, session.conditions.before(position));
  }

  /** Whether an {@code i1} value is surely true, or surely false, just before an instruction. */
  public boolean provesCondition(Value condition, boolean holds, Instruction position) {
    Fact fact = session.reader.test(condition, holds);
    return proves(fact.comparison(), fact.left(), fact.right(), position);
  }

  public LoopDisposition disposition(Expr expr, Loop loop) {
    if (expr.isInvariantIn(loop)) {
      return LoopDisposition.INVARIANT;
    }
    if (expr instanceof Unknown unknown) {
      boolean inside = loop.contains(flow().home(unknown.value()));
      return inside ? LoopDisposition.VARIANT : LoopDisposition.INVARIANT;
    }
    if (expr instanceof Recurrence recurrence) {
      return recurrence.loop().equals(loop) ? LoopDisposition.COMPUTABLE : LoopDisposition.VARIANT;
    }
    LoopDisposition worst = LoopDisposition.INVARIANT;
    for (Expr operand : expr.operands()) {
      LoopDisposition next = disposition(operand, loop);
      worst = next.compareTo(worst) > 0 ? next : worst;
    }
    return worst;
  }

  /** A recurrence counts as defined in its loop's header. */
  public BlockDisposition disposition(Expr expr, Site site) {
    if (expr.isAvailableBefore(site)) {
      return BlockDisposition.PROPERLY_DOMINATES;
    }
    return expr.isAvailableIn(site)
        ? BlockDisposition.DOMINATES
        : BlockDisposition.DOES_NOT_DOMINATE;
  }

  /** The dimensions and subscripts of a load or store; null where it is no array element. */
  public @Nullable ArrayAccess delinearize(MemoryAccess access) {
    return new Delinearization(session, access).run();
  }

  /**
   * What an expression gains from one iteration of {@code loop} to the next; null if that varies.
   */
  public @Nullable Expr stride(Expr expr, Loop loop) {
    return Iterations.stride(algebra(), expr, loop);
  }
}
