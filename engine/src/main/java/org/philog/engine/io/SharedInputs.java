package org.philog.engine.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.philog.engine.eval.Database;
import org.philog.engine.eval.Options;
import org.philog.engine.eval.RowSink;
import org.philog.engine.eval.RowSource;
import org.philog.engine.value.Values;

/**
 * Internal. A program's {@code .input} directives, for many databases. A plain file is read by
 * each. What can be read only once, such as a pipe, is recorded and played to each.
 */
public final class SharedInputs implements RowSource {
  private final Inputs inputs;
  private final Map<String, String> recordings;

  /** {@code recordings} holds rows as text, by relation. It is added to, under its own lock. */
  public SharedInputs(Inputs inputs, Map<String, String> recordings) {
    this.inputs = inputs;
    this.recordings = recordings;
  }

  @Override
  public List<String> gives() {
    return inputs.gives();
  }

  @Override
  public List<String> needs(String relation) {
    return List.of();
  }

  @Override
  public void fill(String relation, Database database, RowSink sink) {
    String rows;
    synchronized (recordings) {
      rows = isInPlainFiles(relation) ? recordings.get(relation) : record(relation);
    }
    if (rows == null) {
      inputs.fill(relation, database, sink);
      return;
    }
    InputStream in = new ByteArrayInputStream(rows.getBytes(UTF_8));
    try {
      new DelimitedReader(lossless(relation), relation, in, database.values()).readInto(sink, 1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A relation's rows as text, read now unless they were recorded before. */
  public String record(String relation) {
    synchronized (recordings) {
      String rows = recordings.get(relation);
      if (rows == null) {
        Database scratch = new Database(new Values(), new Options(1, null, 0, false));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Transfer format = lossless(relation);
        DelimitedText text = new DelimitedText(bytes, format.delimiter());
        inputs.fill(relation, scratch, new DelimitedWriter(format, text, scratch.values())::accept);
        text.flush();
        rows = bytes.toString(UTF_8);
        recordings.put(relation, rows);
      }
      return rows;
    }
  }

  public List<Path> files() {
    List<Path> files = new ArrayList<>();
    for (String relation : gives()) {
      for (Transfer transfer : inputs.transfers(relation)) {
        Path file = inputs.fileOf(transfer);
        if (file != null) {
          files.add(file);
        }
      }
    }
    return files;
  }

  /** For each relation, a text that changes when its directives or their files do. */
  public Map<String, String> versions() {
    Map<String, String> versions = new TreeMap<>();
    for (String relation : gives()) {
      StringBuilder version = new StringBuilder();
      for (Transfer transfer : inputs.transfers(relation)) {
        Path file = inputs.fileOf(transfer);
        version.append(new TreeMap<>(transfer.options()));
        if (file != null && Files.isRegularFile(file)) {
          // SQLite may have written only to its log.
          for (File part : List.of(file.toFile(), new File(file + "-wal"))) {
            version
                .append(part)
                .append(' ')
                .append(part.lastModified())
                .append(' ')
                .append(part.length());
          }
        }
      }
      versions.put(relation, version.toString());
    }
    return versions;
  }

  /** Whether every relation can be read again, so that {@link #versions} tells all. */
  public boolean isInPlainFiles() {
    return gives().stream().allMatch(this::isInPlainFiles);
  }

  private boolean isInPlainFiles(String relation) {
    for (Transfer transfer : inputs.transfers(relation)) {
      Path file = inputs.fileOf(transfer);
      if (file == null || (Files.exists(file) && !Files.isRegularFile(file))) {
        return false;
      }
    }
    return true;
  }

  private Transfer lossless(String relation) {
    Transfer given = inputs.transfers(relation).get(0);
    return new Transfer("input", given.relation(), FactFiles.LOSSLESS, given.location());
  }
}
