package org.philog.ir;

import java.util.Locale;

/** How a global takes part in linking. */
public enum Linkage {
  EXTERNAL,
  PRIVATE,
  INTERNAL,
  AVAILABLE_EXTERNALLY,
  LINKONCE,
  LINKONCE_ODR,
  WEAK,
  WEAK_ODR,
  COMMON,
  APPENDING,
  EXTERN_WEAK;

  private final String keyword = name().toLowerCase(Locale.ROOT);

  public String keyword() {
    return keyword;
  }

  /** Whether no other module can name the global. */
  public boolean isLocal() {
    return this == PRIVATE || this == INTERNAL;
  }

  /** Whether the linker may choose a definition that means something else. */
  public boolean isInterposable() {
    return this == LINKONCE || this == WEAK || this == COMMON || this == EXTERN_WEAK;
  }

  /** Whether the linker may choose an equivalent definition, perhaps optimized differently. */
  public boolean isEquivalentCopy() {
    return this == AVAILABLE_EXTERNALLY || this == LINKONCE_ODR || this == WEAK_ODR;
  }
}
