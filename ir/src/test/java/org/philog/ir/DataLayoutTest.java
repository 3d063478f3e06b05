package org.philog.ir;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.philog.ir.text.IrReader;

class DataLayoutTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          e                | i64                  | 8  | 8  | 4
          e-i64:64         | i128                 | 16 | 16 | 8
          e-i128:128       | i72                  | 9  | 16 | 16
          e                | i1                   | 1  | 1  | 1
          e-f80:128        | x86_fp80             | 10 | 16 | 16
          e-f80:32         | x86_fp80             | 10 | 12 | 4
          e                | <3 x i32>            | 12 | 16 | 16
          e                | <4 x i1>             | 1  | 1  | 1
          e-p:32:32        | { i8, ptr, i8 }      | 12 | 12 | 4
          e-p1:16:16       | ptr addrspace(1)     | 2  | 2  | 2
          e                | <{ i8, i32 }>        | 5  | 5  | 1
          e                | [3 x { i16, i8 }]    | 12 | 12 | 2
          e                | <vscale x 4 x i32>   | -1 | -1 | 16
          e                | [9223372036854775807 x i32] | -1 | -1 | 4
          """)
  void sizesAndAlignments(String layout, String type, long store, long alloc, long alignment) {
    IrModule module =
        IrReader.parse("target datalayout = \"" + layout + "\" @g = external global " + type);
    Type parsed = module.global("g").valueType();
    assertThat(module.dataLayout().storeSize(parsed)).isEqualTo(store);
    assertThat(module.dataLayout().allocSize(parsed)).isEqualTo(alloc);
    assertThat(module.dataLayout().alignment(parsed)).isEqualTo(alignment);
  }

  @Test
  void anAddressIsAConstantAndScaledIndices() {
    IrModule module =
        IrReader.parse(
            """
            target triple = "x86_64-pc-linux-gnu"
            define ptr @f(ptr %p, i32 %i) {
              %q = getelementptr { i8, [4 x i64] }, ptr %p, i64 -1, i32 1, i32 %i
              ret ptr %q
            }
            """);
    Function function = module.function("f");
    DataLayout.Offset offset = module.dataLayout().offset(function.entry().first());
    assertThat(offset.constant()).isEqualTo(-40 + 8);
    assertThat(offset.variable())
        .containsExactly(new DataLayout.ScaledIndex(function.argument(1), 8));
  }

  @ParameterizedTest
  @CsvSource({"[4 x i24], 4", "<4 x i32>, 4", "<4 x i24>, ", "<8 x i1>, ", "<2 x x86_fp80>, "})
  void aStepOverLanesThatAnArrayWouldPadIsUnknown(String type, Long bytes) {
    IrModule module =
        IrReader.parse(
            "define ptr @f(ptr %p) { %q = getelementptr "
                + type
                + ", ptr %p, i64 0, i64 1 ret ptr %q }");
    DataLayout.Offset offset = module.dataLayout().offset(module.function("f").entry().first());
    assertThat(offset == null ? null : offset.constant()).isEqualTo(bytes);
  }
}
