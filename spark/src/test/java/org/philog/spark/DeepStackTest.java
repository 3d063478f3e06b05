package org.philog.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class DeepStackTest {
  private static long descend(long depth) {
    return depth == 0 ? 0 : 1 + descend(depth - 1);
  }

  @Test
  void recursesFarDeeperThanAnOrdinaryThread() {
    assertThat(DeepStack.call(() -> descend(300_000))).isEqualTo(300_000);
  }

  @Test
  void anOverflowBecomesAFailure() {
    Throwable thrown = catchThrowable(() -> DeepStack.call(() -> descend(Long.MAX_VALUE)));
    assertThat(Failure.of(thrown, "a.ll", PortableRules.of(List.of(), null)))
        .isEqualTo(new Failure(Failure.Kind.STACK, "a.ll: error: out of stack"));
  }

  @Test
  void unwantedWorkIsStopped() {
    CompletableFuture<String> end = new CompletableFuture<>();
    assertThat(DeepStack.call(end::join, () -> true, () -> end.complete("stopped")))
        .isEqualTo("stopped");
  }
}
