package org.philog.analysis.lsr.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.philog.ir.Instruction;

/** What the rules found out about the users of one loop's induction values. */
public final class UseRows {
  /** Operand {@code index} of {@code user}, its kind, and whether it may follow the increments. */
  public record Operand(Instruction user, int index, String kind, boolean incremented) {}

  public final List<Operand> operands = new ArrayList<>();

  /** The comparisons that alone decide an exit, in every iteration. */
  public final Set<Instruction> exitTests = new HashSet<>();

  /** The instructions that serve only to compute the latch's condition. */
  public final List<Instruction> latchCondition = new ArrayList<>();

  /** For an access in a chain, the one before it. */
  public final Map<Instruction, Instruction> chained = new HashMap<>();
}
