package org.philog.engine.io;

import java.util.Arrays;

/** Whole lines of a fact file, and the rows that a {@link LineScanner} found in them. */
final class Chunk {
  /** The last line ends in a line feed. The length is a multiple of 8. */
  byte[] bytes = new byte[0];

  /** Where the first line starts and the last one ends. */
  int from;

  int to;

  int lines;

  /** A value for each column of each line. */
  long[] cells = new long[0];

  /**
   * What the scanner left open, in the order of the text, as four numbers each: a cell, and then
   * the start, end and hash of a new symbol, or else the start of a line that is not plain and -1.
   */
  int[] open = new int[0];

  int openSize;

  void leaveOpen(int cell, int start, int end, int hash) {
    if (openSize == open.length) {
      open = Arrays.copyOf(open, Math.max(256, 2 * openSize));
    }
    open[openSize++] = cell;
    open[openSize++] = start;
    open[openSize++] = end;
    open[openSize++] = hash;
  }

  /** Where the line after the one that holds {@code at} starts. */
  int nextLine(int at) {
    int next = at;
    while (bytes[next] != '\n') {
      next++;
    }
    return next + 1;
  }
}
