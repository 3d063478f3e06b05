package org.philog.spark;

import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Analysis;
import org.philog.analysis.Analyzer;
import org.philog.analysis.Table;
import org.philog.analysis.targets.Target;
import org.philog.engine.schema.Declaration;

/**
 * What a job asks of every module. It depends on no file, and equal questions share their compiled
 * rules.
 *
 * @param inputs the rows that {@code .input} gives, as text, by relation
 * @param relations what to derive where there is no goal
 */
record Question(
    PortableRules rules,
    Map<String, String> inputs,
    List<String> relations,
    @Nullable PortableTarget target,
    @Nullable Duration timeout)
    implements Serializable {

  /** Compiles all that {@link #ask} needs. */
  Analyzer compile(Analyzer.Builder settings) {
    rules.files().forEach(file -> settings.rules(file.name(), file.text()));
    if (target != null) {
      settings.share(Target.class, target.load());
    }
    Analyzer analyzer = settings.recordedInputs(inputs).timeout(timeout).build();
    PortableRules.Text goal = rules.goal();
    if (goal == null) {
      analyzer.prepare(relations);
    } else {
      analyzer.prepareQuery(goal.text());
    }
    return analyzer;
  }

  /** What {@link #ask} gives, in the same order. */
  List<Declaration> declarations(Analyzer compiled) {
    PortableRules.Text goal = rules.goal();
    return goal == null
        ? relations.stream().map(compiled.rules()::relation).toList()
        : List.of(compiled.rules().answers(goal.text()));
  }

  List<Table> ask(Analysis analysis) {
    PortableRules.Text goal = rules.goal();
    if (goal != null) {
      return List.of(analysis.query(goal.text()));
    }
    analysis.derive(relations);
    return relations.stream().map(analysis::relation).toList();
  }
}
