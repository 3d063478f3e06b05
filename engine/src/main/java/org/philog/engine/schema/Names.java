package org.philog.engine.schema;

/** The library's namespace. */
public final class Names {
  /** What the full name of everything in the library starts with. */
  public static final String LIBRARY = "philog.";

  private Names() {}

  /** A name as users write it: without the library's prefix. */
  public static String shortName(String name) {
    return name.startsWith(LIBRARY) ? name.substring(LIBRARY.length()) : name;
  }
}
