package org.philog.lsp.text;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.philog.engine.core.Location;

/**
 * One version of a file. The protocol counts lines and UTF-16 units from 0; the engine counts lines
 * and code points from 1, and passes a byte order mark. Both meet here, as offsets into the text.
 */
public final class Text {
  private final String content;
  private final int[] lineStarts;

  /** Where each character starts that takes two units. */
  private final int[] pairs;

  public Text(String content) {
    this.content = content;
    lineStarts = IntStream.rangeClosed(0, content.length()).filter(this::startsLine).toArray();
    pairs =
        IntStream.range(0, content.length())
            .filter(at -> Character.isSupplementaryCodePoint(content.codePointAt(at)))
            .toArray();
  }

  private boolean startsLine(int at) {
    return at == 0
        || content.charAt(at - 1) == '\n'
        || (content.charAt(at - 1) == '\r' && !content.startsWith("\n", at));
  }

  public String content() {
    return content;
  }

  /** This text with a range replaced. */
  public Text edited(Range range, String replacement) {
    int from = offset(range.getStart());
    int to = Math.max(from, offset(range.getEnd()));
    return new Text(content.substring(0, from) + replacement + content.substring(to));
  }

  /** A place past the end of its line, or of the text, means that end. */
  public int offset(Position position) {
    int line = Math.max(0, position.getLine());
    if (line >= lineStarts.length) {
      return content.length();
    }
    int length = lineEnd(line) - lineStarts[line];
    return lineStarts[line] + Math.max(0, Math.min(position.getCharacter(), length));
  }

  public int offset(Location location) {
    int line = Math.max(0, location.line() - 1);
    if (line >= lineStarts.length) {
      return content.length();
    }
    int start = line == 0 && content.startsWith("\uFEFF") ? 1 : lineStarts[line];
    int found = Arrays.binarySearch(pairs, start);
    int first = found < 0 ? -found - 1 : found;
    int offset = start + Math.max(0, location.column() - 1);
    // Counting code points from the start would be quadratic for a file of one long line.
    int from = first;
    for (int to = pairs.length; from < to; ) {
      int middle = (from + to) >>> 1;
      if (pairs[middle] - (middle - first) < offset) {
        from = middle + 1;
      } else {
        to = middle;
      }
    }
    return Math.min(offset + from - first, lineEnd(line));
  }

  /** What ends this text's lines. */
  public String lineBreak() {
    return content.contains("\r\n") ? "\r\n" : "\n";
  }

  public int lineStart(int offset) {
    return lineStarts[position(offset).getLine()];
  }

  /** Where the line that holds this offset ends, before its line break. */
  public int endOfLine(int offset) {
    return lineEnd(position(offset).getLine());
  }

  public Position position(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    int line = found >= 0 ? found : -found - 2;
    return new Position(line, offset - lineStarts[line]);
  }

  public Range range(int from, int to) {
    return new Range(position(from), position(to));
  }

  private int lineEnd(int line) {
    if (line + 1 == lineStarts.length) {
      return content.length();
    }
    int next = lineStarts[line + 1];
    return next - (content.startsWith("\r\n", next - 2) ? 2 : 1);
  }
}
