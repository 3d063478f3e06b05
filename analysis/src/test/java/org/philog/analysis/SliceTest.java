package org.philog.analysis;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.philog.engine.demand.Role;
import org.philog.engine.demand.SlicedSource;
import org.philog.engine.eval.RowSource;
import org.philog.engine.explain.Extent;
import org.philog.engine.explain.Proof;
import org.philog.engine.schema.Declaration;
import org.philog.ir.Function;
import org.philog.ir.IrModule;
import org.philog.ir.text.IrReader;

/** A goal about one function has the rows that the whole module gives, from far less work. */
class SliceTest {
  private static final String WHOLE = ".pragma \"magic-transform-exclude\" \"*\"";

  private static final String BODY =
      """
      define i32 @fN(ptr %p, i32 %n) {
      entry:
        %slot = alloca { i32, i32 }, align 4
        %empty = icmp slt i32 %n, 1
        br i1 %empty, label %done, label %outer
      outer:
        %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
        br label %inner
      inner:
        %j = phi i64 [ 0, %outer ], [ %j.next, %inner ]
        %at = getelementptr inbounds i32, ptr %p, i64 %j
        %old = load i32, ptr %at, align 4
        %field = getelementptr { i32, i32 }, ptr %slot, i32 0, i32 1
        store i32 %old, ptr %field, align 4
        %j.next = add nuw nsw i64 %j, 1
        %more = icmp ult i64 %j.next, 1N
        br i1 %more, label %inner, label %pick
      pick:
        switch i32 %old, label %latch [ i32 N, label %done ]
      latch:
        %small = trunc i64 %j to i32
        %got = call noundef i32 @fM(ptr nonnull @fM, i32 %small) nounwind
        %i.next = add nsw i32 %i, 1
        %again = icmp slt i32 %i.next, %n
        br i1 %again, label %outer, label %done
      done:
        %result = select i1 %empty, i32 N, i32 %n
        ret i32 %result
      }
      """;

  private static final IrModule MODULE = module();

  private static IrModule module() {
    StringBuilder text = new StringBuilder();
    for (int n = 0; n < 100; n++) {
      text.append(BODY.replace("N", Integer.toString(n)).replace("M", Integer.toString(n / 2)));
    }
    return IrReader.parse(text.toString());
  }

  private final Analysis whole =
      Analyzer.builder().rules("whole.dl", WHOLE).build().analyze(MODULE);
  private final Analyzer analyzer = Analyzer.builder().profile(true).build();

  private static List<String> rows(Analysis analysis, String goal) {
    List<String> rows = new ArrayList<>();
    analysis.query(goal).forEach(row -> rows.add(row.toString()));
    Collections.sort(rows);
    return rows;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      block(l, "@f7"), loop_depth(l, n)                                  | closest_holder
      loop_block("@f7:%outer", b)                                        | innermost_loop
      f = "@f7", block(l, f), loop_exit(l, b), !loop_preheader(l, _)     | loop_entering
      block(b, "@f7"), dominates(a, b)                                   | dominator_interval
      block(a, "@f7"), n = count : post_dominates(a, _)                  | post_dominator_place
      block(a, "@f7"), textbook_dominates(a, b)                          | bypasses
      block(b, "@f7"), control_dependent(b, d)                           | ipdom
      block_reaches(a, "@f7:%pick"); block_reaches("@f9:%pick", a)       | block_reaches
      block(b, "@f7"), live_in(v, b)                                     | def_use
      block(l, "@f7"), trip_count(l, n)                                  | trip_count
      instruction_function(i, "@f7"), scev(i, text), cost(i, "size", n)  | scev
      direct_call(c, "@f7"), instruction(c, b, _), block_depth(b, n)     | loop_depth
      """)
  void isAnsweredFromASlice(String goal, String sliced) {
    Analysis analysis = analyzer.analyze(MODULE);
    assertThat(rows(analysis, goal)).isNotEmpty().isEqualTo(rows(whole, goal));
    assertThat(analysis.session().database().profile()).contains(sliced + "[slice");
    assertThat(analysis.session().hasDerived(sliced)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "f = \"@f7\", def_use(f, user), opcode(user, name)",
        "calls(\"@f7\", g), block(b, g), loop(b)",
        "calls_transitively(f, \"@f7\"), block(b, f), loop(b)",
        "dominator_interval(\"@f7:%outer\", n, _), dominator_interval(b, m, _), n < m, loop(b)",
        "loop(\"@f7:%inner\"), n = count : loop(_)"
      })
  void seesOtherFunctionsWhereItLeadsToThem(String goal) {
    assertThat(rows(analyzer.analyze(MODULE), goal)).isNotEmpty().isEqualTo(rows(whole, goal));
  }

  /** Each source must keep what it states of its columns, and give a function's rows alone. */
  @Test
  void everySourceThatSlicesGivesTheFunctionsRows() {
    int sliced = 0;
    for (RowSource source : whole.session().sources()) {
      for (String name : source instanceof SlicedSource ? source.gives() : List.<String>of()) {
        Declaration relation = requireNonNull(Analyzer.library().declaration(name));
        List<Role> roles = ((SlicedSource) source).roles(relation);
        List<String> columns = new ArrayList<>();
        roles.forEach(role -> columns.add("c" + columns.size()));
        for (int at = 0; at < roles.size(); at++) {
          if (roles.get(at) == Role.MEMBER || roles.get(at) == Role.LINK) {
            String goal =
                "%s, %s(%s)".formatted(owning(relation, at), name, String.join(", ", columns));
            assertThat(rows(analyzer.analyze(MODULE), goal)).as(goal).isEqualTo(rows(whole, goal));
            sliced++;
          }
        }
      }
    }
    assertThat(sliced).isGreaterThan(100);
  }

  private static String owning(Declaration relation, int column) {
    return switch (relation.columns().get(column).type().toString()) {
      case "Block", "Loop" -> "block(c%d, \"@f7\")".formatted(column);
      case "Argument" -> "argument(c%d, \"@f7\", _)".formatted(column);
      default -> "instruction_function(c%d, \"@f7\")".formatted(column);
    };
  }

  @Test
  void manyQuestionsEndInOneWholeEvaluation() {
    Analysis analysis = analyzer.analyze(MODULE);
    for (Function function : MODULE.definitions().subList(0, 12)) {
      assertThat(analysis.query("block(l, \"%s\"), loop(l)".formatted(function.identifier())))
          .hasSize(2);
    }
    assertThat(analysis.session().hasDerived("loop")).isTrue();
  }

  @Test
  void aFactThatWasDerivedFromASliceHasAProof() {
    Session session =
        Analyzer.builder()
            .rules("mine.dl", ".decl mine(l: Loop) mine(l) :- block(l, \"@f7\"), loop_depth(l, 2).")
            .build()
            .analyze(MODULE)
            .session();
    session.keepProofs();
    assertThat(session.query("mine(l)")).hasSize(1);
    assertThat(session.hasDerived("loop_depth")).isFalse();
    assertThat(session.explain("mine(l)", new Extent(1, 3, false)).get(0).premises())
        .map(Proof::claim)
        .contains("loop_depth(\"@f7:%inner\", 2)");
  }
}
