package org.philog.engine.io;

import static java.util.Objects.requireNonNull;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import org.philog.engine.eval.Database;
import org.philog.engine.eval.RowSink;
import org.philog.engine.eval.RowSource;
import org.philog.engine.source.ProgramException;
import org.philog.engine.value.Values;

/** The rows that a program's {@code .input} directives read. */
public final class Inputs implements RowSource {
  private static final int BUFFER = 1 << 16;

  private final Map<String, List<Transfer>> byRelation = new LinkedHashMap<>();
  private final Environment environment;

  private final boolean missingIsEmpty;

  /** With {@code missingIsEmpty}, a fact file that does not exist has no rows. */
  public Inputs(List<Transfer> transfers, Environment environment, boolean missingIsEmpty) {
    this.missingIsEmpty = missingIsEmpty;
    this.environment = environment;
    for (Transfer transfer : transfers) {
      if (transfer.isInput()) {
        byRelation.putIfAbsent(transfer.relation().name(), new ArrayList<>());
        requireNonNull(byRelation.get(transfer.relation().name())).add(transfer);
      }
    }
  }

  @Override
  public List<String> gives() {
    return new ArrayList<>(byRelation.keySet());
  }

  @Override
  public List<String> needs(String relation) {
    return List.of();
  }

  @Override
  public void fill(String relation, Database database, RowSink sink) {
    for (Transfer transfer : byRelation.getOrDefault(relation, List.of())) {
      String medium = transfer.medium();
      boolean standard = medium.equals("stdin") || medium.equals("json");
      Path file = transfer.file(environment.factDirectory());
      String name = standard ? "<stdin>" : file.toString();
      try {
        if (standard) {
          read(transfer, name, environment.in(), database, sink);
        } else if (medium.equals("sqlite")) {
          SqliteTables.read(transfer, file, database.values(), sink);
        } else if (!(missingIsEmpty && medium.equals("file") && Files.notExists(file))) {
          try (InputStream in = open(file)) {
            read(transfer, name, in, database, sink);
          }
        }
      } catch (IOException e) {
        throw new ProgramException(
            transfer.location(), "cannot read " + name + ": " + ProgramException.reason(e));
      }
    }
  }

  /** The directives that fill a relation. */
  List<Transfer> transfers(String relation) {
    return byRelation.getOrDefault(relation, List.of());
  }

  /** Null for standard input. */
  @Nullable Path fileOf(Transfer transfer) {
    boolean standard = transfer.medium().equals("stdin") || transfer.medium().equals("json");
    return standard ? null : transfer.file(environment.factDirectory());
  }

  private static void read(
      Transfer transfer, String name, InputStream in, Database database, RowSink sink)
      throws IOException {
    Values values = database.values();
    if (transfer.medium().startsWith("json")) {
      JsonReader.read(transfer.relation(), name, in, values, sink);
    } else {
      new DelimitedReader(transfer, name, in, values).readInto(sink, database.options().threads());
    }
  }

  /** Soufflé knows a compressed file by its first bytes, whatever its name. */
  private static InputStream open(Path file) throws IOException {
    PushbackInputStream in = new PushbackInputStream(new FileInputStream(file.toFile()), 2);
    try {
      byte[] start = in.readNBytes(2);
      in.unread(start);
      boolean compressed = start.length == 2 && start[0] == 0x1F && start[1] == (byte) 0x8B;
      return compressed ? new GZIPInputStream(in, BUFFER) : in;
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }
}
