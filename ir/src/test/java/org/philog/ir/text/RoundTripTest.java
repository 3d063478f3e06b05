package org.philog.ir.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.philog.ir.Effects;
import org.philog.ir.Function;
import org.philog.ir.IrModule;
import org.philog.ir.MetadataNode;
import org.philog.ir.Samples;
import org.philog.ir.verify.Verifier;

class RoundTripTest {
  @ParameterizedTest
  @ValueSource(strings = {"opaque.ll", "typed.ll"})
  void everyFormIsReprintedAsItWasWritten(String name) {
    IrModule module = Samples.module(name);
    Verifier.check(module);
    assertThat(module.types().hasTypedPointers()).isEqualTo(name.equals("typed.ll"));
    assertThat(IrPrinter.print(module, true)).isEqualTo(Samples.text(name));
  }

  @Test
  void windowsLineEndsAndAByteOrderMarkAreKept() {
    String windows = Samples.text("opaque.ll").replace("\n", "\r\n");
    IrModule module = IrReader.parse("\uFEFF" + windows);
    assertThat(IrPrinter.print(module)).isEqualTo("\uFEFF" + windows);
    assertThat(IrPrinter.print(module, true)).isEqualTo(windows);
  }

  @Test
  void looseSpellingsMeanTheSame() {
    IrModule module =
        IrReader.parse(
            """
            %int = type i32 /* an alias */
            define ccc %int @"f"(i32, i32 %7) { add i32 %0,u0x10 br label %$next
              $next: %"x" = fadd half 1.5, 0.0 %p = alloca i8* store ptr %p, i8** %p ret i32 %9 }
            """);
    assertThat(IrPrinter.print(module.function("f")))
        .contains(
            "define i32 @f(i32 %0, i32 %7)",
            "%9 = add i32 %0, 16",
            "br label %\"$next\"",
            "%x = fadd half 0xH3E00, 0xH0000",
            "store ptr %p, ptr %p");
  }

  @Test
  void anUnknownInstructionIsCarriedAlongAndMayDoAnything() {
    IrModule module =
        IrReader.parse(
            """
            define i64 @f(i32 %0) {
              %2 = add i32 %0, 0
              %3 = teleport far <2 x i8> zeroinitializer, i32 %2, %0 [ptr @f], !note !{}
              ret i64 %3
            }
            """);
    Function function = module.function("f");
    function.entry().first().replaceWith(function.argument(0));
    assertThat(Effects.mayWriteMemory(function.entry().first())).isTrue();
    assertThat(IrPrinter.print(module))
        .contains("%2 = teleport far <2 x i8> zeroinitializer, i32 %0, %0 [ptr @f], !note !{}");
  }

  @Test
  void useListOrdersLastUntilSomethingChanges() {
    IrModule module =
        IrReader.parse(
            """
            @g = global i8 0
            define i8 @f(i8 %x) {
              %y = add i8 %x, %x
              ret i8 %y
              uselistorder i8 %x, { 1, 0 }
            }
            """);
    assertThat(IrPrinter.print(module, true)).contains("uselistorder i8 %x");
    module.variables().get(0).setConstant(true);
    assertThat(IrPrinter.print(module)).contains("@g = constant").doesNotContain("uselistorder");
  }

  @Test
  void metadataIsReadByField() {
    MetadataNode subprogram = Samples.module("opaque.ll").function("described").subprogram();
    assertThat(subprogram.kind()).isEqualTo("DISubprogram");
    assertThat(subprogram.integer("line", 0)).isEqualTo(3);
    assertThat(subprogram.node("file").text("filename")).isEqualTo("caf\u00e9.c");
  }

  @Test
  void bodiesParsedInParallelShareTypesAndConstants() {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < 20_000; i++) {
      text.append("define [3 x i77] @f" + i + "() {\n  ret [3 x i77] [i77 1, i77 2, i77 3]\n}\n");
    }
    IrModule module = IrReader.parse(text.toString());
    assertThat(
            module.functions().stream()
                .map(function -> function.entry().first().operand(0))
                .distinct())
        .hasSize(1);
    assertThatThrownBy(() -> IrReader.parse(text.toString().replace("i77 3]", "i77 @none]")))
        .hasMessageStartingWith("input.ll:2:");
  }
}
