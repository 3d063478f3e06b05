package org.philog.policy.drools;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.philog.policy.Choice;
import org.philog.policy.Verdict;

class BuiltInPoliciesTest {
  @TempDir static Path cache;

  private static List<Verdict> verdicts(
      String policy, Map<String, String> parameters, Choice... round) throws IOException {
    return new DroolsPolicy(PolicySource.find(policy), parameters, cache, Duration.ofMinutes(2))
        .choose(List.of(round), List.of());
  }

  @Test
  void classicMakesEachCloneDearer() throws IOException {
    assertThat(
            verdicts(
                "classic",
                Map.of(),
                Offers.clone("@a", 50, 10),
                Offers.clone("@b", 51, 10),
                Offers.clone("@c", 100, 10),
                Offers.clone("@d", 101, 10)))
        .extracting(Verdict::accepted)
        .containsExactly(false, true, false, true);
  }

  @Test
  void classicTakesLiteralsAndManyConstantsOnlyWithAParameter() throws IOException {
    Choice[] round = {
      Offers.clone("@a", "literal", 1, 9999, 10), Offers.clone("@b", "function", 4, 9999, 10)
    };
    assertThat(verdicts("classic", Map.of(), round))
        .containsExactly(
            new Verdict(false, 0, "no literals"), new Verdict(false, 0, "too many constants"));
    assertThat(verdicts("classic", Map.of("literals", "1", "constants", "4"), round))
        .allMatch(Verdict::accepted);
  }

  @Test
  void allAcceptsWhatGainsNothing() throws IOException {
    assertThat(verdicts("all", Map.of(), Offers.clone("@a", 0, 1000))).allMatch(Verdict::accepted);
    assertThat(verdicts("default", Map.of(), Offers.clone("@a", 0, 1000)))
        .noneMatch(Verdict::accepted);
  }
}
