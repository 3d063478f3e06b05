package org.philog.transforms;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class PassesTest {
  @Test
  void everyRowMakesAPassAndTheTableMeetsItsOwnNeeds() {
    for (PassDefinition pass : Passes.ALL) {
      assertThat(pass.create()).isNotSameAs(pass.create());
      pass.needs().forEach(need -> assertThat(Passes.names()).contains(need.pass()));
    }
    assertThat(Passes.unmetNeeds(Passes.ALL)).isEmpty();
  }

  @Test
  void aNeedIsUnmetOnlyIfItsPassRunsTooLate() {
    assertThat(Passes.unmetNeeds(List.of(Passes.SCCP, Passes.SSA)))
        .containsExactly(
            "sccp does better after ssa, since it does not follow values through stack slots");
    assertThat(Passes.unmetNeeds(List.of(Passes.SCCP))).isEmpty();
    assertThat(Passes.unmetNeeds(List.of(Passes.SCCP, Passes.SSA, Passes.SCCP))).isEmpty();
  }

  @Test
  void theFieldsOfAChoiceAreTheColumnsOfItsDecisions() {
    assertThat(new DecisionTable(List.of("sccp", "lsr")).columns())
        .startsWith("pass", "round", "loop", "rank", "depth", "innermost", "turns")
        .endsWith("currentSetup", "verdict", "rule", "priority", "outcome", "copy");
  }
}
