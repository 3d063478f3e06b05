package org.philog.engine.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SharedRowsTest {
  private static final int THREADS = 4;
  private static final int KINDS = 150_000;

  /** Threads offer the same rows in different orders, through several growths of the table. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5})
  void eachRowGetsOneNumberWhicheverThreadAddsIt(int arity) throws Exception {
    RowStore store = new RowStore(arity);
    SharedRows shared = new SharedRows(store);
    List<Callable<int[]>> tasks = new ArrayList<>();
    for (int thread = 0; thread < THREADS; thread++) {
      Random random = new Random(thread);
      tasks.add(() -> offer(shared, arity, random));
    }
    ExecutorService pool = Executors.newFixedThreadPool(THREADS);
    List<Future<int[]>> results = pool.invokeAll(tasks);
    pool.shutdown();
    BitSet kinds = new BitSet();
    for (Future<int[]> result : results) {
      int[] numbers = result.get();
      int wrong = 0;
      for (int kind = 0; kind < KINDS; kind++) {
        if (numbers[kind] >= 0) {
          kinds.set(kind);
          wrong += store.find(row(kind, arity), 0) == numbers[kind] ? 0 : 1;
        }
      }
      assertThat(wrong).isZero();
    }
    assertThat(store.size()).isEqualTo(kinds.cardinality());
  }

  private static int[] offer(SharedRows shared, int arity, Random random) {
    int[] numberOfKind = new int[KINDS];
    Arrays.fill(numberOfKind, -1);
    for (int front = 100; front < KINDS; front += 100) {
      int[] kinds = random.ints(200, Math.max(0, front - 300), front).toArray();
      long[] batch =
          Arrays.stream(kinds)
              .boxed()
              .flatMapToLong(kind -> Arrays.stream(row(kind, arity)))
              .toArray();
      int[] numbers = new int[kinds.length];
      shared.internAll(batch, kinds.length, numbers);
      for (int at = 0; at < kinds.length; at++) {
        numberOfKind[kinds[at]] = numbers[at];
      }
      numberOfKind[front] = shared.intern(row(front, arity));
    }
    return numberOfKind;
  }

  private static long[] row(int kind, int arity) {
    long[] row = new long[arity];
    Arrays.fill(row, kind % 7);
    row[0] = kind * 1_000_003L;
    return row;
  }
}
