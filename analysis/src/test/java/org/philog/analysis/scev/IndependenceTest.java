package org.philog.analysis.scev;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.philog.analysis.Analysis;
import org.philog.analysis.Analyzer;
import org.philog.analysis.Row;
import org.philog.analysis.scev.relations.EvolutionProvider;
import org.philog.ir.IrModule;
import org.philog.ir.text.IrReader;

/** A relation's rows do not depend on which others were asked for before it. */
class IndependenceTest {
  private static final Path MODULE = Path.of("../examples/matrix.ll");

  /** Whether %j is shown not to wrap depends on what is known when that is first asked. */
  private static final String REMAINDER_LOOP =
      """
      define void @pairs(ptr %p, i64 noundef %n) {
      entry:
        %odd = and i64 %n, 1
        %isEven = icmp eq i64 %odd, 0
        br i1 %isEven, label %even, label %done
      even:
        %whole = and i64 %n, 4294967288
        %none = icmp eq i64 %whole, 0
        br i1 %none, label %rest, label %fast
      fast:
        %i = phi i64 [ 0, %even ], [ %i.next, %fast ]
        %i.next = add nuw nsw i64 %i, 8
        %again = icmp ult i64 %i.next, %whole
        br i1 %again, label %fast, label %rest
      rest:
        %start = phi i64 [ 0, %even ], [ %i.next, %fast ]
        %some = icmp ult i64 %start, %n
        br i1 %some, label %slow, label %done
      slow:
        %j = phi i64 [ %start, %rest ], [ %j.next, %slow ]
        %at = getelementptr inbounds i8, ptr %p, i64 %j
        %byte = load i8, ptr %at
        %j.next = add i64 %j, 2
        %more = icmp ult i64 %j.next, %n
        br i1 %more, label %slow, label %done
      done:
        ret void
      }
      """;

  private static List<String> rows(Analysis analysis, String relation) {
    return analysis.relation(relation).sorted().stream().map(Row::toString).toList();
  }

  @Test
  void everyRelationIsTheSameAloneAndAfterAllOthers() throws IOException {
    check(IrReader.parse(REMAINDER_LOOP));
    check(IrReader.parse(Files.readString(MODULE)));
  }

  private static void check(IrModule module) {
    Analyzer analyzer = Analyzer.builder().build();
    List<String> relations = new ArrayList<>(new EvolutionProvider().gives());
    relations.addAll(List.of("lsr_formula", "lsr_cost", "lsr_solution"));
    Analysis forwards = analyzer.analyze(module);
    relations.forEach(forwards::relation);
    Collections.reverse(relations);
    Analysis backwards = analyzer.analyze(module);
    for (String relation : relations) {
      assertThat(rows(analyzer.analyze(module), relation))
          .as(relation)
          .isEqualTo(rows(backwards, relation))
          .isEqualTo(rows(forwards, relation));
    }
    assertThat(backwards.query("scev(v, text), value_expression(v, e), !expression_text(e, text)"))
        .isEmpty();
  }
}
