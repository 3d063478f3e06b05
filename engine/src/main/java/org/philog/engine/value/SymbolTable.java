package org.philog.engine.value;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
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

  /** As {@link #intern(String)}, for a slice of UTF-8. */
  public long intern(byte[] utf8, int from, int to) {
    return intern(new String(utf8, from, to - from, StandardCharsets.UTF_8));
  }

  public String text(long symbol) {
    if (symbol >= 0 && symbol < firstNumber) {
      return reserved.render((int) symbol);
    }
    long index = symbol - firstNumber;
    String[] known = texts;
    String text = index >= 0 && index < known.length ? known[(int) index] : null;
    if (text == null) {
      throw new FunctorFailure("no symbol has the number " + symbol);
    }
    return text;
  }

  /** Takes no lock, so it may miss a string that another thread is adding. */
  private int find(String text, int hash) {
    long[] table = slots;
    String[] known = texts;
    int mask = table.length - 1;
    for (int at = Hashing.slot(Hashing.of(hash), table.length);
        table[at] != 0;
        at = (at + 1) & mask) {
      long slot = table[at];
      int index = (int) slot - 1;
      if ((int) (slot >>> 32) == hash
          && index >= 0
          && index < known.length
          && text.equals(known[index])) {
        return index;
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
