package org.philog.transforms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.philog.analysis.Analyzer;
import org.philog.ir.Builder;
import org.philog.ir.Function;
import org.philog.ir.IrModule;
import org.philog.ir.text.IrReader;
import org.philog.transforms.choice.Chooser;
import org.philog.transforms.choice.Policy;

class PipelineTest {
  private final IrModule module =
      IrReader.parse(
          """
          define i32 @f(i32 %x) {
            ret i32 %x
          }
          define void @g() {
            ret void
          }
          """);

  @Test
  void aBrokenResultNamesThePassAndTheFunction() {
    Pass breaker =
        context -> {
          module.function("f").entry().terminator().erase();
          return false;
        };
    assertThatThrownBy(() -> new Pipeline(module).run("breaker", breaker))
        .isInstanceOf(BrokenRewrite.class)
        .hasMessageStartingWith("the pass breaker broke @f");
  }

  @Test
  void oneTimeLimitCoversEveryAnalysis() throws InterruptedException {
    Analyzer analyzer = Analyzer.builder().timeout(Duration.ofMillis(500)).build();
    Pipeline pipeline = new Pipeline(module, analyzer, new Chooser(Policy.NOTHING));
    Thread.sleep(600);
    assertThatThrownBy(
            () -> pipeline.run("late", context -> context.analysis().relation("block").isEmpty()))
        .hasMessageContaining("the time limit of 500 ms");
  }

  @Test
  void roundsAreBoundedAndSeeWhatTheLastOneChanged() {
    List<String> seen = new ArrayList<>();
    Pipeline pipeline = new Pipeline(module);
    pipeline.run(
        "endless",
        new Pass() {
          @Override
          public boolean round(PassContext context) {
            seen.add(context.changedFunctions().toString());
            Function function = module.function("f");
            Builder.before(function.entry().terminator()).freeze(function.argument(0), "");
            context.count("freezes", 1);
            return true;
          }

          @Override
          public int maxRounds() {
            return 3;
          }
        });
    assertThat(seen).containsExactly("[@f, @g]", "[@f]", "[@f]");
    PassStatistics statistics = pipeline.statistics().get(0);
    assertThat(statistics.counts()).isEqualTo(Map.of("freezes", 3L));
    assertThat(statistics.changedFunctions()).isEqualTo(1);
  }
}
