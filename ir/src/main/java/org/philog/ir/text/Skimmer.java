package org.philog.ir.text;

import java.util.BitSet;

/** Finds the end of a function body or a metadata node by its brackets, far faster than parsing. */
final class Skimmer {
  private static final boolean[] MARKS_IN_BODY = marks("{}\";/");
  private static final boolean[] MARKS_IN_NODE = marks("{}()\";/!@");

  private final Lexer in;

  /** The nodes that skimmed nodes mention. */
  final BitSet mentionedNodes = new BitSet();

  /** Whether the last skimmed node must be parsed at once, as one that names a global is. */
  boolean needsParsing;

  Skimmer(Lexer in) {
    this.in = in;
  }

  private static boolean[] marks(String characters) {
    boolean[] marks = new boolean[256];
    for (int i = 0; i < characters.length(); i++) {
      marks[characters.charAt(i)] = true;
    }
    return marks;
  }

  private static int nextMark(byte[] text, int from, boolean[] marks) {
    int at = from;
    while (at < text.length && !marks[text[at] & 255]) {
      at++;
    }
    return at;
  }

  /** The offset after the bracket that closes the first one from {@code from}; -1 if none does. */
  int skip(int from, boolean isNode) {
    byte[] text = in.text;
    boolean[] marks = isNode ? MARKS_IN_NODE : MARKS_IN_BODY;
    needsParsing = false;
    int depth = 0;
    for (int at = nextMark(text, from, marks); at < text.length; at = nextMark(text, at, marks)) {
      switch (text[at++]) {
        case '{', '(' -> depth++;
        case '}', ')' -> {
          if (--depth <= 0) {
            return at;
          }
        }
        case '"' -> at = in.stringEnd(at - 1);
        case '!' -> at = mention(at);
        case '@' -> needsParsing = true;
        default -> at = in.skipTrivia(at - 1);
      }
      needsParsing |= depth > IrReader.MAX_NESTING;
    }
    return -1;
  }

  private int mention(int from) {
    byte[] text = in.text;
    int at = from;
    int number = 0;
    while (at < text.length && text[at] >= '0' && text[at] <= '9') {
      number = number * 10 + (text[at++] - '0');
    }
    if (at - from > 8) {
      needsParsing = true;
    } else if (at > from) {
      mentionedNodes.set(number);
    }
    return at;
  }
}
