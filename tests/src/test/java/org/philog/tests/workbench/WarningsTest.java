package org.philog.tests.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.philog.analysis.Analysis;
import org.philog.analysis.Analyzer;
import org.philog.analysis.Row;
import org.philog.analysis.RuleSet;
import org.philog.analysis.advice.Identifiers;
import org.philog.analysis.advice.Warnings;
import org.philog.engine.CompiledProgram;
import org.philog.engine.ProgramCompiler;
import org.philog.engine.core.Kind;
import org.philog.engine.schema.Declaration;
import org.philog.engine.source.ProgramException;
import org.philog.engine.syntax.Strings;
import org.philog.ir.IrModule;
import org.philog.ir.input.ModuleLoader;
import org.philog.tests.support.Outcome;
import org.philog.tests.support.Philog;

class WarningsTest {
  private static final Path MATRIX = Philog.ROOT.resolve("examples/matrix.ll");

  private static final String WITH_SLOTS =
      """
      define void @f() {
      entry:
        %i = alloca i32
        store i32 0, ptr %i
        br label %loop
      loop:
        %old = load i32, ptr %i
        %new = add i32 %old, 1
        store i32 %new, ptr %i
        %more = icmp slt i32 %new, 8
        br i1 %more, label %loop, label %exit
      exit:
        ret void
      }
      """;

  @TempDir Path folder;

  private String warnings(Object... arguments) {
    Outcome outcome = Philog.run(arguments);
    outcome.succeeded();
    return outcome.err().replace(folder + "/", "");
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      opcode(i, "gep")                     | 1:11: warning: column name of opcode never holds "gep"; did you mean "getelementptr"?
      opcode(i, "return")                  | did you mean "ret"?
      opcode(i, k), k = "phy"              | did you mean "phi"?
      opcode(i, k), k != "Load"            | did you mean "load"?
      n = count : { opcode(_, "stor") }    | did you mean "store"?
      load(i, _), !opcode(i, "lod")        | did you mean "load"?
      comparison(i, "lt", _, _)            | did you mean "slt"?
      binary_operation(i, "load", _, _)    | column name of binary_operation never holds "load"
      memory_access(i, "load", _, _)       | never holds "load", only "read", "write"
      loop_phi(l, p, "inducton")           | did you mean "induction"?
      loop_depth(l, 0)                     | never holds 0: it counts from 1
      intrinsic_call(i, "memcpy")          | did you mean "llvm.memcpy"?
      global_name(g, "@main")              | did you mean "main"?
      block(b, "main")                     | an identifier starts with @; did you mean "@main"?
      block(b, "@mian")                    | "@mian" is not in the module; did you mean "@main"?
      block(b, "@a")                       | which is a global variable; its type is Function
      loop_block("%for.body4", b)          | did you mean "@fill:%for.body4"?
      loop_block("@fil:for.bdy4", b)       | did you mean "@fill:%for.body4"?
      operand(i, _, "5")                   | a constant has its type, as in "i32 5"
      as_constant(v, "@main")              | did you mean "ptr @main"?
      operand(i, _, "ptr @a")              | did you mean "@a"?
      store(i, _, "ptr @a")                | did you mean "@a"?
      operand(i, _, "i32 %n")              | only a constant has its type; did you mean "@multiply:%n"?
      comparison(i, "==", _, _)            | did you mean "eq"?
      intrinsic_call(i, "llvm.smax.i32")   | did you mean "llvm.smax"?
      source_line(i, _, 0)                 | never holds 0: it counts from 1
      value_type(v, "i32*")                | "i32*" is not in the module; did you mean "ptr"?
      value_type(v, "int")                 | a type is written as in LLVM
      value_type(v, "%struct.node")        | "%struct.node" is not in the module
      """)
  void aConstantThatMatchesNothingIsReported(String goal, String expected) {
    assertThat(warnings("query", MATRIX, goal)).contains(expected).hasLineCount(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "opcode(i, \"fneg\")",
        "(opcode(i, k) ; cost(i, k, _)), k = \"size\"",
        "function(\"@printf\")",
        "operand(i, _, \"i32 123456\")",
        "value_type(v, \"double\")",
        "points_to(v, \"unknown\")",
        "value_type(\"ptr @a\", t)",
        "function_attribute(f, \"any text\", _)",
        "n = count : { instruction(i, b, _), block(b, \"@main\") }",
      })
  void whatAnotherModuleMayHoldIsNoMistake(String goal) {
    assertThat(warnings("query", MATRIX, goal)).isEmpty();
  }

  @Test
  void everyCommandWarnsOfARuleFile() throws IOException {
    Path rules =
        write(
            "r.dl",
            """
        .decl hit(i: Instruction, f: Function)
        .output hit
        hit(i, "@main") :- opcode(i, "gep"), instruction(i, b, n), block(b, "@mian").
        """);
    List<String> all =
        List.of(
            warnings("query", MATRIX, "hit(i, f)", "--rules", rules),
            warnings("why", MATRIX, "hit(i, f)", "--rules", rules),
            warnings("graph", MATRIX, "hit(i, f)", "--rules", rules, "-o", "-"),
            warnings("facts", MATRIX, "--rules", rules, "--relations", "hit", "-D", folder),
            warnings(
                "export",
                MATRIX,
                "--rules",
                rules,
                "--relations",
                "hit",
                "-o",
                folder.resolve("r.db")),
            warnings("run", rules, MATRIX, "-D", "-"));
    assertThat(all)
        .containsOnly(
            """
        r.dl:3:30: warning: column name of opcode never holds "gep"; did you mean "getelementptr"?
        r.dl:3:56: warning: the variable n is used only once; if any value will do, write _
        r.dl:3:69: warning: "@mian" is not in the module; did you mean "@main"?
        """);
    assertThat(warnings("query", MATRIX, "function(f)", "--rules", rules)).hasLineCount(2);
    assertThat(warnings("run", rules, MATRIX, "-D", "-", "-w")).isEmpty();
    assertThat(warnings("run", rules, MATRIX, "-D", "-", "--wno=var-appears-once")).hasLineCount(2);
  }

  @Test
  void theShellWarnsOfARuleOnceAndOfAGoalEachTime() {
    String lines =
        ".decl a(i: Instruction)\na(i) :- opcode(i, \"gep\").\na(i)\nloop_depth(l, 0)\nloop_depth(l, 0)\n";
    assertThat(
            Philog.runWithInput(lines, "shell", MATRIX)
                .err()
                .lines()
                .map(line -> line.split(":")[0]))
        .containsExactly("<typed 2>", "<goal>", "<goal>");
  }

  @Test
  void aUsersColumnHoldsWhatItsRulesGiveButAnyData() throws IOException {
    Path rules =
        write(
            "r.dl",
            """
        .decl kind(f: Function, k: symbol)
        kind(f, "recursive") :- recursive(f).
        kind(f, k) :- memory_access(i, k, _, _), instruction_function(i, f).
        .decl colour(c: symbol)
        colour("red").
        .decl watched, suspect(f: Function)
        watched("@main"). watched("@strcpy"). watched("none").
        suspect("fill").
        philog.allocator("@xmalloc").
        """);
    assertThat(
            warnings(
                "query",
                MATRIX,
                "kind(f, \"recursiv\"), kind(f, \"read\"), colour(\"blue\"), watched(f)",
                "--rules",
                rules))
        .isEqualTo(
            """
        r.dl:8:9: warning: "fill" is not in the module; did you mean "@fill"?
        <goal>:1:9: warning: column k of kind never holds "recursiv"; did you mean "recursive"?
        """);
  }

  @Test
  void ofSeveralModulesOneThatHasTheIdentifierIsEnough() throws IOException {
    Path other = write("other.ll", WITH_SLOTS);
    assertThat(warnings("query", MATRIX, other, "block(b, \"@f\")")).isEmpty();
    assertThat(warnings("query", MATRIX, other, "block(b, \"@g\") ; block(b, \"f\")").lines())
        .hasSize(2);
  }

  @Test
  void anAnswerThatStackSlotsSpoilSaysToRunSsa() throws IOException {
    Path slots = write("slots.ll", WITH_SLOTS);
    Path promoted = folder.resolve("ssa.ll");
    assertThat(warnings("query", slots, "trip_count(l, n)"))
        .isEqualTo(
            "slots.ll: warning: the module keeps variables in stack slots, which trip_count cannot see through; first run philog opt -p ssa on it\n");
    assertThat(warnings("query", slots, "loop_depth(l, n)")).isEmpty();
    assertThat(warnings("facts", slots, "-D", folder)).isEmpty();
    assertThat(warnings("facts", slots, "-D", folder, "--relations", "stride")).contains("-p ssa");
    assertThat(warnings("export", slots, "-o", folder.resolve("a.db"), "--relations", "stride"))
        .contains("-p ssa");
    Philog.run("opt", slots, "-p", "ssa", "-o", promoted).succeeded();
    Outcome after = Philog.run("query", promoted, "trip_count(_, n)", "--format", "tsv");
    assertThat(after.out() + after.err()).isEqualTo("8\n");
  }

  @Test
  void theLibraryGivesNoWarning() {
    assertThat(RuleSet.newLibrary().findings()).isEmpty();
  }

  /**
   * Keeps the lists of keywords, and the shapes of identifiers, true to what Java and rules give.
   */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "examples/matrix.ll",
        "tests/src/test/files/extractor/instructions.ll",
        "tests/src/test/files/extractor/memory.ll",
        "tests/src/test/files/extractor/globals.ll"
      })
  void noTextThatAColumnHoldsIsWarnedOf(String file) {
    IrModule module = ModuleLoader.load(Philog.ROOT.resolve(file));
    Analysis analysis = Analysis.of(module);
    Set<String> rules = new LinkedHashSet<>();
    for (Declaration relation : Analyzer.library().declarations()) {
      for (Row row : relation.isPrivate() ? List.<Row>of() : rowsIfListed(analysis, relation)) {
        for (int column = 0; column < relation.columns().size(); column++) {
          if (relation.columns().get(column).type().kind() == Kind.SYMBOL) {
            List<String> arguments =
                new ArrayList<>(Collections.nCopies(relation.columns().size(), "_"));
            arguments.set(column, Strings.quote(row.text(column)));
            rules.add("seen() :- " + relation.name() + "(" + String.join(", ", arguments) + ").");
          }
        }
      }
    }
    CompiledProgram program =
        new ProgramCompiler()
            .library(Analyzer.library())
            .text("all.dl", ".decl seen()\n" + String.join("\n", rules))
            .outline()
            .program();
    assertThat(program.constants()).hasSizeGreaterThan(100);
    assertThat(Warnings.of(program, new Identifiers(module))).isEmpty();
  }

  private static List<Row> rowsIfListed(Analysis analysis, Declaration relation) {
    try {
      return analysis.relation(relation.name());
    } catch (ProgramException holdsOnlyForGivenArguments) {
      return List.of();
    }
  }
}
