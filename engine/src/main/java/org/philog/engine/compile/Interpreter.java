package org.philog.engine.compile;

import org.philog.engine.plan.Plan;

/**
 * Runs a plan as a chain of {@link Node}s, with no class of its own.
 *
 * <p>Most rules of a large program see few rows. A class for one costs some milliseconds to write,
 * load and compile, which is what the interpreter loses over some hundred thousand steps.
 */
final class Interpreter extends Kernel {
  final Frame frame = new Frame();
  int share;
  int shares;
  private final Node first;

  /**
   * @throws NodeBuilder.Unsupported if the plan works on text or floats, or calls Java
   */
  Interpreter(Plan plan, Linkage linkage) {
    int shared = plan.sharedLoop();
    first =
        new NodeBuilder(this, linkage, shared < 0 ? null : plan.steps().get(shared))
            .chain(plan.steps(), Node.END);
  }

  @Override
  public void run(int share, int shares) {
    this.share = share;
    this.shares = shares;
    first.run();
  }

  /** Counts a binding that has passed a step. */
  void count(int counter) {
    if ((++counts[counter] & (POLLED_EVERY - 1)) == 0) {
      poll();
    }
  }
}
