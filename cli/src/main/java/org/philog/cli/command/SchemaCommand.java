package org.philog.cli.command;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.philog.analysis.Analyzer;
import org.philog.cli.arguments.Command;
import org.philog.cli.arguments.Option;
import org.philog.cli.console.BadInputException;
import org.philog.cli.console.Console;
import org.philog.cli.console.Failures;
import org.philog.cli.console.Status;
import org.philog.cli.options.ModuleOptions;
import org.philog.cli.report.SchemaManual;
import org.philog.engine.schema.Declaration;

/** {@code philog schema}. */
final class SchemaCommand extends Command {
  private final Option word =
      operands("[WORD]", 0, 1, "Show only relations that have this in their name or doc.");
  private final Option rules = ModuleOptions.rules(this);

  private final Option markdown = flag("Print a reference page in Markdown.", "--markdown");

  SchemaCommand() {
    super("schema", "List relations, with their columns and docs.", "philog schema loop");
  }

  @Override
  public int run(Console console) {
    String sought = word.text("").toLowerCase(Locale.ROOT);
    List<Declaration> exact = new ArrayList<>();
    List<Declaration> byName = new ArrayList<>();
    List<Declaration> byDoc = new ArrayList<>();
    for (Declaration relation : declarations()) {
      String name = relation.shortName().toLowerCase(Locale.ROOT);
      if (name.contains(sought)) {
        (name.equals(sought) ? exact : byName).add(relation);
      } else if ((relation.signature() + relation.doc())
          .toLowerCase(Locale.ROOT)
          .contains(sought)) {
        byDoc.add(relation);
      }
    }
    List<Declaration> found = new ArrayList<>(exact);
    found.addAll(byName);
    found.addAll(byDoc);
    if (found.isEmpty()) {
      throw new BadInputException(Failures.PROGRAM, "no relation mentions '" + word.text() + "'");
    }
    if (markdown.isSet()) {
      SchemaManual.print(found, console.out());
      return Status.DONE;
    }
    for (Declaration relation : found) {
      console.out().println(relation.signature());
      String extensible = "Extensible: add rows to " + relation.name() + ".";
      String doc = relation.doc() + (relation.isExtensible() ? "\n" + extensible : "");
      doc.strip().lines().forEach(line -> console.out().println("    " + line.strip()));
      console.out().println();
    }
    return Status.DONE;
  }

  private List<Declaration> declarations() {
    List<Declaration> all = new ArrayList<>();
    if (rules.isSet()) {
      Analyzer.Builder builder = Analyzer.builder();
      rules.paths().forEach(builder::rules);
      all.addAll(builder.build().rules().declarations());
    }
    all.addAll(Analyzer.library().declarations());
    all.removeIf(Declaration::isPrivate);
    return all;
  }
}
