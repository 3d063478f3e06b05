package org.philog.engine.compile;

/** One step of an interpreted plan. It runs the next one once for each binding that it finds. */
abstract class Node {
  /** Ends a list of steps. */
  static final Node END = constant(false);

  /** Ends a body that needs only one match. */
  static final Node MATCH = constant(true);

  @SuppressWarnings("NullAway.Init") // The interpreter links each node as it makes the next.
  Node next;

  /** True if the loops around it are to stop, because a match was all that they were asked for. */
  abstract boolean run();

  private static Node constant(boolean stops) {
    return new Node() {
      @Override
      boolean run() {
        return stops;
      }
    };
  }
}
