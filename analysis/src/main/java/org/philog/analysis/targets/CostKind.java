package org.philog.analysis.targets;

/** What a cost measures. */
public enum CostKind {
  /** The reciprocal of how many such instructions can start in a cycle. */
  THROUGHPUT("throughput"),
  LATENCY("latency"),
  SIZE("size"),
  /** A blend of size and latency, for heuristics that trade one against the other. */
  SIZE_LATENCY("size-latency");

  private final String keyword;

  CostKind(String keyword) {
    this.keyword = keyword;
  }

  /** As the {@code cost} relation writes it. */
  public String keyword() {
    return keyword;
  }
}
