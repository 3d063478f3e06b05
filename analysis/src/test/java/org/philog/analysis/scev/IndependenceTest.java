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

  private static List<String> rows(Analysis analysis, String relation) {
    return analysis.relation(relation).sorted().stream().map(Row::toString).toList();
  }

  @Test
  void everyRelationIsTheSameAloneAndAfterAllOthers() throws IOException {
    IrModule module = IrReader.parse(Files.readString(MODULE));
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
