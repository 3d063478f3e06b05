package org.philog.engine.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.philog.engine.core.Location;
import org.philog.engine.source.Utf8;
import org.philog.engine.syntax.Token.Sort;

/** Splits a slice of UTF-8 into tokens. It never fails: what it cannot read becomes a fault. */
public final class Lexer {
  public static final Set<String> KEYWORDS =
      Set.of(
          "_",
          "as",
          "autoinc",
          "band",
          "bnot",
          "bor",
          "bshl",
          "bshr",
          "bshru",
          "bxor",
          "brie",
          "btree",
          "btree_delete",
          "cat",
          "contains",
          "count",
          "eqrel",
          "false",
          "inline",
          "input",
          "land",
          "lnot",
          "lor",
          "lxor",
          "magic",
          "match",
          "max",
          "mean",
          "min",
          "nil",
          "no_inline",
          "no_magic",
          "ord",
          "output",
          "overridable",
          "printsize",
          "range",
          "stateful",
          "strlen",
          "substr",
          "sum",
          "to_float",
          "to_number",
          "to_string",
          "to_unsigned",
          "true");
  public static final Set<String> DIRECTIVES =
      Set.of(
          ".comp",
          ".decl",
          ".functor",
          ".include",
          ".init",
          ".input",
          ".lattice",
          ".limitsize",
          ".number_type",
          ".once",
          ".output",
          ".override",
          ".plan",
          ".pragma",
          ".printsize",
          ".symbol_type",
          ".type");
  private static final Set<String> PAIRS =
      Set.of(":-", "<:", "<=", ">=", "!=", "->", "@!", "##", "==", "&&", "||", "<<", ">>");

  /**
   * Punctuation that starts no pair, by its code from {@code (} on. Cold code is slow to make
   * strings.
   */
  private static final String[] COMMON = {"(", ")", "*", "+", ","};

  private static final String SINGLES = "()[]{},.:;!<>=+-*/%^|$@#&~";

  private final String file;
  private final byte[] bytes;
  private final int end;
  private final List<Token> tokens = new ArrayList<>();
  private int at;
  private int line;

  /** Where the line starts, moved on by each byte that continues a character. */
  private int lineStart;

  private boolean startsLine = true;
  private boolean afterSpace;
  private final StringBuilder doc = new StringBuilder();
  private Location start;

  private Lexer(String file, byte[] bytes, int from, int to, int line) {
    this.file = file;
    this.bytes = bytes;
    this.at = from == 0 ? Utf8.markLength(bytes, to) : from;
    this.end = to;
    this.line = line;
    this.lineStart = at;
    this.start = here();
  }

  /** The last token is the end. */
  static List<Token> read(String file, byte[] bytes, int from, int to, int line) {
    return new Lexer(file, bytes, from, to, line).read();
  }

  public static List<Token> read(String file, byte[] bytes) {
    return read(file, bytes, 0, bytes.length, 1);
  }

  private List<Token> read() {
    int lastLine = line;
    int lastColumn = 1;
    while (skipSpace()) {
      start = here();
      token(bytes[at] & 0xFF);
      lastLine = line;
      lastColumn = at - lineStart + 1;
    }
    start = new Location(file, lastLine, lastColumn);
    startsLine = true;
    add(Sort.END, "the end of the text");
    return tokens;
  }

  private void token(int first) {
    int from = at;
    if (first >= '(' && first <= ',') {
      at++;
      add(Sort.PUNCTUATION, COMMON[first - '(']);
    } else if (isDigit(first)) {
      numeral();
    } else if (isNamePart(first)) {
      String name = name(from);
      if (name.equals("choice") && follows("-domain") && !isNamePart(peek(7))) {
        at += 7;
        add(Sort.KEYWORD, "choice-domain");
      } else {
        add(KEYWORDS.contains(name) ? Sort.KEYWORD : Sort.NAME, name);
      }
    } else if (first == '"') {
      string();
    } else if (first != '.' || !directive()) {
      punctuation(first);
    }
  }

  private boolean directive() {
    int from = at++;
    String name = name(from);
    if (DIRECTIVES.contains(name) && peek(0) <= ' ') {
      add(Sort.DIRECTIVE, name);
      return true;
    }
    at = from;
    return false;
  }

  private void punctuation(int first) {
    int from = at;
    if (SINGLES.indexOf(first) >= 0) {
      boolean pair = SINGLES.indexOf(peek(1)) >= 0 && PAIRS.contains(slice(at, at + 2));
      at += pair ? 2 : 1;
      add(Sort.PUNCTUATION, slice(from, at));
      return;
    }
    do {
      advance();
    } while (peek(0) >= 0x80);
    String text = Utf8.decode(bytes, from, at);
    if (text == null || first == 0) {
      add(Sort.FAULT, "this is not UTF-8 text; save the file as UTF-8");
      at = end;
    } else {
      String code = Integer.toHexString(text.codePointAt(0)).toUpperCase(Locale.ROOT);
      String shown =
          first > ' ' && first < 0x7F
              ? text
              : "U+" + "0".repeat(Math.max(0, 4 - code.length())) + code;
      add(
          Sort.FAULT,
          "unexpected character " + shown + (first == '\'' ? "; strings take double quotes" : ""));
    }
  }

  private void numeral() {
    int from = at;
    int radix = follows("0x") ? 16 : follows("0b") ? 2 : 10;
    if (radix != 10 && Character.digit(peek(2), radix) >= 0) {
      at += 2;
      skipDigits(radix);
    } else {
      int parts = 1;
      for (skipDigits(10); parts < 4 && peek(0) == '.' && isDigit(peek(1)); parts++) {
        at++;
        skipDigits(10);
      }
      if (parts > 2) {
        address(slice(from, at));
        return;
      }
      if ((peek(0) == 'e' || peek(0) == 'E')
          && (peek(1) == '-' || peek(1) == '+')
          && isDigit(peek(2))) {
        at += 2;
      }
    }
    String text = name(from);
    add(Sort.NUMERAL, text);
  }

  /** An IPv4 address stands for its 32 bits, read as a signed number. */
  private void address(String text) {
    String[] parts = text.split("\\.");
    int value = 0;
    for (String part : parts) {
      if (parts.length != 4 || part.length() > 3 || Integer.parseInt(part) > 255) {
        add(Sort.FAULT, text + " is neither a number nor an IPv4 address");
        return;
      }
      value = value * 256 + Integer.parseInt(part);
    }
    add(Sort.NUMERAL, Integer.toString(value));
  }

  private void string() {
    ByteArrayOutputStream value = new ByteArrayOutputStream();
    String fault = null;
    boolean ascii = true;
    at++;
    while (peek(0) != '"') {
      if (at == end || isLineEnd(peek(0))) {
        add(Sort.FAULT, "this string has no closing quote");
        return;
      }
      if (skipJoinedLine()) {
        continue;
      }
      int next = peek(0);
      advance();
      if (next == '\\') {
        int escape = Strings.ESCAPES.indexOf(peek(0));
        if (escape < 0) {
          fault = "unknown escape in this string; write a backslash as \\\\";
        } else {
          next = Strings.ESCAPED.charAt(escape);
          at++;
        }
      }
      ascii &= next < 0x80;
      value.write(next);
    }
    at++;
    String text = ascii ? value.toString(UTF_8) : Utf8.decode(value.toByteArray(), 0, value.size());
    if (text != null && fault == null) {
      add(Sort.STRING, text);
    } else {
      add(Sort.FAULT, fault != null ? fault : "this string is not UTF-8; save the file as UTF-8");
    }
  }

  /** Passes white space and comments, and tells whether a token follows. */
  private boolean skipSpace() {
    while (at < end) {
      int next = bytes[at];
      if (next == ' ' || next == '\t' || next == '\f' || next == 0x0B) {
        at++;
      } else if (isLineEnd(next)) {
        advance();
        startsLine = true;
      } else if (next == '/' && peek(1) == '/') {
        lineComment();
      } else if (next == '/' && peek(1) == '*') {
        blockComment();
      } else if (!skipJoinedLine()) {
        return true;
      }
      afterSpace = true;
    }
    return false;
  }

  private boolean skipJoinedLine() {
    if (peek(0) != '\\' || !isLineEnd(peek(1))) {
      return false;
    }
    at += peek(1) == '\r' && peek(2) == '\n' ? 2 : 1;
    advance();
    return true;
  }

  private void lineComment() {
    boolean isDoc = peek(2) == '/' && peek(3) != '/';
    int from = at + (peek(3) == ' ' ? 4 : 3);
    // As in C, a backslash at the end carries the comment on to the next line.
    while (at < end && bytes[at] != '\n' && bytes[at] != '\r') {
      if (bytes[at] != '\\' || !skipJoinedLine()) {
        at++;
      }
    }
    if (isDoc && startsLine) {
      doc.append(doc.isEmpty() ? "" : "\n").append(slice(from, at));
    }
  }

  private void blockComment() {
    start = here();
    at += 2;
    while (at < end && !follows("*/")) {
      advance();
    }
    if (at == end) {
      add(Sort.FAULT, "this comment has no closing */");
    } else {
      at += 2;
    }
  }

  private void advance() {
    int passed = bytes[at++] & 0xFF;
    if (passed == '\n' || (passed == '\r' && peek(0) != '\n')) {
      line++;
      lineStart = at;
    } else if ((passed & 0xC0) == 0x80) {
      lineStart++;
    }
  }

  private String name(int from) {
    while (at < end && isNamePart(bytes[at])) {
      at++;
    }
    return slice(from, at);
  }

  private void skipDigits(int radix) {
    while (Character.digit(peek(0), radix) >= 0) {
      at++;
    }
  }

  private boolean follows(String text) {
    for (int each = 0; each < text.length(); each++) {
      if (peek(each) != text.charAt(each)) {
        return false;
      }
    }
    return true;
  }

  private int peek(int ahead) {
    return at + ahead < end ? bytes[at + ahead] & 0xFF : -1;
  }

  private String slice(int from, int to) {
    return new String(bytes, from, to - from, UTF_8);
  }

  private Location here() {
    return new Location(file, line, at - lineStart + 1);
  }

  private void add(Sort sort, String text) {
    tokens.add(
        new Token(sort, text, start, startsLine, afterSpace, doc.isEmpty() ? "" : doc.toString()));
    startsLine = false;
    afterSpace = false;
    doc.setLength(0);
  }

  private static boolean isLineEnd(int c) {
    return c == '\n' || c == '\r';
  }

  private static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isNamePart(int c) {
    return (c >= 'a' && c <= 'z')
        || c == '_'
        || (c >= 'A' && c <= 'Z')
        || (c >= '0' && c <= '9')
        || c == '?';
  }
}
