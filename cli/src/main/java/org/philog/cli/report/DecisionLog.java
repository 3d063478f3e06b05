package org.philog.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.philog.cli.batch.Batch;
import org.philog.cli.console.Console;
import org.philog.cli.console.Status;
import org.philog.engine.io.StagedFiles;
import org.philog.transforms.DecisionTable;
import org.philog.transforms.choice.Decision;

/** The decisions of a run, as TSV with a header. The file is replaced when the run ends. */
public final class DecisionLog implements AutoCloseable {
  private final DecisionTable table;
  private final StagedFiles files = new StagedFiles();
  private final OutputStream out;
  private final boolean isStandardOutput;

  public DecisionLog(Path file, List<String> passes, List<String> keys) throws IOException {
    OutputFile.check(file);
    table = new DecisionTable(passes);
    isStandardOutput = file.toString().equals("-");
    out =
        isStandardOutput ? new ByteArrayOutputStream() : Files.newOutputStream(files.draftOf(file));
    add(text(keys, List.of(table.columns())));
  }

  /** The lines for some decisions, each led by the keys. Any thread may call this. */
  public byte[] lines(List<String> keys, List<Decision> decisions) {
    List<List<String>> rows = new ArrayList<>();
    for (Decision decision : decisions) {
      rows.add(table.row(decision));
    }
    return text(keys, rows);
  }

  public void add(byte[] lines) throws IOException {
    out.write(lines);
  }

  /** The end of a job that has only these lines to hand over. */
  public Batch.Result adding(byte[] lines) {
    return new Batch.Result() {
      @Override
      public int deliver() throws IOException {
        add(lines);
        return Status.DONE;
      }
    };
  }

  public void commit(Console console) throws IOException {
    if (isStandardOutput) {
      ((ByteArrayOutputStream) out).writeTo(console.out());
    }
    out.close();
    files.commit();
  }

  @Override
  public void close() throws IOException {
    try (files) {
      out.close();
    }
  }

  private static byte[] text(List<String> keys, List<List<String>> rows) {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    Format.Printer printer = Format.TSV.printer(List.of(), new PrintStream(text, false, UTF_8));
    for (List<String> cells : rows) {
      List<String> row = new ArrayList<>(keys);
      row.addAll(cells);
      printer.row(row);
    }
    return text.toByteArray();
  }
}
