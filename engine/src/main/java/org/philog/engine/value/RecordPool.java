package org.philog.engine.value;

/** The records of one arity. */
public final class RecordPool {
  private final int arity;
  private final java.util.Map<java.util.List<Long>, Integer> numbers = new java.util.HashMap<>();
  private final java.util.List<long[]> records = new java.util.ArrayList<>();

  RecordPool(int arity) {
    this.arity = arity;
  }

  public synchronized long pack(long[] fields) {
    return numbers.computeIfAbsent(
        java.util.Arrays.stream(fields, 0, arity).boxed().toList(),
        key -> {
          records.add(fields.clone());
          return records.size();
        });
  }

  public synchronized long field(long record, int field) {
    return records.get((int) record - 1)[field];
  }
}
