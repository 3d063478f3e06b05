package org.philog.tests.edits;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.philog.analysis.Analysis;
import org.philog.analysis.Row;
import org.philog.ir.Constant;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.IntType;
import org.philog.ir.IrModule;
import org.philog.ir.Value;
import org.philog.ir.fold.ConstantFolder;
import org.philog.ir.text.IrReader;

/**
 * {@code known_bits} beside what the constant folder computes: on all inputs at 4 bits, and on
 * seeded ones above.
 */
class KnownBitsTest {
  @ParameterizedTest
  @ValueSource(ints = {4, 13, 64})
  void everyValueHasTheBitsThatAreClaimed(int bits) {
    IrModule module = IrReader.parse(new RandomFunctions(bits).arithmetic(150, bits, 8));
    Analysis analysis = Analysis.of(module);
    Map<Value, List<Row>> known = analysis.relation("known_bits").groupBy(0);
    Map<Value, List<Row>> decided = analysis.relation("decided_by_bits").groupBy(0);
    IntType type = module.types().integer(bits);
    Random random = new Random(bits);
    Set<Instruction> informative = new HashSet<>();
    for (Function function : module.definitions()) {
      for (int input = 0; input < 256; input++) {
        Map<Value, Constant> values = new HashMap<>();
        values.put(
            function.argument(0),
            IntConstant.of(type, bits == 4 ? input : random.nextLong() >> random.nextInt(64)));
        values.put(
            function.argument(1),
            IntConstant.of(type, bits == 4 ? input / 16 : random.nextLong() >> random.nextInt(64)));
        for (Instruction instruction : function.entry()) {
          List<Constant> operands =
              instruction.operands().stream()
                  .map(each -> each instanceof Constant constant ? constant : values.get(each))
                  .toList();
          if (!operands.contains(null)
              && ConstantFolder.fold(instruction, operands) instanceof IntConstant result) {
            values.put(instruction, result);
            assertThat(known.get(instruction)).hasSize(1);
            Row row = known.get(instruction).get(0);
            long value = result.unsignedLongValue();
            assertThat((value & row.number(1)) | (~value & row.number(2)))
                .as("%s is %s", row, result)
                .isZero();
            for (Row outcome : decided.getOrDefault(instruction, List.of())) {
              assertThat(value).as("%s", outcome).isEqualTo(outcome.number(1));
            }
            if ((row.number(1) | row.number(2)) != 0) {
              informative.add(instruction);
            }
          }
        }
      }
    }
    assertThat(decided.size()).isGreaterThan(10);
    assertThat(informative.size()).isGreaterThan(200);
  }
}
