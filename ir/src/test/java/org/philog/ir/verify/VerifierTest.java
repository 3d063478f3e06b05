package org.philog.ir.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.philog.ir.IrModule;
import org.philog.ir.text.IrReader;

class VerifierTest {
  /** The body's lines are separated by semicolons, and begin on line 2. */
  private static void verify(String body) {
    Verifier.check(
        IrReader.parse(
            "define i32 @f(i1 %c, i32 %x) personality ptr @f {\n"
                + body.replace("; ", "\n")
                + "\n}"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %a = add i32 %b, 1; %b = add i32 %x, 1; ret i32 %a | 2 | %b is not defined on every path
          %a = add i32 %a, 1; ret i32 %a | 2 | %a is not defined on every path
          br i1 %c, label %l, label %r; l: %a = add i32 %x, 1; br label %r; r: ret i32 %a | 5 | %a is not defined on every path
          e: br i1 %c, label %l, label %r; l: br label %r; r: %p = phi i32 [0, %e]; ret i32 %p | 4 | lacks an entry for the edge from %l
          e: br label %r; r: %p = phi i32 [0, %e], [1, %r]; ret i32 %p | 3 | more entries for %r
          e: br i1 %c, label %r, label %r; r: %p = phi i32 [0, %e], [1, %e]; ret i32 %p | 3 | different values for %e
          e: br label %r; r: %a = add i32 1, 1; %p = phi i32 [0, %e]; ret i32 %p | 4 | only phis may come before
          e: br label %e | 2 | nothing may branch to the entry block
          ret i1 %c | 2 | returns i1 from a function of i32
          br i32 %x, label %r, label %r; r: ret i32 0 | 2 | br cannot take (i32, label, label)
          %a = fadd i32 %x, %x; ret i32 %a | 2 | fadd cannot take
          %a = zext i32 %x to i32; ret i32 %a | 2 | zext cannot turn i32 into i32
          %a = bitcast i32 %x to double; ret i32 0 | 2 | bitcast cannot turn
          %a = select i32 %x, i32 1, i32 2; ret i32 %a | 2 | select cannot take
          switch i32 %x, label %r [i32 1, label %r i32 1, label %r]; r: ret i32 0 | 2 | the case i32 1 is there twice
          %a = musttail call i32 @f(i1 %c, i32 %x); ret i32 %x | 2 | musttail call must be followed
          invoke void @f() to label %r unwind label %r; r: ret i32 0 | 2 | %r must begin with an exception pad
          %a = invoke i32 @f() to label %r unwind label %u; r: ret i32 %a; u: landingpad i8 cleanup; ret i32 %a | 5 | %a is not defined on every path
          """)
  void aFaultIsRefusedAtItsLine(String body, int line, String reason) {
    assertThatThrownBy(() -> verify(body))
        .hasMessageStartingWith("input.ll:" + line + ":")
        .hasMessageContaining(reason);
  }

  @Test
  void unreachableCodeMayUseAnyValue() {
    IrModule module =
        IrReader.parse(
            """
            define i32 @f() {
            entry:
              br label %end
            dead:
              %self = add i32 %self, %later
              br label %end
            end:
              %later = phi i32 [ 0, %entry ], [ %self, %dead ]
              ret i32 %later
            }
            """);
    assertThat(Verifier.firstFault(module.globals())).isNull();
  }
}
