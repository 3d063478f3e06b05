package org.philog.ir;

import org.jspecify.annotations.Nullable;

/**
 * One attribute or similar keyword.
 *
 * @param name {@code align}, or a string attribute's key without its quotes
 * @param argument {@code 8} of {@code align 8}, {@code argmem: read} of {@code memory(argmem:
 *     read)}, a string without its quotes; empty if there is none
 * @param type the type of {@code byval(T)} and its like
 * @param text the whole attribute, as written outside an attribute group
 */
public record Attribute(String name, String argument, @Nullable Type type, String text) {
  /** An attribute that is one word. */
  public static Attribute of(String name) {
    return new Attribute(name, "", null, name);
  }

  @Override
  public String toString() {
    return text;
  }
}
