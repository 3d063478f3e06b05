package org.philog.analysis.targets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.philog.analysis.targets.AddressMode.Symbol;
import org.philog.ir.Function;
import org.philog.ir.IrModule;
import org.philog.ir.Opcode;
import org.philog.ir.Types;
import org.philog.ir.VectorType;
import org.philog.ir.text.IrReader;

class TargetsTest {
  private final Types types = new IrModule().types();
  private final Target x86 = Targets.builtIn("x86-64");
  private final Target arm = Targets.builtIn("aarch64");

  private VectorType vector(int lanes, int bits) {
    return types.vector(types.integer(bits), lanes, false);
  }

  @ParameterizedTest
  @CsvSource({
    "generic, true, 0, 0, 4, 0",
    "generic, true, 0, 4, 4, -1",
    "x86-64, true, 8, 2147483647, 4, 1",
    "x86-64, true, 8, 2147483648, 4, -1",
    "x86-64, true, 3, 0, 4, -1",
    "x86-64, false, 9, 16, 4, 1",
    "x86-64, true, -1, 0, 4, -1",
    "aarch64, true, 0, -256, 8, 0",
    "aarch64, true, 0, -257, 8, -1",
    "aarch64, true, 0, 32760, 8, 0",
    "aarch64, true, 0, 32760, 4, -1",
    "aarch64, true, 0, 260, 8, -1",
    "aarch64, true, 8, 0, 8, 1",
    "aarch64, true, 8, 0, 4, -1",
    "aarch64, true, 1, 8, 8, -1",
    "riscv64, true, 0, -2048, 8, 0",
    "riscv64, true, 0, 2048, 8, -1",
    "riscv64, true, 1, 0, 8, -1",
    "riscv64, false, 1, 8, 8, 0",
  })
  void knowsItsAddresses(String name, boolean base, long scale, long offset, int bytes, int cost) {
    assertThat(Targets.builtIn(name).scaleCost(AddressMode.of(base, scale, offset), bytes))
        .isEqualTo(cost);
  }

  @Test
  void indexesAGlobalOnlyAtAFixedPlace() {
    assertThat(x86.isLegalAddress(new AddressMode(Symbol.ABSOLUTE, false, 4, 8), 4)).isTrue();
    assertThat(x86.isLegalAddress(new AddressMode(Symbol.RELATIVE, false, 4, 8), 4)).isFalse();
    assertThat(x86.isLegalAddress(new AddressMode(Symbol.RELATIVE, false, 0, 8), 4)).isTrue();
  }

  @Test
  void knowsItsImmediates() {
    assertThat(List.of(4095L, -4095L, 4096L, 4095L << 12)).allMatch(arm::isLegalAddImmediate);
    assertThat(List.of(4097L, 1L << 24, Long.MIN_VALUE)).noneMatch(arm::isLegalAddImmediate);
    assertThat(arm.immediateCost(Opcode.AND, 0xFF00)).isZero();
    assertThat(arm.immediateCost(Opcode.AND, 0x1234)).isEqualTo(1);
    assertThat(x86.immediateCost(Long.MIN_VALUE)).isEqualTo(2);
  }

  @Test
  void fitsTypesIntoRegisters() {
    assertThat(x86.legalize(types.integer(24)))
        .isEqualTo(new Legalization(Legalization.Action.PROMOTE, 1, "i32"));
    assertThat(x86.legalize(types.integer(129)))
        .isEqualTo(new Legalization(Legalization.Action.EXPAND, 4, "i64"));
    assertThat(x86.legalize(vector(3, 32)))
        .isEqualTo(new Legalization(Legalization.Action.WIDEN, 1, "v4i32"));
    assertThat(x86.operationCost(Opcode.ADD, vector(64, 32)).throughput()).isEqualTo(16);
    assertThat(x86.isLegal(types.voidType())).isFalse();
  }

  @Test
  void pricesVectorMemoryAndShuffles() {
    assertThat(arm.interleavedAccessCost(Opcode.LOAD, vector(4, 32), 3).throughput()).isEqualTo(3);
    assertThat(x86.interleavedAccessCost(Opcode.LOAD, vector(4, 32), 3).throughput())
        .isGreaterThan(3);
    Target generic = Targets.builtIn("generic");
    assertThat(generic.maskedAccessCost(Opcode.STORE, vector(4, 32), true)).isEqualTo(Cost.of(16));
    assertThat(generic.reductionCost("add", vector(4, 32))).isEqualTo(Cost.of(8));
    assertThat(Shuffle.of(new int[] {0, 1, -1, 3}, 4)).isEqualTo(Shuffle.IDENTITY);
    assertThat(Shuffle.of(new int[] {0, 5, 2, 7}, 4)).isEqualTo(Shuffle.BLEND);
    assertThat(Shuffle.of(new int[] {3, 2, 1, 0}, 4)).isEqualTo(Shuffle.REVERSE);
    assertThat(Shuffle.of(new int[] {2, 3}, 4)).isEqualTo(Shuffle.HIGH_PART);
    assertThat(Shuffle.of(new int[] {0, 4, 1, 5}, 4)).isEqualTo(Shuffle.TWO_SOURCES);
  }

  @Test
  void inlinesOnlyWhereTheCallerHasTheFeatures() {
    IrModule module =
        IrReader.parse(
            """
            declare void @plain() "target-features"="+sse2"
            declare void @wide() "target-features"="+avx2,+sse2"
            """);
    Function plain = module.function("plain");
    Function wide = module.function("wide");
    assertThat(x86.areInlineCompatible(wide, plain)).isTrue();
    assertThat(x86.areInlineCompatible(plain, wide)).isFalse();
    assertThat(Targets.builtIn("generic").areInlineCompatible(wide, plain)).isFalse();
  }

  /** Files of format 1 must keep opening, however they were saved. */
  @Test
  void aLaterRowOverridesWhatIsExtended() {
    String text =
        """
        format 1

        extends x86-64 # SSE2
        registers\t9
        cost mul integer: 7 8 9 10
        address none
        address base offset=0..12/4
        """;
    Target mine = Targets.parse("mine.target", "\uFEFF" + text.replace("\n", "\r\n"));
    assertThat(mine.registers(false)).isEqualTo(9);
    assertThat(mine.operationCost(Opcode.MUL, types.integer(64))).isEqualTo(new Cost(7, 8, 9, 10));
    assertThat(mine.operationCost(Opcode.MUL, vector(4, 32)))
        .isEqualTo(x86.operationCost(Opcode.MUL, vector(4, 32)));
    assertThat(mine.isLegalAddress(AddressMode.of(true, 0, 8), 4)).isTrue();
    assertThat(mine.isLegalAddress(AddressMode.of(true, 0, 6), 4)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"generic", "x86-64", "aarch64", "riscv64"})
  void aCopyOfABuiltInFilePassesTheChecksOfAUsersFile(String name) {
    assertThat(Targets.parse("copy", Targets.text(name)).settings())
        .isEqualTo(Targets.builtIn(name).settings());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "name x                       | t:1:1: error: a target file starts with 'format 1'",
        "format 2                     | t:1:8: error: format 2 needs a later philog",
        "format 1;regsters 3          | t:2:1: error: unknown setting 'regsters'",
        "format 1;registers many      | t:2:11: error: expected a whole number",
        "format 1;registers           | t:2:1: error: 'registers' needs a value",
        "format 1;hoisting maybe      | t:2:10: error: expected one of yes, no",
        "format 1;cost mull i32 : 1   | t:2:6: error: 'mull' is neither",
        "format 1;cost mul int32 : 1  | t:2:10: error: expected a type",
        "format 1;cost mul/odd * : 1  | t:2:6: error: unknown form 'odd'",
        "format 1;cost mul * : 1 2    | t:2:1: error: expected 'cost OPERATION",
        "format 1;cost mul * : -1     | t:2:14: error: expected a whole number",
        "format 1;address offset=9..1 | t:2:9: error: expected a range",
        "format 1;extends z80         | t:2:9: error: 'extends' must",
        "format 1;divergent lane      | t:2:11: error: 'lane' is no opcode",
      })
  void namesTheLineAndCauseOfAnError(String text, String message) {
    assertThatThrownBy(() -> Targets.parse("t", text.replace(';', '\n')))
        .isInstanceOf(TargetException.class)
        .hasMessageStartingWith(message);
  }
}
