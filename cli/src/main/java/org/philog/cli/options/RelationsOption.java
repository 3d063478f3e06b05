package org.philog.cli.options;

import java.util.ArrayList;
import java.util.List;
import org.philog.analysis.Analyzer;
import org.philog.cli.arguments.Command;
import org.philog.cli.arguments.Option;
import org.philog.extractor.Extractor;

/** {@code --relations}, for the commands that write whole relations. */
public final class RelationsOption {
  private final Option relations;

  /** Declares the option on {@code command}. */
  public RelationsOption(Command command) {
    relations =
        command
            .option(
                "A,B",
                "What to write. By default: the base relations, and --rules' outputs.",
                "--relations")
            .repeatable();
  }

  public boolean isSet() {
    return relations.isSet();
  }

  /** The full names of those that the option itself lists. */
  public List<String> listed(Analyzer analyzer) {
    List<String> names = new ArrayList<>();
    for (String name : relations.commaSeparated()) {
      names.add(analyzer.rules().relation(name).name());
    }
    return names;
  }

  public List<String> names(Analyzer analyzer) {
    List<String> names = new ArrayList<>(relations.commaSeparated());
    if (relations.isSet() && names.isEmpty()) {
      throw relations.invalid("names of relations");
    }
    if (!relations.isSet()) {
      for (String base : Extractor.relations()) {
        if (!analyzer.rules().relation(base).isPrivate()) {
          names.add(base);
        }
      }
      names.addAll(analyzer.outputs());
    }
    return names;
  }
}
