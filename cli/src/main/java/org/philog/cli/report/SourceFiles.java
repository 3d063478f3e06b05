package org.philog.cli.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The lines of the source files that findings point to. Any thread may use it. */
public final class SourceFiles {
  /** A character for each byte, since compilers count columns in bytes. */
  private final Map<File, List<String>> files = new ConcurrentHashMap<>();

  /** The text of a place's line; empty if the file cannot be read or has no such line. */
  public String line(SourcePlace place) {
    String bytes = bytes(place);
    return decode(bytes, bytes.length());
  }

  /** The column of a place in UTF-16 code units, from 1; or 0 if it is not known. */
  public int column(SourcePlace place) {
    String bytes = bytes(place);
    int before = (int) place.column() - 1;
    return before < 0 || before > bytes.length()
        ? (int) place.column()
        : decode(bytes, before).length() + 1;
  }

  /** The column after the word or sign that a place points to. */
  public int endColumn(SourcePlace place) {
    String line = line(place);
    int start = Math.max(0, column(place) - 1);
    int end = start;
    while (end < line.length() && Character.isUnicodeIdentifierPart(line.codePointAt(end))) {
      end += Character.charCount(line.codePointAt(end));
    }
    return Math.max(end, start + 1) + 1;
  }

  private String bytes(SourcePlace place) {
    List<String> lines = files.computeIfAbsent(place.file(), SourceFiles::read);
    return place.line() < 1 || place.line() > lines.size() ? "" : lines.get((int) place.line() - 1);
  }

  private static List<String> read(File file) {
    try {
      return file.isFile() ? Files.readAllLines(file.toPath(), ISO_8859_1) : List.of();
    } catch (IOException | InvalidPathException e) {
      // A module is often analysed far from its source. Its findings still stand.
      return List.of();
    }
  }

  /** The text of a line's first bytes. A line that is not UTF-8 is taken for Latin-1. */
  private static String decode(String line, int length) {
    byte[] bytes = line.getBytes(ISO_8859_1);
    boolean isUtf8 = Arrays.equals(new String(bytes, UTF_8).getBytes(UTF_8), bytes);
    return new String(bytes, 0, length, isUtf8 ? UTF_8 : ISO_8859_1).replace("\uFEFF", "");
  }
}
