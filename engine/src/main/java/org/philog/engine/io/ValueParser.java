package org.philog.engine.io;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Kind;
import org.philog.engine.schema.Branches;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Type;
import org.philog.engine.syntax.Strings;
import org.philog.engine.value.NumberText;
import org.philog.engine.value.Values;

/**
 * Reads what {@link ValueText} writes. It keeps its own stack, as a list is as deep as it is long.
 */
final class ValueParser {
  private static final int LONGEST_QUOTE = 40;

  /** A record or branch whose fields are being read. */
  private static final class Open {
    final Type.@Nullable Branch branch;
    final List<Column> fields;
    final long[] parts;
    int count;

    Open(Type.@Nullable Branch branch, List<Column> fields) {
      this.branch = branch;
      this.fields = fields;
      this.parts = new long[fields.size()];
    }

    char closer() {
      return branch == null ? ']' : ')';
    }
  }

  private final String text;
  private final Values values;
  private final Deque<Open> open = new ArrayDeque<>();
  private int at;

  private ValueParser(String text, Values values) {
    this.text = text;
    this.values = values;
  }

  /** Fails with a {@link BadValue} unless all of the text is a value of the type. */
  static long parse(Type type, String text, Values values) {
    return type.isCompound()
        ? new ValueParser(text, values).compound(type)
        : primitive(type, text, 0, values);
  }

  private static long primitive(Type type, String text, int offset, Values values) {
    Kind kind = type.kind();
    if (kind == Kind.SYMBOL) {
      return values.symbols().intern(text);
    }
    String digits = text.strip();
    try {
      if (kind == Kind.FLOAT) {
        return Double.doubleToRawLongBits(NumberText.parseFloat(digits));
      }
      return kind == Kind.UNSIGNED
          ? NumberText.parseUnsigned(digits)
          : NumberText.parseNumber(digits);
    } catch (NumberFormatException e) {
      String shown =
          text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
      throw new BadValue(
          offset, "expected a 64-bit " + type.root() + " but found " + Strings.quote(shown));
    }
  }

  private long compound(Type type) {
    // The outermost value is the one field of a holder that has no brackets.
    Open holder = new Open(null, List.of(new Column("", type)));
    open.push(holder);
    while (holder.count == 0) {
      Open current = open.element();
      if (current.count == current.parts.length) {
        expect(current.closer());
        open.pop();
        give(
            current.branch == null
                ? values.records().pack(current.parts)
                : Branches.pack(current.branch, current.parts, values));
      } else {
        if (current.count > 0) {
          expect(',');
        }
        start(current.fields.get(current.count).type(), current.closer());
      }
    }
    skipSpace();
    if (at < text.length()) {
      throw new BadValue(at, "expected the end of the value");
    }
    return holder.parts[0];
  }

  /** Reads a value that has no fields, or opens one that has. */
  private void start(Type type, char closer) {
    skipSpace();
    int from = at;
    if (type.shape() == Type.Shape.ALGEBRAIC) {
      expect('$');
      String name = until("(),] \t");
      Type.Branch branch = type.branch(name);
      if (branch == null) {
        throw new BadValue(from, type + " has no branch " + name);
      }
      skipSpace();
      if (branch.fields().isEmpty() && !text.startsWith("(", at)) {
        give(Branches.pack(branch, new long[0], values));
      } else {
        expect('(');
        open.push(new Open(branch, branch.fields()));
      }
    } else if (type.isCompound() && text.startsWith("nil", at)) {
      at += "nil".length();
      give(0);
    } else if (type.isCompound()) {
      expect('[');
      open.push(new Open(null, type.fields()));
    } else if (type.kind() == Kind.SYMBOL && text.startsWith("\"", at)) {
      give(values.symbols().intern(quoted()));
    } else {
      give(primitive(type, until("," + closer), from, values));
    }
  }

  private void give(long value) {
    Open current = open.element();
    current.parts[current.count++] = value;
  }

  private String quoted() {
    StringBuilder symbol = new StringBuilder();
    for (at++; at < text.length() && text.charAt(at) != '"'; at++) {
      at += text.charAt(at) == '\\' && at + 1 < text.length() ? 1 : 0;
      symbol.append(text.charAt(at));
    }
    expect('"');
    return symbol.toString();
  }

  private String until(String stops) {
    int from = at;
    while (at < text.length() && stops.indexOf(text.charAt(at)) < 0) {
      at++;
    }
    return text.substring(from, at);
  }

  private void expect(char wanted) {
    skipSpace();
    if (at == text.length() || text.charAt(at) != wanted) {
      throw new BadValue(at, "expected '" + wanted + "'");
    }
    at++;
  }

  private void skipSpace() {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
  }
}
