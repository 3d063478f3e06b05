package org.philog.ir;

/**
 * A type without parts: {@code void}, {@code label}, {@code metadata}, {@code token}, {@code
 * x86_mmx}, {@code x86_amx} or {@code target("name", ...)}.
 */
public final class SpecialType extends Type {
  SpecialType(Types table, String text) {
    super(table, text, 0);
  }
}
