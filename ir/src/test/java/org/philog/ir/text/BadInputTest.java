package org.philog.ir.text;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.philog.ir.IrException;
import org.philog.ir.IrModule;
import org.philog.ir.Samples;
import org.philog.ir.verify.Verifier;

class BadInputTest {
  /** A backslash and n stands for a line break. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          define i32 @f() {\\n  ret i32 %x\\n}             | 2:11: error: undefined value %x
          define void @f() {\\n  br label %7\\n}           | 2:12: error: undefined label %7
          @p = global ptr @q                               | 1:17: error: undefined value @q
          @p = external global %T                          | 1:22: error: undefined type %T
          !0 = !{!1}                                       | 1:8: error: undefined metadata !1
          define void @f() {\\n  ret void                  | 2:11: error: expected the '}' of @f from line 1, but the file ends
          @s = global [1 x i8] c"a                         | 1:23: error: the file ends inside this string
          define i8 @f(i32 %x) {\\n  ret i8 %x\\n}         | 2:10: error: %x has the type i32, but is used as i8
          define void @f() {\\n  %x = ad i8 1, 2\\n}       | 2:8: error: unknown instruction 'ad'; did you mean 'add'?
          define void @f() {\\n  %x = add i8 1, 2\\n}      | 2:3: error: this block does not end with a terminator, such as br or ret
          define void @f(i8 %x, i8 %x) { ret void }        | 1:26: error: %x is defined twice
          @g = global i8 0\\n@g = global i8 0              | 2:1: error: @g is defined twice
          @g = global [2 x i8] [i8 1]                      | 1:22: error: [2 x i8] has 2 elements, but this has 1
          @g = global float 0.1                            | 1:19: error: 0.1 is not exactly a float
          %a = type { [1 x %a] }                           | 1:1: error: the type %a contains itself
          int main() { return 0; }                         | 1:1: error: expected a definition or declaration of LLVM IR, found 'int'
          """)
  void aFaultIsNamedWithItsPlace(String text, String message) {
    assertThatThrownBy(() -> IrReader.parse(text.replace("\\n", "\n")))
        .isInstanceOf(IrException.class)
        .hasMessage("input.ll:" + message);
  }

  @Test
  void otherFormatsAreNamed() {
    assertThatThrownBy(() -> IrReader.read("a.ll", new byte[] {127, 'E', 'L', 'F', 2, 0}))
        .hasMessageContaining("a.ll:1:1: error: this is a binary file");
    assertThatThrownBy(() -> IrReader.read("a.ll", "; hi".getBytes(UTF_16)))
        .hasMessageContaining("UTF-16");
  }

  @Test
  void deepNestingIsRefused() {
    int deep = 100_000;
    StringBuilder chain = new StringBuilder("%t0 = type {}\n");
    for (int i = 1; i < 1000; i++) {
      chain.append("%t" + i + " = type { %t" + (i - 1) + " }\n");
    }
    for (String text :
        List.of(
            "@g = external global " + "[1 x ".repeat(deep) + "i8" + "]".repeat(deep),
            "@g = global i8 " + "add (i8 1, i8 ".repeat(deep) + "1" + ")".repeat(deep),
            "!0 = " + "!{".repeat(deep) + "}".repeat(deep),
            chain.toString())) {
      assertThatThrownBy(() -> IrReader.parse(text))
          .hasMessageEndingWith("nests deeper than the limit of 256");
    }
  }

  /** Whatever is cut or swapped, the answer is a module that prints, or an error with a place. */
  @ParameterizedTest
  @ValueSource(strings = {"opaque.ll", "typed.ll"})
  void damagedTextNeverCrashes(String name) {
    List<String> pieces = List.of(Samples.text(name).split("(?=[ ,()\\n])"));
    int refused = 0;
    int runs = Integer.getInteger("runs", 600);
    for (int seed = 0; seed < runs; seed++) {
      Random random = new Random(seed * 7919L);
      List<String> damaged = new ArrayList<>(pieces);
      int at = random.nextInt(pieces.size());
      switch (seed % 4) {
        case 0 -> damaged.subList(at, pieces.size()).clear();
        case 1 -> damaged.remove(at);
        case 2 -> damaged.add(at, pieces.get(random.nextInt(pieces.size())));
        default -> damaged.set(at, pieces.get(random.nextInt(pieces.size())));
      }
      try {
        IrModule module = IrReader.parse(String.join("", damaged));
        Verifier.check(module);
        IrPrinter.print(module, true);
      } catch (IrException e) {
        assertThat(e.line()).as("seed %d: %s", seed, e.getMessage()).isPositive();
        refused++;
      } catch (RuntimeException e) {
        throw new AssertionError("seed " + seed, e);
      }
    }
    assertThat(refused).isBetween(runs / 2, runs - 1);
  }
}
