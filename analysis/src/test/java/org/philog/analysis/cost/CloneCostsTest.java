package org.philog.analysis.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.philog.analysis.Analysis;
import org.philog.analysis.targets.Targets;
import org.philog.ir.Block;
import org.philog.ir.Function;
import org.philog.ir.IntConstant;
import org.philog.ir.IrModule;
import org.philog.ir.text.IrReader;

/** The arithmetic of frequencies and estimates, on a function small enough to work out by hand. */
class CloneCostsTest {
  private final IrModule module =
      IrReader.parse(
          """
          define i32 @f(i32 %mode, i1 %c) {
          entry:
            %isZero = icmp eq i32 %mode, 0
            br i1 %isZero, label %done, label %outer
          outer:
            br label %inner
          inner:
            %twice = mul i32 %mode, 2
            br i1 %c, label %inner, label %latch
          latch:
            br i1 %c, label %outer, label %done
          done:
            %result = phi i32 [ 7, %entry ], [ %twice, %latch ]
            ret i32 %result
          }
          """);
  private final Function function = module.definitions().get(0);
  private final CloneCosts costs =
      new CloneCosts(Targets.builtIn("generic"), new FunctionBodies(Analysis.of(module).library()));

  private Binding mode(int value) {
    return Binding.of(function.argument(0), IntConstant.of(module.types().integer(32), value));
  }

  private List<String> folded(Binding binding) {
    Folding folding = costs.fold(binding);
    return folding.folded().stream().map(i -> i.name() + " = " + folding.valueOf(i)).toList();
  }

  @Test
  void loopsMultiplyByTenAndWhatEntersALoopLeavesIt() {
    // A value differs from a given constant five times in eight.
    double[] found = function.blocks().stream().mapToDouble(costs::frequency).toArray();
    assertThat(found).containsExactly(new double[] {1, 6.25, 62.5, 6.25, 1}, within(1e-9));
  }

  @Test
  void aConstantFoldsOnlyAlongTheEdgesThatItLeaves() {
    assertThat(folded(mode(0))).containsExactly("isZero = i1 true", "result = i32 7");
    assertThat(folded(mode(3)))
        .containsExactly("isZero = i1 false", "twice = i32 6", "result = i32 6");
    assertThat(function.blocks())
        .filteredOn(costs.fold(mode(0))::isLive)
        .extracting(Block::name)
        .containsExactly("entry", "done");
  }

  @Test
  void savingsAreWeightedByHowOftenTheCloneRunsEachBlock() {
    // The comparison and its branch cost 1 each. The product costs 1, in each of 10 * 10
    // iterations.
    assertThat(costs.estimate(mode(3)).savings() - costs.estimate(mode(0)).savings())
        .isCloseTo(100, within(1e-9));
    assertThat(costs.estimate(mode(0)).size()).isLessThan(costs.estimate(mode(3)).size());
    assertThat(costs.classicCost(function, 2)).isEqualTo(3 * 5 * 8);
  }

  @Test
  void aBindingIncludesItsParts() {
    Binding both = mode(3).with(1, IntConstant.of(module.types(), true));
    assertThat(both.includes(mode(3))).isTrue();
    assertThat(both.includes(mode(0))).isFalse();
    assertThat(mode(3).includes(both)).isFalse();
  }
}
