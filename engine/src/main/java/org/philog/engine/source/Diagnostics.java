package org.philog.engine.source;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Location;
import org.philog.engine.source.Diagnostic.Severity;

/** Collects a program's errors, to report them together, each with its source line and a caret. */
public final class Diagnostics {
  private static final int MOST_SHOWN = 100;
  private static final int MANY = 2 * MOST_SHOWN;

  /**
   * An error or a warning, which sorts by the order in which the files were read and then by its
   * place.
   */
  private record Entry(int file, Diagnostic found) implements Comparable<Entry> {
    @Override
    public int compareTo(Entry other) {
      if (file != other.file) {
        return file - other.file;
      }
      int lines = found.start().line() - other.found.start().line();
      return lines != 0 ? lines : found.start().column() - other.found.start().column();
    }
  }

  private final @Nullable Diagnostics library;
  private final Map<String, SourceText> sources = new HashMap<>();
  private final Map<String, Integer> fileNumbers = new HashMap<>();
  private final List<byte[]> texts = new ArrayList<>();
  private final Set<String> seen = new HashSet<>();
  private final List<Entry> errors = new ArrayList<>();
  private final List<Entry> warnings = new ArrayList<>();
  private int reported;

  /** Errors may also point into the files of {@code library}. */
  public Diagnostics(@Nullable Diagnostics library) {
    this.library = library;
  }

  /** For work whose errors nobody reads, so that no time goes into hints. */
  public static Diagnostics unheard() {
    Diagnostics diagnostics = new Diagnostics(null);
    diagnostics.reported = MANY;
    return diagnostics;
  }

  public void addSource(String file, byte[] utf8) {
    sources.put(file, new SourceText(utf8));
    fileNumbers.putIfAbsent(file, texts.size());
    texts.add(utf8);
  }

  /** The text of each file that was read, in that order. */
  public List<byte[]> sourceTexts() {
    return List.copyOf(texts);
  }

  public void error(Location location, String cause) {
    add(Diagnostic.error(location, cause));
  }

  public void warning(Location location, String cause) {
    add(Diagnostic.warning(location, cause));
  }

  public void add(Diagnostic found) {
    boolean isError = found.severity() == Severity.ERROR;
    reported += isError ? 1 : 0;
    if (seen.add(found.toString())) {
      (isError ? errors : warnings).add(entry(found));
    }
  }

  /** Grows with every error, also with one that repeats an earlier one. */
  public int errorCount() {
    return reported;
  }

  /** Whether there are so many errors that another is not worth a search for a hint. */
  public boolean hasMany() {
    return reported >= MANY;
  }

  /** The errors so far in the order of the text, or else the library's, as those cause others. */
  public List<Diagnostic> errors() {
    List<Diagnostic> found = library == null ? List.of() : library.errors();
    return found.isEmpty() ? inOrder(errors) : found;
  }

  /** The warnings so far and some more, in the order of the text. */
  public List<Diagnostic> warnings(List<Diagnostic> more) {
    List<Entry> all = new ArrayList<>(warnings);
    for (Diagnostic warning : more) {
      all.add(entry(warning));
    }
    return inOrder(all);
  }

  private Entry entry(Diagnostic found) {
    return new Entry(fileNumbers.getOrDefault(found.start().file(), -1), found);
  }

  private List<Diagnostic> inOrder(List<Entry> entries) {
    Collections.sort(entries);
    List<Diagnostic> found = new ArrayList<>();
    for (Entry entry : entries) {
      found.add(withRange(entry.found));
    }
    return found;
  }

  /** Throws the errors so far, if there are any. */
  public void stopOnErrors() {
    List<Diagnostic> found = errors();
    if (found.isEmpty()) {
      return;
    }
    List<String> report = new ArrayList<>();
    for (Diagnostic error : found.subList(0, Math.min(found.size(), MOST_SHOWN))) {
      SourceText source = source(error.start());
      report.add(error + (source == null ? "" : source.excerpt(error.start())));
    }
    if (found.size() > MOST_SHOWN) {
      report.add("and " + (found.size() - MOST_SHOWN) + " more errors");
    }
    throw new ProgramException(String.join("\n", report), found);
  }

  private Diagnostic withRange(Diagnostic point) {
    SourceText source = source(point.start());
    return source == null
        ? point
        : new Diagnostic(
            point.severity(),
            point.start(),
            source.endOfWord(point.start()),
            point.cause(),
            point.fixes());
  }

  private @Nullable SourceText source(Location location) {
    SourceText source = sources.get(location.file());
    return source != null || library == null ? source : library.source(location);
  }
}
