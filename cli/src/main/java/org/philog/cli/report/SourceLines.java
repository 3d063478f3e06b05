package org.philog.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Row;
import org.philog.analysis.Session;
import org.philog.extractor.Symbols;
import org.philog.ir.Block;
import org.philog.ir.Value;

/** Quotes the lines of source that debug information gives for values. */
public final class SourceLines {
  private static final int WIDEST = 160;

  private final @Nullable File moduleFolder;
  private final Map<File, List<String>> files = new HashMap<>();

  private final Session session;
  private @Nullable Map<Value, List<Row>> loops;

  public SourceLines(Session session, String module) {
    this.session = session;
    moduleFolder = new File(module).getParentFile();
  }

  /**
   * Reads {@code matrix.c:12: TEXT}, without the text if the file is not found. Empty if unknown.
   */
  public String of(Value value) {
    SourcePlace place = SourcePlace.of(value);
    if (place == null || place.line() <= 0) {
      return "";
    }
    long line = value instanceof Block block ? lineOf(block, place) : place.line();
    List<String> lines = files.computeIfAbsent(place.file(), this::read);
    String text =
        line <= lines.size() ? ": " + lines.get((int) line - 1).strip().replace('\t', ' ') : "";
    return Symbols.printable(
        place.file().getName()
            + ":"
            + line
            + (text.length() > WIDEST ? text.substring(0, WIDEST) + " ..." : text));
  }

  /** A header stands for its loop, whose first line may hold none of the header's instructions. */
  private long lineOf(Block block, SourcePlace first) {
    if (loops == null) {
      loops = session.relation("philog.loop_location").groupBy(0);
    }
    for (Row loop : loops.getOrDefault(block, List.of())) {
      if (first.file().getPath().endsWith(loop.text(1)) && loop.number(2) > 0) {
        return loop.number(2);
      }
    }
    return first.line();
  }

  /** A relative name is from where the compiler ran, which is most often the module's folder. */
  private List<String> read(File named) {
    File beside = new File(moduleFolder, named.getPath());
    File file = !named.isAbsolute() && beside.isFile() ? beside : named;
    try {
      return file.isFile()
          ? new String(Files.readAllBytes(file.toPath()), UTF_8)
              .replace("\uFEFF", "")
              .lines()
              .toList()
          : List.of();
    } catch (IOException e) {
      return List.of();
    }
  }
}
