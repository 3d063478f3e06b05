package org.philog.cli.report;

import java.io.PrintStream;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.philog.engine.schema.Declaration;

/** Prints relations as a Markdown reference, one section for each rule file. */
public final class SchemaManual {
  private SchemaManual() {}

  public static void print(List<Declaration> relations, PrintStream out) {
    out.println("# Relations\n");
    out.println(
        "`philog schema --markdown` writes this page from the rule files. An *exact* relation has all the");
    out.println(
        "true rows and no others, a *must* relation only true rows, and a *may* relation every true row.");
    Map<String, List<Declaration>> byFile =
        relations.stream()
            .collect(
                Collectors.groupingBy(
                    relation -> relation.location().file(), TreeMap::new, Collectors.toList()));
    byFile.forEach(
        (file, declared) -> {
          out.println("\n## " + file + "\n\n| Relation | Meaning |\n|---|---|");
          // Instances of a component share its lines, and are loaded in any order.
          declared.sort(
              Comparator.<Declaration>comparingInt(relation -> relation.location().line())
                  .thenComparing(Declaration::name));
          for (Declaration relation : declared) {
            String doc = relation.doc().lines().map(String::strip).collect(Collectors.joining(" "));
            out.println(
                "| `"
                    + relation.signature()
                    + "` | "
                    + cell(doc)
                    + (relation.isExtensible() ? " Extensible." : "")
                    + " |");
          }
        });
  }

  /** Code spans stay as they are. Elsewhere, what Markdown would take for markup is escaped. */
  private static String cell(String doc) {
    StringBuilder cell = new StringBuilder();
    boolean inCode = false;
    for (int at = 0; at < doc.length(); at++) {
      char next = doc.charAt(at);
      inCode ^= next == '`';
      cell.append(next == '|' || (!inCode && "<*".indexOf(next) >= 0) ? "\\" : "").append(next);
    }
    return cell.toString();
  }
}
