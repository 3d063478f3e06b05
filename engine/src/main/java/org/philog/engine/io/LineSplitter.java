package org.philog.engine.io;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Splits a line into fields: by RFC 4180, or else at each delimiter that no record holds. */
final class LineSplitter {
  /** A field's text, and where in the line it starts. */
  record Field(String text, int offset) {}

  private final String delimiter;
  private final boolean quoting;

  LineSplitter(String delimiter, boolean quoting) {
    this.delimiter = delimiter;
    this.quoting = quoting;
  }

  /** Whether a quoted field is open at the end of the line, given whether one is at its start. */
  boolean endsInsideQuotes(String line, boolean startsInside) {
    int at = 0;
    for (boolean inside = startsInside; quoting; inside = false) {
      if (inside || line.startsWith("\"", at)) {
        at = closingQuote(line, inside ? at : at + 1);
        if (at < 0) {
          return true;
        }
      }
      at = line.indexOf(delimiter, at);
      if (at < 0) {
        break;
      }
      at += delimiter.length();
    }
    return false;
  }

  /** Where the first carriage return is that no quoted field holds, or -1. */
  int unquotedReturn(String line) {
    int at = line.indexOf('\r');
    while (at >= 0 && endsInsideQuotes(line.substring(0, at), false)) {
      int closed = closingQuote(line, at);
      at = closed < 0 ? -1 : line.indexOf('\r', closed);
    }
    return at;
  }

  /** {@code compounds} has the numbers of the fields that hold records or branches. */
  List<Field> split(String line, BitSet compounds) {
    List<Field> fields = new ArrayList<>();
    for (int from = 0; from <= line.length(); ) {
      int to;
      if (quoting && line.startsWith("\"", from)) {
        to = closingQuote(line, from + 1) + 1;
        if (to == 0) {
          throw new BadValue(from, "this field has no closing quote");
        } else if (to < line.length() && !line.startsWith(delimiter, to)) {
          throw new BadValue(
              to,
              "expected a delimiter after the closing quote; a quote inside a field is doubled");
        }
        fields.add(new Field(line.substring(from + 1, to - 1).replace("\"\"", "\""), from + 1));
      } else {
        to =
            !quoting && delimiter.contains(",")
                ? balancedEnd(line, from, compounds.get(fields.size()))
                : end(line, from);
        fields.add(new Field(line.substring(from, to), from));
      }
      from = to + delimiter.length();
    }
    return fields;
  }

  private int end(String line, int from) {
    int to = line.indexOf(delimiter, from);
    return to < 0 ? line.length() : to;
  }

  /** The end of a field in which commas between brackets do not count, if its brackets pair up. */
  private int balancedEnd(String line, int from, boolean compound) {
    int depth = 0;
    boolean quoted = false;
    for (int at = from; at < line.length() && depth >= 0; at++) {
      char next = line.charAt(at);
      if (depth == 0 && line.startsWith(delimiter, at)) {
        return at;
      } else if (compound && (next == '"' || (quoted && next == '\\'))) {
        quoted ^= next == '"';
        at += next == '\\' ? 1 : 0;
      } else if (!quoted) {
        depth +=
            next == '[' || (compound && next == '(')
                ? 1
                : next == ']' || (compound && next == ')') ? -1 : 0;
      }
    }
    return depth == 0 ? line.length() : end(line, from);
  }

  private static int closingQuote(String line, int from) {
    int at = line.indexOf('"', from);
    while (at >= 0 && line.startsWith("\"\"", at)) {
      at = line.indexOf('"', at + 2);
    }
    return at;
  }
}
