package org.philog.analysis.lsr.model;

/** What a loop's induction values cost. Its parts are added up in place. */
public final class Cost {
  /** Even a spare register has to be saved, or is missed around the loop. */
  private static final double PER_REGISTER = 0.05;

  private static final double PER_SPILL = 0.6;
  private static final double TIE_BREAK = 0.01;

  /** Run in each iteration, on average. */
  public double instructions;

  /** Instructions run once for each entry. */
  public double setup;

  public int registers;
  public int recurrences;
  public int multiplies;
  public int adds;

  /** What the target charges for the index registers of addresses. */
  public int scale;

  /** Constants that no instruction can hold as an operand. */
  public int immediates;

  public void add(Cost other) {
    instructions += other.instructions;
    setup += other.setup;
    registers += other.registers;
    recurrences += other.recurrences;
    multiplies += other.multiplies;
    adds += other.adds;
    scale += other.scale;
    immediates += other.immediates;
  }

  /** The share of {@link #total} that grows in proportion to the parts. */
  public double linear(int iterations) {
    return instructions
        + setup / iterations
        + PER_REGISTER * (registers + immediates)
        + TIE_BREAK * (scale + multiplies + recurrences);
  }

  /** The instructions of each iteration that move values to and from the stack. */
  public static double spills(int registers, int spare) {
    return PER_SPILL * Math.max(0, registers - Math.max(0, spare));
  }

  /** Everything, in instructions for each iteration. */
  public double total(int iterations, int spare) {
    return linear(iterations) + spills(registers, spare);
  }
}
