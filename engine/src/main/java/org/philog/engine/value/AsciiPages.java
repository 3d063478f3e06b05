package org.philog.engine.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The text of symbols that came from fact files, end to end in large arrays. A string for each
 * would take half as much memory again, and the collector would copy them all. One thread adds at a
 * time, and others may read beside it.
 */
final class AsciiPages {
  private static final int LARGEST_PAGE = 1 << 20;

  private volatile byte[][] pages = {new byte[0]};
  private int used;

  /** For each symbol its page, its start and its length. The page is 0 for one that is not here. */
  private volatile int[] places = new int[0];

  void add(int symbol, byte[] ascii, int from, int to) {
    int length = to - from;
    int page = pages.length - 1;
    if (page == 0 || length > pages[page].length - used) {
      byte[][] more = Arrays.copyOf(pages, pages.length + 1);
      int size = Math.max(4096, 2 * Math.min(LARGEST_PAGE / 2, pages[page].length));
      more[++page] = new byte[Math.max(size, length)];
      pages = more;
      used = 0;
    }
    System.arraycopy(ascii, from, pages[page], used, length);
    int[] known = 3 * symbol < places.length ? places : Arrays.copyOf(places, 6 * (symbol + 1));
    known[3 * symbol] = page;
    known[3 * symbol + 1] = used;
    known[3 * symbol + 2] = length;
    used += length;
    if (known != places) {
      places = known;
    }
  }

  boolean holds(int symbol, byte[] ascii, int from, int to) {
    int[] known = places;
    if (!has(known, symbol)) {
      return false;
    }
    int start = known[3 * symbol + 1];
    return Arrays.equals(
        pages[known[3 * symbol]], start, start + known[3 * symbol + 2], ascii, from, to);
  }

  /** Reads both ends of a symbol's text. */
  int prefetch(int symbol) {
    int[] known = places;
    if (symbol < 0 || !has(known, symbol) || known[3 * symbol + 2] == 0) {
      return 0;
    }
    byte[] page = pages[known[3 * symbol]];
    int start = known[3 * symbol + 1];
    return page[start] + page[start + known[3 * symbol + 2] - 1];
  }

  /** -1 for a symbol that is not here. */
  int length(int symbol) {
    int[] known = places;
    return has(known, symbol) ? known[3 * symbol + 2] : -1;
  }

  /** Null for a symbol that is not here. */
  @Nullable String text(int symbol) {
    int[] known = places;
    return has(known, symbol)
        ? new String(
            pages[known[3 * symbol]], known[3 * symbol + 1], known[3 * symbol + 2], ISO_8859_1)
        : null;
  }

  private static boolean has(int[] places, int symbol) {
    return 3L * symbol < places.length && places[3 * symbol] != 0;
  }
}
