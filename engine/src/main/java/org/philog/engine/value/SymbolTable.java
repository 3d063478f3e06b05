package org.philog.engine.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.lang.invoke.VarHandle;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.philog.engine.store.Hashing;

/** Numbers strings densely, so that equal text means equal number. Safe for several threads. */
public final class SymbolTable {
  private static final ReservedSymbols NONE =
      new ReservedSymbols() {
        @Override
        public int count() {
          return 0;
        }

        @Override
        public String render(int symbol) {
          throw new IndexOutOfBoundsException(symbol);
        }

        @Override
        public int resolve(String text) {
          return -1;
        }
      };

  private final ReservedSymbols reserved;
  private final int firstNumber;
  private final AsciiPages pages = new AsciiPages();

  /** Null for a symbol that is in the pages. */
  private volatile String[] texts = new String[256];

  private int count;

  /** A hash code in the high half and an index plus one in the low half; 0 is free. */
  private volatile long[] slots = new long[512];

  public SymbolTable() {
    this(NONE);
  }

  /** A table whose lowest numbers are {@code reserved}. */
  public SymbolTable(ReservedSymbols reserved) {
    this.reserved = reserved;
    this.firstNumber = reserved.count();
  }

  /** The number of {@code text}, which is added if it is new. */
  public long intern(String text) {
    int hash = text.hashCode();
    int index = find(text, hash);
    if (index >= 0) {
      return (long) firstNumber + index;
    }
    int known = reserved.resolve(text);
    return known >= 0 ? known : (long) firstNumber + add(text, hash);
  }

  /**
   * As {@link #intern(String)}, for a slice of ASCII.
   *
   * @param hash the {@link String#hashCode} of that text
   */
  public long intern(byte[] ascii, int from, int to, int hash) {
    long found = find(ascii, from, to, hash);
    if (found < 0 && reserved != NONE) {
      found = reserved.resolve(new String(ascii, from, to - from, ISO_8859_1));
    }
    return found >= 0 ? found : add(ascii, from, to, hash);
  }

  /**
   * The number that {@link #intern(byte[], int, int, int)} would give, or -1. It adds nothing and
   * takes no lock, so it misses reserved symbols, and may miss one that another thread is adding.
   */
  public long find(byte[] ascii, int from, int to, int hash) {
    long[] table = slots;
    int mask = table.length - 1;
    for (int at = Hashing.slot(Hashing.of(hash), table.length);
        table[at] != 0;
        at = (at + 1) & mask) {
      long slot = table[at];
      int index = (int) slot - 1;
      if ((int) (slot >>> 32) == hash
          && (pages.holds(index, ascii, from, to)
              || new String(ascii, from, to - from, ISO_8859_1).equals(stored(index)))) {
        return (long) firstNumber + index;
      }
    }
    return -1;
  }

  /**
   * Loads what a search for each of these hashes will read. A search waits for memory three times,
   * and here the waits of many overlap. The result only keeps the loads from being dropped.
   */
  public int prefetch(int[] hashes, int from, int to, int step) {
    long[] table = slots;
    int sum = 0;
    for (int at = from; at < to; at += step) {
      sum += (int) table[Hashing.slot(Hashing.of(hashes[at]), table.length)];
    }
    for (int at = from; at < to; at += step) {
      long slot = table[Hashing.slot(Hashing.of(hashes[at]), table.length)];
      sum += (int) (slot >>> 32) == hashes[at] ? pages.prefetch((int) slot - 1) : 0;
    }
    return sum;
  }

  public boolean isReserved(long symbol) {
    return symbol < firstNumber;
  }

  public String text(long symbol) {
    if (symbol >= 0 && symbol < firstNumber) {
      return reserved.render((int) symbol);
    }
    long index = symbol - firstNumber;
    String text = index >= 0 && index < texts.length ? stored((int) index) : null;
    if (text == null) {
      throw new FunctorFailure("no symbol has the number " + symbol);
    }
    return text;
  }

  /** The bytes of a symbol's text. */
  public long length(long symbol) {
    long index = symbol - firstNumber;
    int known = index >= 0 && index < texts.length ? pages.length((int) index) : -1;
    return known >= 0 ? known : Functors.length(text(symbol));
  }

  private @Nullable String stored(int index) {
    String[] known = texts;
    String text = index < known.length ? known[index] : null;
    return text != null ? text : pages.text(index);
  }

  /** Takes no lock, so it may miss a string that another thread is adding. */
  private int find(String text, int hash) {
    long[] table = slots;
    int mask = table.length - 1;
    for (int at = Hashing.slot(Hashing.of(hash), table.length);
        table[at] != 0;
        at = (at + 1) & mask) {
      long slot = table[at];
      if ((int) (slot >>> 32) == hash && text.equals(stored((int) slot - 1))) {
        return (int) slot - 1;
      }
    }
    return -1;
  }

  private synchronized int add(String text, int hash) {
    int found = find(text, hash);
    if (found >= 0) {
      return found;
    }
    if (count == texts.length) {
      grow();
    }
    texts[count] = text;
    return publish(hash);
  }

  private synchronized long add(byte[] ascii, int from, int to, int hash) {
    long found = find(ascii, from, to, hash);
    if (found >= 0) {
      return found;
    }
    if (count == texts.length) {
      grow();
    }
    pages.add(count, ascii, from, to);
    return (long) firstNumber + publish(hash);
  }

  /** Lets the symbol that was just stored be found, and gives its index. */
  private int publish(int hash) {
    VarHandle.storeStoreFence();
    place(slots, (long) hash << 32 | ++count);
    return count - 1;
  }

  private void grow() {
    long[] larger = new long[count * 4];
    for (long slot : slots) {
      if (slot != 0) {
        place(larger, slot);
      }
    }
    texts = Arrays.copyOf(texts, count * 2);
    slots = larger;
  }

  private static void place(long[] table, long slot) {
    int mask = table.length - 1;
    int at = Hashing.slot(Hashing.of(slot >> 32), table.length);
    while (table[at] != 0) {
      at = (at + 1) & mask;
    }
    table[at] = slot;
  }
}
