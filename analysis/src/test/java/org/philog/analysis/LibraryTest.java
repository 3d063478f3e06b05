package org.philog.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.philog.engine.schema.Declaration;
import org.philog.ir.IrModule;

/** What holds of the library as a whole. */
class LibraryTest {
  @Test
  void allOfItCompiles() {
    Analyzer.library().check();
  }

  @Test
  void everyPublicRelationSaysHowFarItCanBeTrustedAndGivesAnExample() {
    assertThat(Analyzer.library().declarations())
        .filteredOn(relation -> !relation.isPrivate())
        .filteredOn(
            relation -> !relation.doc().matches("(?s)\\s*(Exact|Must|May|Heuristic)\\b.*Example.*"))
        .extracting(Declaration::shortName)
        .isEmpty();
  }

  @Test
  void javaFillsExactlyTheRelationsMarkedProvided() {
    List<String> given =
        Analysis.of(new IrModule()).session().sources().stream()
            .flatMap(source -> source.gives().stream())
            .toList();
    assertThat(Analyzer.library().declarations())
        .filteredOn(Declaration::isProvided)
        .extracting(Declaration::name)
        .containsExactlyInAnyOrderElementsOf(given);
  }
}
