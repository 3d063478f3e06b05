package org.philog.transforms;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.philog.analysis.Analysis;
import org.philog.analysis.Row;
import org.philog.ir.Binary;
import org.philog.ir.Block;
import org.philog.ir.Branch;
import org.philog.ir.Call;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.IrModule;
import org.philog.ir.Load;
import org.philog.ir.Phi;
import org.philog.ir.Store;
import org.philog.ir.Use;
import org.philog.ir.Value;
import org.philog.ir.text.IrReader;

/**
 * Runs random functions over stack slots before and after the passes, and checks the loops' form.
 */
class RandomFunctionsTest {
  private static final int SLOTS = 3;
  private static final int STEPS = 40;

  private static String randomFunction(int seed) {
    Random random = new Random(seed);
    int size = 3 + random.nextInt(9);
    StringBuilder text = new StringBuilder("define void @f" + seed + "() {\n");
    for (int slot = 0; slot < SLOTS; slot++) {
      text.append(
          "%s"
              + slot
              + " = alloca i64\nstore i64 "
              + random.nextInt(99)
              + ", ptr %s"
              + slot
              + "\n");
    }
    text.append("br label %b0\n");
    for (int i = 0; i < size; i++) {
      String block =
          """
          bN:
            %xN = load i64, ptr %sA
            %yN = load i64, ptr %sB
            call void @see(i64 %xN)
            %zN = add i64 %xN, %yN
            store i64 STORED, ptr %sC
            %cN = call i1 @choose()
            br i1 %cN, label %bT, label %bF
          """;
      text.append(
          block
              .replace("STORED", random.nextBoolean() ? "%zN" : "%yN")
              .replace("N", "" + i)
              .replace("A", "" + random.nextInt(SLOTS))
              .replace("B", "" + random.nextInt(SLOTS))
              .replace("C", "" + random.nextInt(SLOTS))
              .replace("T", "" + Math.min(size, i + 1 + random.nextInt(2)))
              .replace("F", "" + random.nextInt(size + 1)));
    }
    return text
        + "b"
        + size
        + ":\n%last = load i64, ptr %s0\ncall void @see(i64 %last)\nret void\n}\n";
  }

  /** What a function passes to {@code @see}, with its branches chosen by a seed. */
  private static List<Long> trace(Function function, int seed) {
    Random choices = new Random(seed * 7919L);
    Map<Value, Long> values = new HashMap<>();
    List<Long> seen = new ArrayList<>();
    Block from = null;
    Block block = function.entry();
    while (block != null && seen.size() < STEPS) {
      Map<Value, Long> entering = new HashMap<>();
      for (Phi phi : block.phis()) {
        entering.put(phi, value(phi.valueFrom(from), values));
      }
      values.putAll(entering);
      from = block;
      block = null;
      for (Instruction at : from) {
        if (at instanceof Load load) {
          values.put(load, values.get(load.pointer()));
        } else if (at instanceof Store store) {
          values.put(store.pointer(), value(store.value(), values));
        } else if (at instanceof Binary sum) {
          values.put(sum, value(sum.left(), values) + value(sum.right(), values));
        } else if (at instanceof Call call && call.argumentCount() == 1) {
          seen.add(value(call.argument(0), values));
        } else if (at instanceof Branch branch) {
          block = branch.successors().get(branch.isConditional() ? choices.nextInt(2) : 0);
        }
      }
    }
    return seen;
  }

  private static long value(Value value, Map<Value, Long> values) {
    return value instanceof IntConstant constant ? constant.longValue() : values.get(value);
  }

  @Test
  void behaviourIsKeptAndEveryLoopEndsSimpleAndClosed() {
    StringBuilder text = new StringBuilder("declare void @see(i64)\ndeclare i1 @choose()\n");
    for (int seed = 0; seed < 300; seed++) {
      text.append(randomFunction(seed));
    }
    IrModule original = IrReader.parse(text.toString());
    IrModule module = IrReader.parse(text.toString());
    new Pipeline(module).run(Passes.SSA, Passes.LOOP_SIMPLIFY, Passes.LCSSA);
    for (Function function : module.definitions()) {
      for (int seed = 0; seed < 5; seed++) {
        assertThat(trace(function, seed))
            .as("%s", function)
            .isEqualTo(trace(original.function(function.name()), seed));
      }
    }
    Analysis analysis = Analysis.of(module);
    assertThat(analysis.query("loop(l)")).hasSizeGreaterThan(300);
    assertThat(analysis.query("opcode(i, \"alloca\")")).isEmpty();
    assertThat(analysis.query("loop(l), !simple_loop(l)")).isEmpty();
    Map<Value, List<Row>> loops = analysis.relation("loop_block").groupBy(0);
    for (List<Row> rows : loops.values()) {
      List<Block> blocks = rows.stream().map(row -> row.block(1)).toList();
      for (Use use :
          blocks.stream()
              .flatMap(block -> block.instructions().stream())
              .flatMap(value -> value.uses().stream())
              .toList()) {
        Instruction user = (Instruction) use.user();
        assertThat(blocks)
            .as("%s", user)
            .contains(user instanceof Phi phi ? phi.incomingBlock(use.index()) : user.block());
      }
    }
    long revision = module.revision();
    new Pipeline(module).run(Passes.SSA, Passes.LOOP_SIMPLIFY, Passes.LCSSA);
    assertThat(module.revision()).as("a second run finds nothing to do").isEqualTo(revision);
  }
}
