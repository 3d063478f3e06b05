package org.philog.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.cli.batch.Batch;
import org.philog.cli.console.Console;
import org.philog.cli.console.Status;
import org.philog.transforms.DecisionTable;
import org.philog.transforms.choice.Decision;

/**
 * The decisions of a run, as TSV with a header. The file is replaced when the run ends, unless no
 * module was done.
 */
public final class DecisionLog implements AutoCloseable {
  private final DecisionTable table;
  private final OutputFile file;

  /** Standard output may also take a module, so there the log waits until the end. */
  private final @Nullable ByteArrayOutputStream held;

  private boolean hasModule;

  public DecisionLog(Path path, List<String> passes, List<String> keys, Console console)
      throws IOException {
    table = new DecisionTable(passes);
    held = path.toString().equals("-") ? new ByteArrayOutputStream() : null;
    try {
      file = new OutputFile(path, console);
    } catch (IOException e) {
      throw OutputFile.failure(path, e);
    }
    write(header(table, keys));
  }

  public static byte[] header(DecisionTable table, List<String> keys) {
    return text(keys, List.of(table.columns()));
  }

  /** The lines for some decisions, each led by the keys. Any thread may call this. */
  public byte[] lines(List<String> keys, List<Decision> decisions) {
    return lines(table, keys, decisions);
  }

  public static byte[] lines(DecisionTable table, List<String> keys, List<Decision> decisions) {
    List<List<String>> rows = new ArrayList<>();
    for (Decision decision : decisions) {
      rows.add(table.row(decision));
    }
    return text(keys, rows);
  }

  /** The lines of another log with these columns, each led by more keys. */
  public static byte[] prefixed(List<String> keys, List<String> lines) {
    String start = new String(text(keys, List.of(List.of(""))), UTF_8).replace("\n", "");
    StringBuilder all = new StringBuilder();
    lines.forEach(line -> all.append(start).append(line).append('\n'));
    return all.toString().getBytes(UTF_8);
  }

  /** Adds the lines of a module that is done. */
  public void add(byte[] lines) throws IOException {
    hasModule = true;
    write(lines);
  }

  private void write(byte[] lines) throws IOException {
    (held == null ? file.stream() : held).write(lines);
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

  public void commit() throws IOException {
    if (hasModule && held != null) {
      held.writeTo(file.stream());
    } else if (hasModule) {
      file.commit();
    }
  }

  @Override
  public void close() {
    file.close();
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
