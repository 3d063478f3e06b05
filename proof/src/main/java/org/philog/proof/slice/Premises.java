package org.philog.proof.slice;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Block;
import org.philog.ir.Constant;
import org.philog.ir.Instruction;
import org.philog.ir.Predicate;
import org.philog.ir.Value;

/** What is known of a function beyond the instructions that feed a value. A proof trusts it. */
public interface Premises {
  /** Two integers or pointers that compare so, and are neither poison nor undef. */
  record Condition(Predicate predicate, Value left, Value right) {}

  /**
   * Of an integer of up to 64 bits, unless it is poison: its signed bounds, and masks of the bits
   * that are 0 and that are 1.
   */
  record Bounds(long low, long high, long zeros, long ones) {}

  boolean isReachable(Block block);

  /** What holds whenever an instruction starts, the nearest first. */
  List<Condition> before(Instruction place);

  /** What holds on an edge, besides what holds at the end of its first block. */
  List<Condition> onEdge(Block from, Block to);

  @Nullable Bounds bounds(Value integer);

  boolean isNeverNull(Value pointer);

  /**
   * The value that a load or call gives, if that is known and dominates it; for anything else,
   * itself.
   */
  Value known(Value value, boolean pastWrites);

  /** The constant that an instruction is known to give, or null. */
  @Nullable Constant constant(Instruction instruction);
}
