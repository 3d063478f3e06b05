package org.philog.ir.fold;

import org.jspecify.annotations.Nullable;
import org.philog.ir.Call;
import org.philog.ir.Opcode;

/** The names of the intrinsics that compute numbers. */
public final class Intrinsics {
  private static final String PREFIX = "llvm.";

  private Intrinsics() {}

  /**
   * {@code sadd.sat} for a plain call of {@code llvm.sadd.sat.i32}: the name up to its first part
   * with a digit. Empty for any other call.
   */
  public static String nameOf(Call call) {
    String whole = call.opcode() == Opcode.CALL ? call.intrinsicName() : "";
    if (whole.isEmpty() || call.calledFunction() == null) {
      return "";
    }
    for (int i = PREFIX.length(); i < whole.length(); i++) {
      if (Character.isDigit(whole.charAt(i))) {
        return whole.substring(
            PREFIX.length(), Math.max(PREFIX.length(), whole.lastIndexOf('.', i)));
      }
    }
    return whole.substring(PREFIX.length());
  }

  /** What an intrinsic such as {@code sadd.with.overflow} computes; null for other names. */
  public static @Nullable Opcode checkedOpcode(String name) {
    return switch (name) {
      case "sadd.with.overflow", "uadd.with.overflow" -> Opcode.ADD;
      case "ssub.with.overflow", "usub.with.overflow" -> Opcode.SUB;
      case "smul.with.overflow", "umul.with.overflow" -> Opcode.MUL;
      default -> null;
    };
  }
}
