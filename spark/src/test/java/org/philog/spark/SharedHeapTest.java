package org.philog.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class SharedHeapTest {
  private final SharedHeap heap = new SharedHeap();
  private final List<String> events = new CopyOnWriteArrayList<>();

  @Test
  void aModuleThatFailsAloneIsNotTriedAgain() {
    heap.run(() -> events.add("attempt"), result -> true);
    assertThat(events).containsExactly("attempt");
  }

  @Test
  void aModuleThatFailsInCompanyIsTriedAgainOnceItsNeighbourIsDone() {
    CompletableFuture<Boolean> neighbourRuns = new CompletableFuture<>();
    CompletableFuture<Boolean> firstAttemptEnds = new CompletableFuture<>();
    Runnable neighbour =
        () ->
            heap.run(
                () -> neighbourRuns.complete(true) && firstAttemptEnds.join() && events.add("done"),
                result -> false);
    new Thread(neighbour).start();
    neighbourRuns.join();
    String result =
        heap.run(
            () -> {
              events.add("attempt");
              return firstAttemptEnds.complete(true) ? "out of memory" : "rows";
            },
            "out of memory"::equals);
    assertThat(result).isEqualTo("rows");
    assertThat(events).containsExactly("attempt", "done", "attempt");
  }
}
