package org.philog.tests.constants;

import java.util.List;
import java.util.Random;

/** Random widths, numbers and integer instructions that favour the edge cases. */
final class RandomIntegers {
  static final List<String> PREDICATES =
      List.of("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge");

  private static final List<Integer> WIDTHS = List.of(1, 2, 3, 4, 4, 8, 32, 33, 63, 64, 64, 64);
  private static final List<String> BINARY =
      List.of(
          "add", "add nsw", "sub", "sub nsw", "mul", "mul nsw", "shl", "shl nsw", "lshr", "ashr",
          "udiv", "sdiv", "urem", "srem", "and", "or", "xor");

  final Random random;

  RandomIntegers(long seed) {
    random = new Random(seed);
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  int width() {
    return pick(WIDTHS);
  }

  String binary() {
    return pick(BINARY);
  }

  /** Sign-extended from the width. */
  long number(int width) {
    long number =
        switch (random.nextInt(5)) {
          case 0 -> random.nextInt(7) - 3L;
          case 1 -> random.nextInt(width + 1);
          case 2 -> (1L << (width - 1)) + random.nextInt(5) - 2;
          case 3 -> (1L << random.nextInt(width)) + random.nextInt(3) - 1;
          default -> random.nextLong() >> random.nextInt(Long.SIZE);
        };
    return wrap(number, width);
  }

  static long wrap(long number, int width) {
    return number << (Long.SIZE - width) >> (Long.SIZE - width);
  }
}
