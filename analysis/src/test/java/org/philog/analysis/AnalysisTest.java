package org.philog.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.philog.ir.Block;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.IrModule;
import org.philog.ir.text.IrReader;

/** The Java API. */
class AnalysisTest {
  private static final String RULES =
      """
      @[provided] .decl weight(l: Loop, n: number)
      .decl heavy(l: Loop)
      heavy(l) :- weight(l, n), n > 2.
      """;

  private final IrModule module =
      IrReader.parse(
          """
          define void @f(i32 %n) {
          entry:
            br label %loop
          loop:
            %unused = add i32 %n, 1
            call void @g()
            br label %loop
          }
          define internal void @g() {
            ret void
          }
          """);

  private record Weights(List<String> needs, BiConsumer<Facts, RowWriter> body)
      implements Provider {
    @Override
    public List<String> gives() {
      return List.of("weight");
    }

    @Override
    public List<String> needs(String relation) {
      return needs;
    }

    @Override
    public void provide(String relation, Facts facts, RowWriter out) {
      body.accept(facts, out);
    }
  }

  private Analysis with(List<String> needs, BiConsumer<Facts, RowWriter> body) {
    Provider provider = new Weights(needs, body);
    return Analyzer.builder().rules("r.dl", RULES).provider(provider).build().analyze(module);
  }

  private static void weigh(Facts facts, RowWriter out) {
    for (Row row : facts.relation("loop")) {
      out.put(row.block(0)).put(row.block(0).size()).end();
    }
  }

  @Test
  void rowsAreTheModulesOwnValues() {
    Block loop = module.function("f").blocks().get(1);
    Analysis analysis = Analysis.of(module);
    Table depths = analysis.query("loop_depth(l, n)");
    assertThat(depths.columns()).containsExactly("l", "n");
    assertThat(depths.get(0).block(0)).isSameAs(loop);
    assertThat(depths.get(0).number(1)).isEqualTo(1);
    assertThat(analysis.relation("instruction").groupBy(1).get(loop))
        .map(row -> row.instruction(0))
        .isEqualTo(loop.instructions());
    assertThatThrownBy(() -> depths.get(0).function(0)).hasMessage("@f:%loop is no Function");
  }

  @Test
  void aConstantThatARuleSpellsIsAConstant() {
    Row row = Analysis.of(module).query("c = cat(\"i7 \", to_string(-3)), g = \"ptr @g\"").get(0);
    assertThat(row.constant(0)).isSameAs(IntConstant.of(module.types().integer(7), -3));
    assertThat(row.value(1)).isSameAs(module.function("g"));
  }

  @Test
  void goalsDoNotSeeEachOthersRows() {
    Analysis analysis = Analysis.of(module);
    assertThat(analysis.query("block(b, _), !dominates(\"@f:%loop\", b)")).hasSize(2);
    assertThat(analysis.query("block(b, _), !dominates(\"@f:%entry\", b)")).hasSize(1);
    assertThat(analysis.relation("loop")).hasSize(1);
    assertThat(analysis.query("function(f), function(g)")).hasSize(4);
  }

  @Test
  void rulesBuildOnAProvider() {
    assertThat(with(List.of("loop"), AnalysisTest::weigh).relation("heavy"))
        .map(Row::toString)
        .containsExactly("@f:%loop");
  }

  @Test
  void aProviderThatTheGoalDoesNotNeedIsNotRun() {
    Analysis analysis = with(List.of(), (facts, out) -> out.end());
    assertThat(analysis.relation("loop")).hasSize(1);
    assertThatThrownBy(() -> analysis.relation("heavy"))
        .hasMessageContaining("0 values for weight");
  }

  @Test
  void aProvidersMistakesAreNamed() {
    assertThatThrownBy(() -> with(List.of(), AnalysisTest::weigh).relation("weight"))
        .hasMessageContaining("reads loop, which is not in its needs");
    assertThatThrownBy(() -> with(List.of(), (facts, out) -> out.put(1)).relation("weight"))
        .hasMessageContaining("column 0 of weight");
    assertThatThrownBy(() -> with(List.of("heavy"), AnalysisTest::weigh).relation("weight"))
        .hasMessageContainingAll("cycle", "heavy", "weight");
  }

  @Test
  void tablesOutliveAChangeButTheAnalysisDoesNot() {
    Analyzer analyzer = Analyzer.builder().build();
    Analysis before = analyzer.analyze(module);
    Table additions = before.query("opcode(i, \"add\")");
    Table calls = before.relation("direct_call");
    Instruction call = additions.get(0).instruction(0).next();
    additions.get(0).instruction(0).erase();
    assertThat(calls.get(0).instruction(0)).isSameAs(call);
    assertThatThrownBy(() -> before.relation("loop")).hasMessageContaining("has changed");
    assertThat(analyzer.analyze(module).query("opcode(i, \"add\")")).isEmpty();
  }

  @Test
  void functionsLeftOutAreDeclarationsWhoseCallsAreUnseen() {
    Analysis part = Analyzer.builder().build().analyze(module, List.of(module.function("g")));
    assertThat(part.query("block(b, _)")).map(Row::toString).containsExactly("@g:%0");
    assertThat(part.query("declaration(f), global_reference(f, g), address_taken(g)"))
        .map(Row::toString)
        .containsExactly("@f\t@g");
  }
}
