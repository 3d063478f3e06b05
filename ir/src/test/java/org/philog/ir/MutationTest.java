package org.philog.ir;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.philog.ir.edit.DeadCode;
import org.philog.ir.edit.Edges;
import org.philog.ir.text.IrPrinter;
import org.philog.ir.text.IrReader;
import org.philog.ir.verify.Verifier;

class MutationTest {
  private final IrModule module = Samples.module("opaque.ll");

  private String printed() {
    Verifier.check(module);
    String text = IrPrinter.print(module);
    Verifier.check(IrReader.parse(text));
    return text;
  }

  @Test
  void identifiersAreAsTheTextHasThem() {
    Function function = module.function("arithmetic");
    assertThat(function.entry()).hasToString("@arithmetic:%1");
    assertThat(function.argument(0)).hasToString("@arithmetic:%0");
    assertThat(function.entry().instructions().get(5)).hasToString("@arithmetic:%\"two words\"");
    assertThat(function.entry().terminator()).hasToString("@arithmetic:%1#16");
    assertThat(module.global("\"a b\"").name()).isEqualTo("a b");
  }

  @Test
  void onlyTheChangedFunctionIsRenumbered() {
    Function function = module.function("arithmetic");
    ((Instruction) Samples.local(function, "3")).replaceWith(function.argument(0));
    assertThat(module.globals().stream().filter(GlobalValue::isChanged)).containsExactly(function);
    assertThat(printed()).contains("%3 = or disjoint i32 %0, 1", "ret i32 %14");
  }

  @Test
  void aBlockAddressFollowsRenumbering() {
    Function function = module.function("jumps");
    Builder.before(function.entry().terminator()).freeze(function.argument(0), "");
    assertThat(printed()).contains("blockaddress(@jumps, %3)");
  }

  @Test
  void aHintGivesWayToANameThatIsTaken() {
    Function function = module.function("memory");
    Value frozen = Builder.before(function.entry().first()).freeze(function.argument(1), "slot");
    assertThat(frozen).hasToString("@memory:%slot.1");
    assertThat(printed()).contains("%slot = alloca");
  }

  @Test
  void debugUsesFollowReplacementButKeepNothingAlive() {
    Function function = module.function("described");
    Instruction twice = function.entry().first();
    assertThat(twice.hasOneUse()).isTrue();
    twice.replaceWith(IntConstant.of(module.types().integer(32), 6));
    assertThat(function.entry().first().debugRecords()).hasSize(2);
    assertThat(printed()).contains("#dbg_value(i32 6, !6");
  }

  @Test
  void replacingAGlobalReachesIntoConstantsAndMetadata() {
    assertThat(module.global("packed").uses()).hasSize(3);
    module.global("packed").replaceAllUsesWith(module.global("floats"));
    module.global("chosen").erase();
    module.function("resolve").erase();
    assertThat(printed())
        .contains("ptrtoint (ptr @floats to i64)", "null, ptr poison")
        .doesNotContain("@resolve");
  }

  @Test
  void erasingANumberedGlobalClosesTheGap() {
    IrModule numbered = IrReader.parse("@0 = global i8 0\n@1 = global i8 1\n@p = global ptr @1\n");
    numbered.global("0").erase();
    assertThat(IrPrinter.print(numbered)).isEqualTo("@0 = global i8 1\n@p = global ptr @0\n");
  }

  @Test
  void aCloneHasDebugInformationOfItsOwn() {
    Function original = module.function("described");
    Function copy = FunctionClone.of(original, "described").function();
    Instruction first = copy.entry().first();
    assertThat(copy).hasToString("@described.1");
    assertThat(original.isChanged()).isFalse();
    assertThat(copy.subprogram()).isNotSameAs(original.subprogram());
    assertThat(first.debugLocation().node("scope")).isSameAs(copy.subprogram());
    assertThat(first.debugRecords().get(0).variable().node("scope")).isSameAs(copy.subprogram());
    assertThat(copy.entry().terminator().debugRecords().get(0).value()).isSameAs(first);
    assertThat(printed()).contains("define internal i32 @described.1(i32 %n)");
  }

  @Test
  void splittingABlockKeepsItsSuccessorsPhis() {
    Block entry = module.function("jumps").entry();
    entry.splitBefore(entry.terminator(), "tail");
    assertThat(printed()).contains("phi i32 [ 0, %tail ], [ 0, %tail ]");
  }

  @Test
  void edgeEditsKeepRandomGraphsWellFormed() {
    for (int seed = 0; seed < 100; seed++) {
      Random random = new Random(seed);
      Function function = Samples.randomGraph(random, 8);
      for (Block block : function.blocks().subList(1, 8)) {
        Phi phi = Builder.atEnd(block).phi(function.module().types().integer(32), "");
        block
            .predecessors()
            .forEach(
                from -> phi.addIncoming(IntConstant.of((IntType) phi.type(), from.index()), from));
      }
      for (Block block : function.blocks()) {
        if (!block.successors().isEmpty()) {
          Block successor = block.successors().get(0);
          switch (random.nextInt(3)) {
            case 0 -> Edges.keepOnly(block, successor);
            case 1 ->
                Edges.splitPredecessors(
                    successor, List.of(block, successor.predecessors().get(0)), "");
            default -> Edges.makeUnreachable(block.terminator());
          }
        }
        assertThat(Verifier.firstFault(List.of(function))).as("seed %d", seed).isNull();
      }
      DeadCode.removeUnreachableBlocks(function);
      DeadCode.removeDeadInstructions(function);
      assertThat(Verifier.firstFault(List.of(function))).as("seed %d", seed).isNull();
      assertThat(function.blocks())
          .as("seed %d", seed)
          .allMatch(DominatorTree.of(function)::contains)
          .allMatch(block -> block.size() == 1);
    }
  }
}
