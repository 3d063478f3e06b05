package org.philog.tests.edits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.philog.tests.support.Outcome;
import org.philog.tests.support.Philog;
import org.philog.tests.support.Tools;

/** Passes that users write as rules: conflicts, bounds, reports and bad input. */
class EditsTest {
  private static final String MODULE =
      """
      define i32 @f(i32 %x, float %y, ptr %p) {
        %1 = mul i32 %x, 8
        %2 = mul i32 %1, 8
        ret i32 %2
      }
      @g = global i32 0
      define i32 @other(i32 %z) {
        ret i32 %z
      }
      """;
  private static final String TIMES_EIGHT = " :- arithmetic_with(i, \"mul\", x, 8).\n";

  @TempDir Path folder;

  private static String shift(int bits) {
    return "philog.replace(i, $Binary(\"shl\", $Value(x), $Int(\"i32\", "
        + bits
        + ")))"
        + TIMES_EIGHT;
  }

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private Outcome opt(String rules, Object... options) throws IOException {
    List<Object> words =
        new ArrayList<>(
            List.of("opt", file("a.ll", MODULE), "-p", file("mine.dl", rules), "-o", "-"));
    words.addAll(List.of(options));
    return Philog.run(words.toArray());
  }

  private String local(String text) {
    return text.replace(folder + File.separator, "");
  }

  @TestFactory
  List<DynamicTest> fileTestsThatNeedProofs() {
    Tools.require("z3");
    return Stream.of(new File("src/test/edits").listFiles())
        .sorted()
        .map(
            file ->
                dynamicTest(
                    file.getName(),
                    () ->
                        assertThat(Philog.run("test", file).lines())
                            .endsWith("1 passed, 0 failed")))
        .toList();
  }

  @Test
  void theFirstProvedRuleWinsAndEachEditIsListedWithItsFate() throws IOException {
    Tools.require("z3");
    Path log = folder.resolve("decisions.tsv");
    String exact = "philog.replace(i, $Binary(\"mul\", $Int(\"i32\", 8), $Value(x)))" + TIMES_EIGHT;
    Outcome outcome = opt(shift(2) + shift(3) + exact, "--decisions", log);
    assertThat(outcome.succeeded())
        .contains("%1 = shl i32 %x, 3\n  %2 = shl i32 %1, 3\n  ret i32 %2");
    assertThat(local(outcome.err()))
        .contains("mine.dl:1:1: warning: a.ll: @f:%1 is not replaced: wrong: %x = i32 ")
        .contains(
            "mine.dl:3:1: warning: a.ll: @f:%2 is not replaced: the rule at mine.dl:2:1 comes first");
    List<String> rows = local(Files.readString(log)).lines().toList();
    assertThat(rows).hasSize(7);
    assertThat(rows.get(0))
        .startsWith("module\tpass\tround\tedit\tsubject\tdetail\tverdict\trule\tpriority\toutcome");
    assertThat(rows.get(3))
        .startsWith(
            "a.ll\tmine.dl\t1\treplace\t@f:%1\t$Binary(shl, $Value(@f:%x), $Int(i32, 3))\taccepted\tmine.dl:2:1\t0\tapplied");
  }

  @Test
  void decisionsNameValuesAsTheInputDoes() throws IOException {
    Path input =
        file(
            "a.ll",
            "define i8 @f(i8 %x) {\n  %1 = add i8 %x, 0\n  %2 = add i8 %x, 1\n  ret i8 %1\n}\n");
    assertThat(
            Philog.run("opt", input, "-p", "simplify,dce", "-o", input, "--decisions", "-")
                .succeeded())
        .contains("\tsimplify\t1\treplace\t@f:%1\t", "\tdce\t1\terase\t@f:%2\t");
  }

  @Test
  void trustMakesAWrongEditAndProveThenRefusesTheModule() throws IOException {
    Tools.require("z3");
    assertThat(opt(shift(2), "--trust").succeeded()).contains("shl i32 %x, 2");
    Outcome proved = opt(shift(2), "--trust", "--prove");
    assertThat(proved.failed(1)).contains("@f: wrong: ", "0 correct, 1 wrong, 0 unknown");
    assertThat(proved.out()).isEmpty();
  }

  @Test
  void aRuleThatFiresOftenIsProvedOnce() throws IOException {
    Tools.require("z3");
    String body =
        IntStream.range(0, 1000)
            .mapToObj(n -> "%v" + n + " = mul i29 %x, 8\n")
            .collect(Collectors.joining());
    Path input = file("many.ll", "define void @f(i29 %x) {\n" + body + "ret void\n}\n");
    Outcome outcome =
        Philog.run(
            "opt",
            input,
            "-p",
            file("mine.dl", shift(3).replace("i32", "i29")),
            "-o",
            "-",
            "--stats");
    assertThat(outcome.err()).contains(" 1 proofs\n", " 1000 values replaced\n");
  }

  @Test
  void withoutASolverOnlyEditsThatNeedNoProofAreMade() throws IOException {
    Path rules =
        file(
            "mine.dl",
            shift(3)
                + "philog.insert_before(r, $Call(\"void\", \"@done\", nil)) :- return_value(r, _).");
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    ProcessBuilder command =
        new ProcessBuilder(
            java.toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            "org.philog.cli.Main",
            "opt",
            file("a.ll", MODULE).toString(),
            "-p",
            rules + ",simplify",
            "-o",
            "-");
    command.environment().put("PATH", folder.toString());
    Outcome outcome = Tools.run(command);
    assertThat(outcome.succeeded()).contains("mul i32 %x, 8", "call void @done()");
    assertThat(outcome.err())
        .contains("is not replaced: unknown: cannot run z3; install the package z3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          $Binary("add", $Value(x), $Int("i8", 1))        | add cannot take (i32, i8)
          $Binary("plus", $Value(x), $Value(x))           | $Binary takes add, sub, mul
          $Binary("fadd", $Value(x), $Value(x))           | fadd cannot take (i32, i32)
          $Int("i64", 0)                                  | it gives i64, and the instruction i32
          $Int("int", 0)                                  | 'int' is not a type
          $Int("float", 0)                                | $Int takes an integer type, not float
          $Compare("oeq", $Value(x), $Value(x))           | 'oeq' is no predicate for i32
          $Cast("zext", $Value(x), "i32")                 | zext cannot turn i32 into i32
          $Cast("bitcast", $Value(x), "void")             | no value has the type void
          $Select($Value(x), $Value(x), $Value(x))        | select cannot take (i32, i32, i32)
          $Flags("exact", $Binary("add", $Value(x), $Value(x))) | add cannot have the flag 'exact'
          $Flags("nsw", $Value(x))                        | $Flags takes an operation, not $Value
          $Value("@f:%0")                                 | @f:%0 is not a value that code can use
          $Value("x")                                     | 'x' names nothing in the module
          $Value("@other:%z")                             | @other:%z is not defined on every path to there
          $Call("i32", "@g", nil)                         | @g is not a function
          $Call("i32", "@other", nil)                     | the arguments do not fit
          $Call("i8", "@other", [$Value(x), nil])         | @other returns i32, not i8
          $Call("i32", "llvm.fabs", [$Value(x), nil])     | llvm.fabs cannot take i32
          $Call("i32", "llvm.abs", [$Value(x), nil])      | argument 1 of llvm.abs must be a constant
          $Call("i32", "llvm.guess", [$Value(x), nil])    | a term cannot call llvm.guess
          $Extract($Value(x), 0)                          | i32 has no member 0
          """)
  void anIllTypedTermNamesItsRuleEvenIfTrusted(String term, String cause) throws IOException {
    Outcome outcome = opt("\nphilog.replace(i, " + term + ")" + TIMES_EIGHT, "--trust");
    assertThat(outcome.succeeded()).isEqualTo(MODULE);
    assertThat(local(outcome.err()))
        .contains("mine.dl:2:1: warning: a.ll: @f:%1 is not replaced: ", cause);
  }

  @Test
  void rulesThatNeverSettleAreStopped() throws IOException {
    String swap =
        "philog.replace(i, $Binary(\"mul\", $Value(b), $Value(a))) :- binary_operation(i, \"mul\", a, b).\n";
    Outcome endless = opt(swap, "--trust");
    assertThat(endless.succeeded()).contains("mul i32 %x, 8");
    assertThat(local(endless.err()))
        .contains("mine.dl: warning: a.ll: the rules still ask for edits after 32 rounds");

    Outcome once = opt(swap + "philog.most_rounds(1).", "--trust");
    assertThat(once.succeeded()).contains("mul i32 8, %x");
    assertThat(once.err()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "philog.erase(\"@f:%0#0\").",
        "philog.erase(i) :- store(i, _, _), i = \"@f:%0#0\".",
        ".decl chosen(i: Instruction) .input chosen philog.erase(i) :- chosen(i)."
      })
  void anIdentifierThatEditsRenumberMeansOneInstruction(String rule) throws IOException {
    Path input =
        file(
            "a.ll",
            "define void @f(ptr %p) {\n  store i8 1, ptr %p\n  store i8 2, ptr %p\n  ret void\n}\n");
    file("chosen.facts", "@f:%0#0\n");
    assertThat(
            Philog.run(
                    "opt", input, "-p", file("mine.dl", rule), "-F", folder, "--trust", "-o", "-")
                .succeeded())
        .contains("store i8 2")
        .doesNotContain("store i8 1");
  }

  @Test
  void rulesThatKeepGrowingTheModuleAreStopped() throws IOException {
    String twice =
        "philog.replace(i, $Binary(\"mul\", $Binary(\"mul\", $Value(a), $Value(b)), $Int(\"i32\", 1))) :- binary_operation(i, \"mul\", a, b).";
    Outcome outcome = opt(twice, "--trust");
    assertThat(outcome.lines().size()).isBetween(10_000, 25_000);
    assertThat(outcome.err()).contains("now that the module has grown 8-fold");
  }

  @Test
  void aBadRuleFileIsReportedOnceAndNothingIsWritten() throws IOException {
    Outcome outcome = opt("replace(i, $Value(i)) :- opcode(i, \"mul\").");
    assertThat(local(outcome.failed(1)))
        .startsWith("mine.dl:1:1: error: to add to the library's replace, write philog.replace");
    assertThat(outcome.out()).isEmpty();
    assertThat(Philog.run("opt", file("a.ll", MODULE), "-p", "absent.dl", "-o", "-").failed(1))
        .startsWith("absent.dl: error: ");
  }

  @Test
  void aFileThatAsksForNoEditIsPointedOut() throws IOException {
    Outcome outcome = opt(".decl erase(i: Instruction)\nerase(i) :- opcode(i, \"mul\").");
    assertThat(outcome.succeeded()).isEqualTo(MODULE);
    assertThat(local(outcome.err()))
        .contains("mine.dl: warning: no rule of this file asks for an edit");
  }

  @Test
  void aRuleThatCannotMatchSaysWhy() throws IOException {
    Outcome outcome =
        opt(
            "philog.erase(i) :- opcode(i, \"gep\").\nphilog.erase(i) :- instruction_function(i, \"other\").");
    assertThat(outcome.succeeded()).isEqualTo(MODULE);
    assertThat(outcome.err()).containsOnlyOnce("getelementptr").containsOnlyOnce("@other");
  }

  @Test
  void theOutputCannotReplaceAPass() throws IOException {
    Path rules = file("mine.dl", shift(3));
    assertThat(
            Philog.run(
                    "opt",
                    file("a.ll", MODULE),
                    "-p",
                    "ssa," + rules,
                    "-o",
                    "-",
                    "--decisions",
                    rules)
                .failed(2))
        .contains("would replace the input");
    assertThat(rules).hasContent(shift(3));
  }

  @Test
  void aResumedRunNoticesThatAPassHasChanged() throws IOException {
    Path out = folder.resolve("out");
    for (int bits = 2; bits <= 3; bits++) {
      Philog.run(
              "opt",
              file("a.ll", MODULE),
              "-p",
              "ssa," + file("mine.dl", shift(bits)),
              "--trust",
              "-D",
              out,
              "--resume")
          .succeeded();
      assertThat(out.resolve("a.ll")).content().contains("shl i32 %x, " + bits);
    }
  }
}
