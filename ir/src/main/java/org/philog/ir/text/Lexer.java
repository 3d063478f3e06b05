package org.philog.ir.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import org.philog.ir.Names;

/**
 * Splits the bytes into tokens, one at a time and without allocating. Punctuation is its own code.
 */
final class Lexer {
  static final int END = 0;
  static final int WORD = 1;
  static final int LABEL = 2;
  static final int INTEGER = 3;
  static final int LONG_INTEGER = 4;
  static final int FLOAT = 5;
  static final int STRING = 6;
  static final int LOCAL = 7;
  static final int GLOBAL = 8;
  static final int COMDAT = 9;
  static final int METADATA_NAME = 10;
  static final int METADATA_NUMBER = 11;
  static final int GROUP = 12;
  static final int RECORD = 13;
  static final int ELLIPSIS = 14;

  private static final int MAX_LONG_DIGITS = 18;
  private static final boolean[] IN_NAME = new boolean[256];

  static {
    for (int c = 0; c < 128; c++) {
      IN_NAME[c] = Character.isLetterOrDigit(c) || c == '.' || c == '_' || c == '-' || c == '$';
    }
  }

  final byte[] text;
  final Words words;
  private final Word unnamed;

  int token;
  int start;
  int end;
  int previousEnd;

  /** Of a keyword, or the spelling of a name or label. */
  Word word;

  /** Of an integer, or of a numbered name; -1 for a spelt name and -2 for the empty name. */
  long number;

  Lexer(byte[] text, Words words) {
    this.text = text;
    this.words = words;
    unnamed = words.of("");
    word = unnamed;
  }

  /** Makes the first token at or after an offset the current one. */
  void seek(int offset) {
    end = offset;
    next();
  }

  void next() {
    byte[] bytes = text;
    int at = end;
    previousEnd = at;
    int c;
    while (true) {
      if (at == bytes.length) {
        start = at;
        finish(END, at);
        return;
      }
      c = bytes[at];
      if (c == ' ' || c == '\n') {
        at++;
      } else if (c == ';' || c == '/' || c == '\t' || c == '\r') {
        at = skipTrivia(at);
      } else {
        break;
      }
    }
    start = at;
    if (c >= 'a' && c <= 'z') {
      keyword(at);
    } else if (c == ',' || c == '(' || c == ')' || c == '=' || c == '*' || c == '[' || c == ']') {
      token = c;
      end = at + 1;
    } else if (c == '%') {
      name(LOCAL, at + 1);
    } else if (c >= '0' && c <= '9') {
      numeral(at);
    } else {
      other(c, at);
    }
  }

  private void other(int c, int at) {
    switch (c) {
      case '@' -> name(GLOBAL, at + 1);
      case '!' -> afterSigil(METADATA_NUMBER, METADATA_NAME, at);
      case '#' -> afterSigil(GROUP, RECORD, at);
      case '{', '}', '<', '>', '|', ':', '^' -> finish(c, at + 1);
      case '"' -> string(at);
      case '-', '+' -> numeral(at);
      case '$', '.' -> {
        if (byteAt(nameEnd(at)) == ':') {
          keyword(at);
        } else if (c == '$') {
          name(COMDAT, at + 1);
        } else if (byteAt(at + 1) == '.' && byteAt(at + 2) == '.') {
          finish(ELLIPSIS, at + 3);
        } else {
          throw stray(at);
        }
      }
      default -> {
        if (!IN_NAME[c & 255]) {
          throw stray(at);
        }
        keyword(at);
      }
    }
  }

  private SyntaxError stray(int at) {
    int c = text[at] & 255;
    if (c < ' ' || c == 127) {
      return new SyntaxError(
          at, "this is not text IR: it has the control byte 0x" + Integer.toHexString(c));
    }
    return new SyntaxError(
        at,
        c > 127
            ? "a character outside ASCII may stand only in a string or a comment"
            : "unexpected character '" + (char) c + "'");
  }

  /** The offset after the blank or comment that begins at {@code from}. */
  int skipTrivia(int from) {
    byte[] bytes = text;
    int at = from + 1;
    if (bytes[from] == ';') {
      while (at < bytes.length && bytes[at] != '\n' && bytes[at] != '\r') {
        at++;
      }
    } else if (bytes[from] == '/') {
      if (byteAt(at) != '*') {
        throw stray(from);
      }
      for (at += 3; byteAt(at - 2) != '*' || byteAt(at - 1) != '/'; at++) {
        if (at > bytes.length) {
          throw new SyntaxError(from, "the file ends inside this comment");
        }
      }
    }
    return at;
  }

  int byteAt(int at) {
    return at < text.length ? text[at] : 0;
  }

  private void finish(int kind, int at) {
    token = kind;
    end = at;
  }

  private int nameEnd(int from) {
    int at = from;
    while (IN_NAME[byteAt(at) & 255]) {
      at++;
    }
    return at;
  }

  /** Reads a run of name characters into {@link #word} and {@link #end}. */
  private void scanWord(int from) {
    byte[] bytes = text;
    boolean[] inName = IN_NAME;
    int at = from;
    int hash = 0;
    while (at < bytes.length && inName[bytes[at] & 255]) {
      hash = hash * 31 + bytes[at++];
    }
    word = words.of(bytes, from, at, hash);
    end = at;
  }

  private void keyword(int at) {
    scanWord(at);
    token = WORD;
    if (byteAt(end) == ':') {
      spell();
      finish(LABEL, end + 1);
    } else if (word.keywordLength < end - at) {
      end = at + word.keywordLength;
      word = words.of(text, at, end);
    }
  }

  /** Turns the word just scanned into the spelling that LLVM would print for it. */
  private void spell() {
    Word spelling = word.spelling;
    if (spelling == null) {
      boolean plain = word.bytes[0] > '9' && word.text.indexOf('$') < 0;
      spelling = plain ? word : words.of(Names.spell(word.bytes));
      word.spelling = spelling;
    }
    word = spelling;
    number = -1;
  }

  private void name(int kind, int at) {
    token = kind;
    int c = byteAt(at);
    if (c >= '0' && c <= '9') {
      scanNumber(at);
    } else if (c == '"') {
      end = stringEnd(at);
      quotedName(at);
    } else if (IN_NAME[c & 255]) {
      scanWord(at);
      spell();
    } else {
      throw new SyntaxError(start, "expected a name after '" + (char) text[start] + "'");
    }
  }

  private void quotedName(int quote) {
    Word quoted = words.of(text, quote, end);
    if (quoted.spelling == null) {
      quoted.spelling = words.of(Names.spell(Names.unescape(text, quote + 1, end - 1)));
    }
    word = quoted.spelling;
    number = end - quote == 2 ? -2 : -1;
  }

  private void scanNumber(int from) {
    scanDigits(from);
    if (end - from > MAX_LONG_DIGITS || number >= Integer.MAX_VALUE) {
      throw new SyntaxError(start, "this number is too large for a name");
    }
  }

  private void scanDigits(int from) {
    byte[] bytes = text;
    int at = from;
    long value = 0;
    while (at < bytes.length && bytes[at] >= '0' && bytes[at] <= '9') {
      value = value * 10 + (bytes[at++] - '0');
    }
    number = value;
    end = at;
  }

  private void afterSigil(int numbered, int named, int at) {
    int c = byteAt(at + 1);
    if (c >= '0' && c <= '9') {
      token = numbered;
      scanNumber(at + 1);
    } else if (IN_NAME[c & 255] || c == '\\') {
      token = named;
      scanWord(at + 1);
      while (byteAt(end) == '\\') {
        end = nameEnd(end + 1);
        word = words.of(text, at + 1, end);
      }
    } else {
      finish(text[at], at + 1);
    }
  }

  private void numeral(int at) {
    int digits = text[at] < '0' ? at + 1 : at;
    scanDigits(digits);
    int following = byteAt(end);
    token = end - digits > MAX_LONG_DIGITS ? LONG_INTEGER : INTEGER;
    if (text[at] == '-') {
      number = -number;
    }
    if (following == ':' && digits == at) {
      scanNumber(at);
      finish(LABEL, end + 1);
    } else if (following == ':' || IN_NAME[following & 255] || end == digits) {
      oddNumeral(at, digits);
    }
  }

  /** A label that begins like a number, or a floating-point number. */
  private void oddNumeral(int at, int digits) {
    if (byteAt(nameEnd(at)) == ':') {
      keyword(at);
    } else if (end == digits) {
      throw stray(at);
    } else if (text[at] == '0'
        && end == at + 1
        && byteAt(end) == 'x'
        && IN_NAME[byteAt(end + 1) & 255]) {
      finish(FLOAT, nameEnd(at));
    } else if (byteAt(end) == '.') {
      scanDigits(end + 1);
      if ((byteAt(end) | 32) == 'e') {
        scanDigits(byteAt(end + 1) == '+' || byteAt(end + 1) == '-' ? end + 2 : end + 1);
      }
      token = FLOAT;
    }
  }

  private void string(int at) {
    finish(STRING, stringEnd(at));
    if (byteAt(end) == ':') {
      quotedName(at);
      finish(LABEL, end + 1);
    }
  }

  /** The offset after the string that opens at {@code quote}. */
  int stringEnd(int quote) {
    byte[] bytes = text;
    for (int at = quote + 1; at < bytes.length; at++) {
      if (bytes[at] == '"') {
        return at + 1;
      }
    }
    throw new SyntaxError(quote, "the file ends inside this string");
  }

  /** The bytes between two offsets, one char for each. */
  String slice(int from, int to) {
    return new String(text, from, to - from, ISO_8859_1);
  }

  /** The current token's text, which it then passes. */
  String take() {
    String taken = slice(start, end);
    next();
    return taken;
  }

  /** Whether a line break comes between the last token and this one. */
  boolean startsLine() {
    for (int at = previousEnd; at < start; at++) {
      if (text[at] == '\n' || text[at] == '\r') {
        return true;
      }
    }
    return false;
  }

  boolean at(String keyword) {
    return token == WORD && word.text.equals(keyword);
  }

  boolean accept(int kind) {
    if (token != kind) {
      return false;
    }
    next();
    return true;
  }

  boolean accept(String keyword) {
    if (!at(keyword)) {
      return false;
    }
    next();
    return true;
  }

  void expect(char punctuation) {
    if (token != punctuation) {
      throw expected("'" + punctuation + "'");
    }
    next();
  }

  void expect(String keyword) {
    if (!accept(keyword)) {
      throw expected("'" + keyword + "'");
    }
  }

  /** A string literal, with its quotes. */
  String expectString() {
    if (token != STRING) {
      throw expected("a string");
    }
    return take();
  }

  /** A number from 0 to 2^64 - 1. */
  long expectUnsigned() {
    long value = number;
    if (token == LONG_INTEGER
        && text[start] != '-'
        && new BigInteger(slice(start, end)).bitLength() <= 64) {
      value = new BigInteger(slice(start, end)).longValue();
    } else if (token == WORD && word.text.startsWith("u0x")) {
      value = hexadecimal(word.text.substring(3)).longValue();
    } else if (token != INTEGER || value < 0) {
      throw expected("a number that is not negative and fits 64 bits");
    }
    next();
    return value;
  }

  BigInteger hexadecimal(String digits) {
    try {
      return new BigInteger(digits, 16);
    } catch (NumberFormatException e) {
      throw expected("a hexadecimal number");
    }
  }

  /** Passes the flags that are among {@code allowed}, and gives their union. */
  int flags(int allowed) {
    int flags = 0;
    while (token == WORD && (word.flags & allowed) != 0) {
      flags |= word.flags;
      next();
    }
    return flags;
  }

  boolean atOpening() {
    return token == '(' || token == '[' || token == '{' || token == '<';
  }

  /** Passes the bracket here, and all up to its partner. */
  void skipBrackets() {
    int depth = 0;
    do {
      if (atOpening()) {
        depth++;
      } else if (token == ')' || token == ']' || token == '}' || token == '>') {
        depth--;
      } else if (token == END) {
        throw expected("a closing bracket");
      }
      next();
    } while (depth > 0);
  }

  SyntaxError expected(String what) {
    if (token == END) {
      return new SyntaxError(previousEnd, "expected " + what + ", but the file ends");
    }
    String found =
        new String(text, start, Math.min(end - start, 40), UTF_8).lines().findFirst().orElse("");
    return new SyntaxError(start, "expected " + what + ", found '" + found + "'");
  }
}
