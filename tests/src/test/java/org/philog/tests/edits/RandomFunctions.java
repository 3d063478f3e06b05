package org.philog.tests.edits;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Seeded functions without loops, dense in what peepholes and memory rules look for. */
final class RandomFunctions {
  static final List<String> OPERATIONS =
      List.of(
          "add",
          "add nsw",
          "add nuw",
          "sub",
          "sub nsw",
          "mul",
          "mul nsw",
          "mul nuw",
          "udiv",
          "udiv exact",
          "sdiv",
          "sdiv exact",
          "urem",
          "srem",
          "shl",
          "shl nuw",
          "shl nsw",
          "lshr",
          "lshr exact",
          "ashr",
          "ashr exact",
          "and",
          "or",
          "or disjoint",
          "xor");
  static final List<String> PREDICATES =
      List.of("eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge");

  private final Random random;
  private final StringBuilder text = new StringBuilder();
  private List<String> values = new ArrayList<>();
  private int made;

  RandomFunctions(long seed) {
    random = new Random(seed);
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private String define(String operation) {
    String name = "%v" + made++;
    text.append("  ").append(name).append(" = ").append(operation).append('\n');
    return name;
  }

  private String operand(int bits) {
    if (random.nextInt(3) > 0) {
      return values.get(
          values.size()
              - 1
              - Math.min(random.nextInt(values.size()), random.nextInt(values.size())));
    }
    long any = random.nextLong() >> (Long.SIZE - bits);
    return Long.toString(
        any(
            List.of(
                0L,
                1L,
                -1L,
                (long) random.nextInt(Math.min(bits, 1 << Math.min(6, bits - 1))),
                any,
                any & random.nextLong())));
  }

  private void compute(int bits) {
    String type = "i" + bits;
    String operands = type + " " + operand(bits) + ", " + operand(bits);
    int kind = random.nextInt(8);
    if (kind == 0) {
      String test = define("icmp " + any(PREDICATES) + " " + operands);
      values.add(
          define(
              "select i1 "
                  + test
                  + ", "
                  + type
                  + " "
                  + operand(bits)
                  + ", "
                  + type
                  + " "
                  + operand(bits)));
    } else if (kind == 1) {
      String narrow = "i" + (1 + random.nextInt(bits - 1));
      String low = define("trunc " + type + " " + any(values) + " to " + narrow);
      values.add(define(any(List.of("zext ", "sext ")) + narrow + " " + low + " to " + type));
    } else {
      values.add(define(any(OPERATIONS) + " " + operands));
    }
  }

  /** Functions of two integers, in one block. */
  String arithmetic(int functions, int bits, int steps) {
    for (int n = 0; n < functions; n++) {
      text.append("define i%d @f%d(i%1$d %%x, i%1$d %%y) {\n".formatted(bits, n));
      values = new ArrayList<>(List.of("%x", "%y"));
      for (int step = 0; step < steps; step++) {
        compute(bits);
      }
      text.append("  ret i%d %s\n}\n".formatted(bits, values.get(values.size() - 1)));
    }
    return text.toString();
  }

  /** Functions that branch once, and load and store through pointers that may be equal. */
  String accesses(int functions) {
    text.append("@g = global i8 0, align 1\n@h = global i8 0, align 1\n");
    for (int n = 0; n < functions; n++) {
      text.append(
          "define i8 @f" + n + "(i8 noundef %x, i1 noundef %c, ptr noundef %p) {\nentry:\n");
      values = new ArrayList<>(List.of("%x"));
      access(3);
      text.append("  br i1 %c, label %side, label %join\nside:\n");
      List<String> outside = new ArrayList<>(values);
      access(2);
      String inside = values.get(values.size() - 1);
      text.append("  br label %join\njoin:\n");
      values = outside;
      values.add(define("phi i8 [ " + any(values) + ", %entry ], [ " + inside + ", %side ]"));
      access(3);
      text.append(
          "  ret i8 "
              + define("xor i8 " + any(values) + ", " + values.get(values.size() - 1))
              + "\n}\n");
    }
    return text.toString();
  }

  private void access(int steps) {
    for (int step = 0; step < steps; step++) {
      String pointer = any(List.of("@g", "@h", "%p", "%p"));
      switch (random.nextInt(5)) {
        case 0, 1 -> values.add(define("load i8, ptr " + pointer + ", align 1"));
        case 2, 3 -> text.append("  store i8 " + any(values) + ", ptr " + pointer + ", align 1\n");
        default ->
            values.add(
                define(
                    any(List.of("udiv", "add", "add nsw"))
                        + " i8 "
                        + any(values)
                        + ", "
                        + any(values)));
      }
    }
  }
}
