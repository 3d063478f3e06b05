package org.philog.engine.io;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.GZIPOutputStream;
import org.philog.engine.eval.Database;
import org.philog.engine.eval.Rows;
import org.philog.engine.schema.Column;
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
    // Another run may make it at the same moment.
    if (directory != null
        && !allToStandardOutput
        && !directory.toFile().mkdirs()
        && !directory.toFile().isDirectory()) {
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
    // In the order of their paths, so that two runs never wait for each other.
    Map<Path, List<Transfer>> databases = new TreeMap<>();
    try (StagedFiles staged = new StagedFiles()) {
      for (Transfer transfer : transfers) {
        String medium = transfer.medium();
        if (transfer.isInput()) {
          continue;
        }
        if (allToStandardOutput || medium.startsWith("stdout") || medium.equals("json")) {
          printed.add(transfer);
        } else if (medium.equals("sqlite")) {
          databases
              .computeIfAbsent(
                  canonical(transfer.file(environment.outputDirectory())),
                  file -> new ArrayList<>())
              .add(transfer);
        } else {
          store(
              transfer,
              transfer.file(environment.outputDirectory()),
              staged,
              database.rows(transfer.relation().name()),
              database.values());
        }
      }
      storeInDatabases(databases.entrySet().iterator(), database);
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

  /** A database that is named in two ways is still opened once. */
  private static Path canonical(Path file) {
    try {
      return file.toFile().getCanonicalFile().toPath();
    } catch (IOException e) {
      throw ProgramException.of(file.toString(), "write", e);
    }
  }

  /** None is committed before all are written. */
  private static void storeInDatabases(
      Iterator<Map.Entry<Path, List<Transfer>>> files, Database database) {
    if (!files.hasNext()) {
      return;
    }
    Map.Entry<Path, List<Transfer>> file = files.next();
    try (SqliteWriter tables = new SqliteWriter(file.getKey(), SqliteWriter.Audience.RULES)) {
      for (Transfer transfer : file.getValue()) {
        List<Column> columns = transfer.relation().columns();
        Rows rows = SortedRows.of(database.rows(transfer.relation().name()), columns.size());
        tables.replace(transfer.name(), columns, rows, database.values());
      }
      storeInDatabases(files, database);
      tables.commit();
    }
  }

  static void store(Transfer transfer, Path file, StagedFiles staged, Rows rows, Values values) {
    try (OutputStream plain = staged.open(file);
        OutputStream out =
            transfer.isSet("compress") ? new GZIPOutputStream(plain, BUFFER) : plain) {
      writeFile(transfer, out, rows, values);
    } catch (IOException e) {
      throw ProgramException.of(file.toString(), "write", e);
    } catch (UncheckedIOException e) {
      throw ProgramException.of(file.toString(), "write", requireNonNull(e.getCause()));
    }
  }

  static void writeFile(Transfer transfer, OutputStream out, Rows rows, Values values)
      throws IOException {
    if (transfer.medium().equals("jsonfile")) {
      JsonWriter.write(transfer, rows, values, out);
      return;
    }
    DelimitedText text = new DelimitedText(out, transfer.delimiter());
    DelimitedWriter writer = new DelimitedWriter(transfer, text, values);
    if (transfer.isSet("headers")) {
      writer.writeHeader();
    }
    SortedRows.forEach(rows, transfer.relation().columns().size(), writer);
    text.flush();
  }

  private void print(Transfer transfer, Rows rows, Values values) throws IOException {
    DelimitedText text = new DelimitedText(environment.out(), transfer.delimiter());
    if (transfer.medium().equals("stdoutprintsize")) {
      text.line(transfer.name() + "\t" + rows.size());
    } else if (transfer.medium().equals("json") && !allToStandardOutput) {
      JsonWriter.write(transfer, rows, values, environment.out());
    } else {
      DelimitedWriter writer = new DelimitedWriter(transfer, text, values);
      text.line("---------------");
      text.line(transfer.name());
      if (allToStandardOutput || transfer.isSet("headers")) {
        writer.writeHeader();
      }
      text.line("===============");
      SortedRows.forEach(rows, transfer.relation().columns().size(), writer);
      text.line("===============");
    }
    text.flush();
  }
}
