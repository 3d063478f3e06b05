package org.philog.engine.graph;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Compares the components of random graphs with what their nodes reach. */
class StrongComponentsTest {
  @Test
  void nodesShareAComponentIfTheyReachEachOther() {
    for (long seed = 0; seed < 300; seed++) {
      Random random = new Random(seed);
      int nodes = 1 + random.nextInt(12);
      Map<String, List<String>> graph = new LinkedHashMap<>();
      for (int node = 0; node < nodes; node++) {
        graph.put(
            "n" + node,
            random.ints(random.nextInt(3), 0, nodes + 1).mapToObj(to -> "n" + to).toList());
      }
      Map<String, Integer> places = StrongComponents.places(StrongComponents.of(graph));
      assertThat(places.keySet()).isEqualTo(graph.keySet());
      for (String from : graph.keySet()) {
        for (String to : graph.keySet()) {
          if (Reachability.from(List.of(from), graph).contains(to)) {
            boolean returns = Reachability.from(List.of(to), graph).contains(from);
            assertThat(
                    Integer.signum(
                        requireNonNull(places.get(from)) - requireNonNull(places.get(to))))
                .as("seed %d", seed)
                .isEqualTo(returns ? 0 : 1);
          } else {
            assertThat(places.get(from)).as("seed %d", seed).isNotEqualTo(places.get(to));
          }
        }
      }
    }
  }

  @Test
  void aLongCycleNeedsNoDeepStack() {
    int[][] ring = new int[1_000_000][];
    Arrays.setAll(ring, node -> new int[] {(node + 1) % ring.length});
    assertThat(Arrays.stream(StrongComponents.of(ring)).distinct()).containsExactly(1);
  }
}
