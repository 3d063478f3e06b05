package org.philog.ir;

import java.util.Locale;

/** A keyword that modifies an instruction. The order is the one in which they are written. */
public enum Flag {
  INBOUNDS,
  NUSW,
  NUW,
  NSW,
  EXACT,
  DISJOINT,
  NNEG,
  SAMESIGN,
  REASSOC,
  NNAN,
  NINF,
  NSZ,
  ARCP,
  CONTRACT,
  AFN,
  ATOMIC,
  WEAK,
  VOLATILE,
  INALLOCA,
  SWIFTERROR,
  TAIL,
  MUSTTAIL,
  NOTAIL,
  CLEANUP;

  /** The flags that {@code fast} stands for. */
  public static final int FAST = AFN.mask() * 2 - REASSOC.mask();

  private static final Flag[] ALL = values();

  private final String keyword = name().toLowerCase(Locale.ROOT);

  public String keyword() {
    return keyword;
  }

  public int mask() {
    return 1 << ordinal();
  }

  /** Appends the keywords of a union of masks, each after a space. */
  public static void append(StringBuilder text, int flags) {
    int rest = flags;
    if ((rest & FAST) == FAST) {
      text.append(" fast");
      rest &= ~FAST;
    }
    for (; rest != 0; rest &= rest - 1) {
      text.append(' ').append(ALL[Integer.numberOfTrailingZeros(rest)].keyword);
    }
  }
}
