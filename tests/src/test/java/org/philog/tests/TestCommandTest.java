package org.philog.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.philog.tests.support.Outcome;
import org.philog.tests.support.Philog;

/** Every kind of expectation in a file test can pass, and can fail. */
class TestCommandTest {
  private static final String MODULE =
      """
      define i32 @f(i32 %x) {
        %slot = alloca i32
        store i32 %x, ptr %slot
        %y = load i32, ptr %slot
        ret i32 %y
      }
      define void @g() {
        ret void
      }
      """;

  @TempDir Path folder;

  /** The directives are separated by tildes, and the first is on line 10. */
  private Outcome test(String directives) throws IOException {
    String text = MODULE + "; " + directives.replace("~", "\r\n;") + "\r\n";
    return Philog.run("test", Files.writeString(folder.resolve("t.ll"), text));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "QUERY: argument(a, f, _) ~ ROW: @f:%x   |  @f",
        "RULE: .decl big(f: Function) ~ RULE: big(f) :- argument(_, f, _). ~ NEVER: big(\"@g\")",
        "HOLDS: nothing(x) ~ ERROR: nothing ~ NOTE: a remark",
        "HOLDS: opcode(_, \"load\") ~ OPT: -p ssa ~ NEVER: opcode(_, \"load\") ~ UNCHANGED: @g",
        "OPT: -p ssa ~ CHECK-LABEL: @f(i32 [[X:%[a-z]+]]) ~ CHECK-NEXT: ret  {{i[0-9]+}} [[X]]",
        "CHECK-LABEL: @f( ~ CHECK-NOT: ret void ~ CHECK-LABEL: @g( ~ CHECK-NOT: load",
        "OPT: -p nonsense ~ ERROR: nonsense ~ OPT: ~ UNCHANGED:",
      })
  void passes(String directives) throws IOException {
    assertThat(test(directives).lines()).containsExactly("1 passed, 0 failed");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "QUERY: function(f) ~ ROW: @f # unexpected: @g",
        "QUERY: function(f) ~ ROW: @f ~ ROW: @g ~ ROW: @h # missing: @h",
        "HOLDS: loop(_) # t.ll:10:3: error: does not hold",
        "NEVER: function(_) # holds: function(_)",
        "HOLDS: function(_) ~ ERROR: boom # the step succeeded",
        "HOLDS: nothing(_) ~ ERROR: boom # but got",
        "RULE: .decl r(f: Function) ~ RULE: r(f) :- fnuction(f). ~ HOLDS: r(_) # t.ll:11:17: error",
        "RULE: .decl violation_g(f: Function) violation_g(f) :- function(f). ~ HOLDS: function(_) # violation_g has rows",
        "OPT: -p ssa ~ UNCHANGED: @g @f # @f changed to",
        "OPT: -p ssa ~ UNCHANGED: # the module changed",
        "OPT: -p ssa ~ UNCHANGED: @h # has no @h",
        "UNCHANGED: @f # must follow an OPT",
        "OPT: -p nonsense ~ CHECK: ret # this step failed",
        "CHECK: only in this comment # no match",
        "CHECK: alloca ~ CHECK-NEXT: load # the next line does not match",
        "CHECK: alloca ~ CHECK-NOT: store ~ CHECK: ret # is in: store",
        "CHECK-LABEL: @f( ~ CHECK: ret void ~ CHECK-LABEL: @g( # no match",
        "CHECK: ret i32 [[Y]] # no earlier check captured",
        "CHEKC: ret # CHEKC is not a directive",
        "ROW: @f # must follow a QUERY",
        "OPT: -p ssa # expects nothing",
      })
  void fails(String directives, String cause) throws IOException {
    Outcome outcome = test(directives);
    assertThat(outcome.failed(1)).contains(cause);
    assertThat(outcome.out()).contains("0 passed, 1 failed");
  }

  @Test
  void anErrorMayBeExpectedOfTheFileItself() throws IOException {
    Files.writeString(folder.resolve("t.ll"), "; ERROR: %b\ndefine i1 @f() {\n ret i1 %b\n}\n");
    assertThat(Philog.run("test", folder).lines()).containsExactly("1 passed, 0 failed");
  }
}
