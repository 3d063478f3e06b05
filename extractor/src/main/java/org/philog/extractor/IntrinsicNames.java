package org.philog.extractor;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Internal. Separates an overloaded intrinsic's name from the types that are appended to it. */
public final class IntrinsicNames {
  /** The first mangled type: a scalar, a pointer, a vector, an array or a struct. */
  private static final Pattern FIRST_TYPE =
      Pattern.compile(
          "\\.(?:(?:i\\d+|b?f\\d+|ppcf128|isVoid)(?=\\.|$)|p\\d|(?:nx)?v\\d+[a-z]|a\\d+[a-z]|sl?_)");

  private IntrinsicNames() {}

  /** {@code llvm.memcpy.p0.p0.i64} gives {@code llvm.memcpy}. */
  public static String withoutTypes(String name) {
    Matcher type = FIRST_TYPE.matcher(name);
    // The first word after "llvm." is never a type.
    return type.find(Math.min(name.length(), "llvm.".length()))
        ? name.substring(0, type.start())
        : name;
  }
}
