package org.philog.transforms.choice;

/**
 * One way to compute the induction variables of a loop.
 *
 * @param loop the loop's header
 * @param rank its place among the loop's solutions, from 0 for the cheapest
 * @param depth 1 for an outermost loop
 * @param innermost whether no loop is nested in it
 * @param turns that the loop is expected to make on each entry
 * @param spare the registers that the rest of the loop is expected to leave; may be negative
 * @param cost all that follows as one number, in instructions for each turn
 * @param registers kept live in the loop
 * @param instructions run on an average turn
 * @param setup instructions run once for each entry
 * @param recurrences the induction variables
 * @param multiplies like {@code adds}, those in the loop's text that no address absorbs
 * @param scale what the target charges for the index registers of addresses
 * @param immediates constants that no instruction can hold
 * @param currentCost like the next three, the same number for the loop as it is
 */
public record LoopCandidate(
    String loop,
    long rank,
    long depth,
    boolean innermost,
    long turns,
    long spare,
    double cost,
    long registers,
    double instructions,
    double setup,
    long recurrences,
    long multiplies,
    long adds,
    long scale,
    long immediates,
    double currentCost,
    long currentRegisters,
    double currentInstructions,
    double currentSetup)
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
