package org.philog.analysis.targets;

/** A cost in each of the four kinds. A simple instruction costs 1 in all. */
public record Cost(long throughput, long latency, long size, long sizeLatency) {
  public static final Cost FREE = of(0);
  public static final Cost BASIC = of(1);

  public static Cost of(long all) {
    return new Cost(all, all, all, all);
  }

  public long get(CostKind kind) {
    if (kind == CostKind.THROUGHPUT) {
      return throughput;
    }
    return kind == CostKind.LATENCY ? latency : kind == CostKind.SIZE ? size : sizeLatency;
  }

  public Cost plus(Cost other) {
    return new Cost(
        throughput + other.throughput,
        latency + other.latency,
        size + other.size,
        sizeLatency + other.sizeLatency);
  }

  public Cost times(long n) {
    return new Cost(throughput * n, latency * n, size * n, sizeLatency * n);
  }
}
