package org.philog.transforms.choice;

/**
 * One way to compute the induction variables of a loop.
 *
 * @param loop the loop's header
 * @param rank its place among the loop's solutions, from 0 for the cheapest
 * @param registers kept live in the loop
 * @param instructions run on each turn
 * @param setup run before the loop
 * @param currentRegisters like the next two, the same number for the loop as it is
 */
public record LoopCandidate(
    String loop,
    long rank,
    long registers,
    long instructions,
    long setup,
    long currentRegisters,
    long currentInstructions,
    long currentSetup)
    implements Candidate {
  @Override
  public String pass() {
    return "lsr";
  }

  @Override
  public String title() {
    return loop + " solution " + rank;
  }
}
