package org.philog.analysis.lsr.model;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.flow.Site;
import org.philog.ir.Instruction;
import org.philog.ir.Value;

/** Operands that one formula serves: those with one value, or addresses a few bytes apart. */
public final class Use {
  /** What the users do with the value, which decides what they can compute for nothing. */
  public enum Kind {
    ADDRESS,
    /** A comparison, which can be restated as one of some induction value with zero. */
    ZERO,
    VALUE,
    /** A phi or a call, which needs the value in a register of its own. */
    REGISTER,
    /** A conversion to floating point. */
    CONVERSION,
    /** Any user after the loop. */
    AFTER
  }

  /**
   * One operand.
   *
   * @param site the block that needs the value: for a phi, the one that it comes from
   * @param offset what it adds to the value of its use
   * @param bytes the size of an access; 0 where there is none, or it is unknown
   */
  public record Place(
      Instruction user, int operand, Value value, Site site, long offset, long bytes) {}

  private final Kind kind;
  private final Linear value;
  private final boolean incremented;
  final List<Place> places = new ArrayList<>();
  @Nullable Site site;
  @Nullable Test test;
  @Nullable Place previous;

  Use(Kind kind, Linear value, boolean incremented) {
    this.kind = kind;
    this.value = value;
    this.incremented = incremented;
  }

  public Kind kind() {
    return kind;
  }

  /** For a comparison, the left operand less the right. */
  public Linear value() {
    return value;
  }

  /** Whether its code follows the increments, and so takes the variables' next values. */
  public boolean isIncremented() {
    return incremented;
  }

  /** Each place comes after those that dominate it. */
  public List<Place> places() {
    return places;
  }

  public Place first() {
    return places.get(0);
  }

  /** A block that dominates all places. For a use in the loop, it is in no nested loop. */
  public Site site() {
    return requireNonNull(site);
  }

  /** Of a comparison. */
  public Test test() {
    return requireNonNull(test);
  }

  /** The access before this one in a chain, from whose address this one's may be computed. */
  public @Nullable Place previous() {
    return previous;
  }
}
