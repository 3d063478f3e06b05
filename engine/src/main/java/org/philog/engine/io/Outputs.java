package org.philog.engine.io;

import static java.util.Objects.requireNonNull;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.zip.GZIPOutputStream;
import org.philog.engine.eval.Database;
import org.philog.engine.eval.Rows;
import org.philog.engine.source.ProgramException;
import org.philog.engine.value.Values;

/** Carries out a program's {@code .output} and {@code .printsize} directives. */
public final class Outputs {
  private static final int BUFFER = 1 << 16;

  private final List<Transfer> transfers;
  private final Environment environment;
  private final boolean allToStandardOutput;

  /** Makes the output directory now, so that a long run does not fail at its end for want of it. */
  public Outputs(List<Transfer> transfers, Environment environment) {
    this.transfers = transfers;
    this.environment = environment;
    Path directory = environment.outputDirectory();
    this.allToStandardOutput = directory != null && directory.toString().equals("-");
    if (directory != null
        && !allToStandardOutput
        && !directory.toFile().isDirectory()
        && !directory.toFile().mkdirs()) {
      throw new ProgramException(directory.toString(), "cannot make this directory");
    }
  }

  /** The relations that are written. An input that none of them needs is not read. */
  public Set<String> relations() {
    Set<String> names = new LinkedHashSet<>();
    for (Transfer transfer : transfers) {
      if (!transfer.isInput()) {
        names.add(transfer.relation().name());
      }
    }
    return names;
  }

  /**
   * Replaces all of the files or, if one cannot be written, none; then prints.
   *
   * @throws UncheckedIOException if standard output fails
   */
  public void write(Database database) {
    List<Transfer> printed = new ArrayList<>();
    try (StagedFiles staged = new StagedFiles()) {
      for (Transfer transfer : transfers) {
        String medium = transfer.medium();
        if (transfer.isInput()) {
          continue;
        }
        if (allToStandardOutput || medium.startsWith("stdout") || medium.equals("json")) {
          printed.add(transfer);
        } else {
          store(
              transfer,
              transfer.file(environment.outputDirectory()),
              staged,
              database.rows(transfer.relation().name()),
              database.values());
        }
      }
      staged.commit();
    }
    try {
      for (Transfer transfer : printed) {
        print(transfer, database.rows(transfer.relation().name()), database.values());
      }
      environment.out().flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void store(Transfer transfer, Path file, StagedFiles staged, Rows rows, Values values) {
    try {
      Path draft = staged.draftOf(file);
      if (transfer.medium().equals("sqlite")) {
        SqliteTables.write(transfer, file, draft, rows, values);
        return;
      }
      try (OutputStream plain = new FileOutputStream(draft.toFile());
          OutputStream out =
              transfer.isSet("compress") ? new GZIPOutputStream(plain, BUFFER) : plain) {
        DelimitedWriter writer = new DelimitedWriter(transfer, out, values);
        if (transfer.medium().equals("jsonfile")) {
          JsonWriter.write(transfer, rows, values, writer);
        } else {
          if (transfer.isSet("headers")) {
            writer.writeHeader();
          }
          SortedRows.forEach(rows, transfer.relation().columns().size(), writer);
        }
        writer.flush();
      }
    } catch (IOException e) {
      throw ProgramException.of(file.toString(), "write", e);
    } catch (UncheckedIOException e) {
      throw ProgramException.of(file.toString(), "write", requireNonNull(e.getCause()));
    }
  }

  private void print(Transfer transfer, Rows rows, Values values) {
    DelimitedWriter writer = new DelimitedWriter(transfer, environment.out(), values);
    if (transfer.medium().equals("stdoutprintsize")) {
      writer.writeLine(transfer.name() + "\t" + rows.size());
    } else if (transfer.medium().equals("json") && !allToStandardOutput) {
      JsonWriter.write(transfer, rows, values, writer);
    } else {
      writer.writeLine("---------------");
      writer.writeLine(transfer.name());
      if (allToStandardOutput || transfer.isSet("headers")) {
        writer.writeHeader();
      }
      writer.writeLine("===============");
      SortedRows.forEach(rows, transfer.relation().columns().size(), writer);
      writer.writeLine("===============");
    }
    writer.flush();
  }
}
