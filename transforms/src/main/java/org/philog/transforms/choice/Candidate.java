package org.philog.transforms.choice;

/**
 * A legal rewrite with its numbers. Each kind is a record, whose components are also the columns of
 * the table of decisions.
 */
public sealed interface Candidate permits CloneCandidate, LoopCandidate {
  /** The pass that offers it. */
  String pass();

  /** Names the rewrite in one line, the same under every policy. */
  String title();
}
