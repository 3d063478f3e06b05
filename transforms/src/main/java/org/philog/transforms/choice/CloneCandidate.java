package org.philog.transforms.choice;

import java.util.List;

/**
 * A clone of a function for the calls that pass it certain constants.
 *
 * @param function the function to clone
 * @param argument the arguments that become constant, in order
 * @param constant their values
 * @param kind the most telling kind among the constants: function, global or literal
 * @param bonus the classic estimate of the gain, summed over the arguments
 * @param cost the classic price: 5 for each instruction, times one more than {@code clones}
 * @param sites the calls that would be redirected
 * @param clones the clones made in earlier rounds
 * @param alternatives the most constants that one of the arguments receives
 * @param instructions in the function, ephemeral ones aside
 * @param size the function's size, in the target's units
 * @param growth what the module would grow by; below 0 if the clone is smaller and replaces it
 * @param savings the work that folds away in one call, weighted by block frequency
 * @param work the work of one call as it is, in the same unit
 * @param frequency how often the redirected calls are estimated to run
 * @param resolvedCalls the indirect calls that become direct, here and in what it passes them to
 * @param onlyCaller whether these are all the uses of a local function, which the clone replaces
 * @param small whether the function asks to be inlined or kept small
 * @param inlinable whether an inliner would likely take the clone into its callers
 * @param moduleSize the size of the module before the pass
 */
public record CloneCandidate(
    String function,
    List<String> argument,
    List<String> constant,
    String kind,
    long bonus,
    long cost,
    long sites,
    long clones,
    long alternatives,
    long instructions,
    long size,
    long growth,
    long savings,
    long work,
    double frequency,
    long resolvedCalls,
    boolean onlyCaller,
    boolean small,
    boolean inlinable,
    long moduleSize)
    implements Candidate {
  @Override
  public String pass() {
    return "specialize";
  }

  @Override
  public String title() {
    StringBuilder title = new StringBuilder(function).append('(');
    for (int i = 0; i < argument.size(); i++) {
      String name = argument.get(i).substring(function.length() + 1);
      title.append(i == 0 ? "" : ", ").append(name).append(" = ").append(constant.get(i));
    }
    return title.append(')').toString();
  }
}
