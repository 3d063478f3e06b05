package org.philog.ir;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Converts between a name and its spelling: the name quoted and escaped as LLVM prints it. */
public final class Names {
  private static final String HEX = "0123456789ABCDEF";

  private Names() {}

  public static String spell(String name) {
    return spell(name.getBytes(UTF_8));
  }

  public static String spell(byte[] name) {
    boolean plain = name.length > 0 && (name[0] < '0' || name[0] > '9');
    for (int i = 0; plain && i < name.length; i++) {
      plain = isPlain(name[i]);
    }
    return plain ? new String(name, ISO_8859_1) : quote(name);
  }

  private static boolean isPlain(byte c) {
    return (c >= 'a' && c <= 'z')
        || (c >= 'A' && c <= 'Z')
        || (c >= '0' && c <= '9')
        || c == '.'
        || c == '_'
        || c == '-';
  }

  /** The bytes as a string literal, with its quotes. */
  public static String quote(byte[] bytes) {
    StringBuilder text = new StringBuilder(bytes.length + 2).append('"');
    for (byte c : bytes) {
      if (c == '\\') {
        text.append("\\\\");
      } else if (c >= ' ' && c < 127 && c != '"') {
        text.append((char) c);
      } else {
        text.append('\\').append(HEX.charAt((c >> 4) & 15)).append(HEX.charAt(c & 15));
      }
    }
    return text.append('"').toString();
  }

  /** The name or string that a spelling stands for. */
  public static String decode(String spelling) {
    if (!spelling.startsWith("\"")) {
      return spelling;
    }
    byte[] bytes = spelling.getBytes(ISO_8859_1);
    return new String(unescape(bytes, 1, bytes.length - 1), UTF_8);
  }

  /** The bytes that the inside of a string literal stands for. */
  public static byte[] unescape(byte[] text, int from, int to) {
    byte[] bytes = new byte[to - from];
    int length = 0;
    int at = from;
    while (at < to) {
      byte c = text[at++];
      if (c == '\\' && at < to && text[at] == '\\') {
        at++;
      } else if (c == '\\' && at + 1 < to && (hex(text[at]) | hex(text[at + 1])) >= 0) {
        c = (byte) (hex(text[at]) * 16 + hex(text[at + 1]));
        at += 2;
      }
      bytes[length++] = c;
    }
    return length == bytes.length ? bytes : Arrays.copyOf(bytes, length);
  }

  private static int hex(byte digit) {
    return digit < 0 ? -1 : Character.digit(digit, 16);
  }
}
