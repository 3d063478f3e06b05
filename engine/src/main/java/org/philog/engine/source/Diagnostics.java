package org.philog.engine.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Location;

/** Collects a program's errors, to report them together, each with its source line and a caret. */
public final class Diagnostics {
  private static final int MOST_SHOWN = 100;
  private static final int WIDEST_EXCERPT = 160;

  private record Entry(int file, Location location, String heading) implements Comparable<Entry> {
    @Override
    public int compareTo(Entry other) {
      if (file != other.file) {
        return file - other.file;
      }
      int lines = location.line() - other.location.line();
      return lines != 0 ? lines : location.column() - other.location.column();
    }
  }

  private final @Nullable Diagnostics library;
  private final Map<String, byte[]> sources = new HashMap<>();
  private final List<String> files = new ArrayList<>();
  private final Set<String> seen = new HashSet<>();
  private final List<Entry> errors = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private int reported;

  /** Errors may also point into the files of {@code library}. */
  public Diagnostics(@Nullable Diagnostics library) {
    this.library = library;
  }

  public void addSource(String file, byte[] utf8) {
    sources.put(file, utf8);
    files.add(file);
  }

  /** The text of each file that was read, in that order. */
  public List<byte[]> sourceTexts() {
    return files.stream().map(sources::get).toList();
  }

  public void error(Location location, String cause) {
    reported++;
    String heading = location + ": error: " + cause;
    if (seen.add(heading)) {
      errors.add(new Entry(files.indexOf(location.file()), location, heading));
    }
  }

  public void warning(Location location, String cause) {
    String heading = location + ": warning: " + cause;
    if (seen.add(heading)) {
      warnings.add(heading);
    }
  }

  /** Grows with every error, also with one that repeats an earlier one. */
  public int errorCount() {
    return reported;
  }

  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  /** Throws the errors so far, if there are any. The library's come first, as they cause others. */
  public void stopOnErrors() {
    if (library != null) {
      library.stopOnErrors();
    }
    if (errors.isEmpty()) {
      return;
    }
    Collections.sort(errors);
    List<String> report = new ArrayList<>();
    for (Entry entry : errors.subList(0, Math.min(errors.size(), MOST_SHOWN))) {
      report.add(entry.heading + excerpt(entry.location));
    }
    if (errors.size() > MOST_SHOWN) {
      report.add("and " + (errors.size() - MOST_SHOWN) + " more errors");
    }
    throw new ProgramException(String.join("\n", report));
  }

  private String excerpt(Location location) {
    byte[] utf8 = sources.get(location.file());
    if (utf8 == null) {
      return library == null ? "" : library.excerpt(location);
    }
    String line = new String(utf8, UTF_8).lines().skip(location.line() - 1L).findFirst().orElse("");
    int[] characters = line.replace("\uFEFF", "").codePoints().toArray();
    int caret = Math.min(location.column() - 1, characters.length);
    int from = caret < WIDEST_EXCERPT ? 0 : caret - WIDEST_EXCERPT / 2;
    StringBuilder shown = new StringBuilder("\n    ");
    StringBuilder pointer = new StringBuilder("\n    ");
    for (int at = from; at < Math.min(characters.length, from + WIDEST_EXCERPT); at++) {
      boolean tab = characters[at] == '\t';
      shown.appendCodePoint(!tab && Character.isISOControl(characters[at]) ? '?' : characters[at]);
      if (at < caret) {
        pointer.append(tab ? '\t' : ' ');
      }
    }
    return shown.append(pointer).append('^').toString();
  }
}
