package org.philog.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.philog.transforms.choice.Decision;
import org.philog.transforms.choice.DecisionTable;

/** Gathers the decisions of a run, and writes them at its end as TSV with a header. */
final class DecisionLog {
  private final Path file;
  private final DecisionTable table;
  private final ByteArrayOutputStream text = new ByteArrayOutputStream();
  private final Format.Printer printer =
      Format.TSV.printer(List.of(), new PrintStream(text, false, UTF_8));

  DecisionLog(Path file, List<String> passes, List<String> keys) {
    OutputFile.check(file);
    this.file = file;
    this.table = new DecisionTable(passes);
    print(keys, table.columns());
  }

  void add(List<String> keys, List<Decision> decisions) {
    for (Decision decision : decisions) {
      print(keys, table.row(decision));
    }
  }

  void write(Console console) throws IOException {
    OutputFile.write(file, text.toByteArray(), console);
  }

  private void print(List<String> keys, List<String> cells) {
    List<String> row = new ArrayList<>(keys);
    row.addAll(cells);
    printer.row(row);
  }
}
