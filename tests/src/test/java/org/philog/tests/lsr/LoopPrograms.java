package org.philog.tests.lsr;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Writes random C programs that are all loops: nests and sequences with counters of every width,
 * moving pointers, early exits and values that are used afterwards. None has undefined behaviour.
 * Each prints one line for each function.
 */
final class LoopPrograms {
  private static final String PRELUDE =
      """
      int printf(const char *, ...);
      typedef unsigned long U;
      enum { SIZE = 1 << 17 };
      static unsigned char bytes[SIZE]; static unsigned words[SIZE]; static U longs[SIZE];
      static struct { unsigned a, b, c; } triples[SIZE];
      static volatile int input[] = {0, 1, 2, 3, 5, 7, 9, -1, -4};
      static U noted;
      __attribute__((noinline)) static void note(U x) { noted = noted * 3 + x; }
      """;
  private static final List<String> WRAPPING =
      List.of("unsigned char", "signed char", "unsigned short", "short", "unsigned", "U");

  private final Random random;
  private final StringBuilder text = new StringBuilder(PRELUDE);

  /** Signed values of small magnitude, which are safe in an index. */
  private final List<String> small = new ArrayList<>();

  /** Counters that may wrap. */
  private final List<String> wrapping = new ArrayList<>();

  private final List<String> pointers = new ArrayList<>();
  private int names;

  private LoopPrograms(long seed) {
    random = new Random(seed);
  }

  static String generate(long seed, int functions) {
    LoopPrograms program = new LoopPrograms(seed);
    for (int i = 0; i < functions; i++) {
      program.function(i);
    }
    program.line("int main(void) {");
    program.line("for (U i = 0; i < SIZE; i++) longs[i] = triples[i].b = words[i] = i * i + 7;");
    for (int i = 0; i < functions; i++) {
      program.line(
          "{ U r = 0; for (int x = 0; x < 81; x++) r = r * 5 + f%d(input[x %% 9],".formatted(i));
      program.line("input[x / 9], input[x * 7 % 9], words + SIZE / 2, longs + SIZE / 2);");
      program.line("printf(\"f%d %%lx %%lx\\n\", r, noted); }".formatted(i));
    }
    program.line("return 0; }");
    return program.text.toString();
  }

  private void function(int number) {
    small.clear();
    small.addAll(List.of("n", "m", "s"));
    wrapping.clear();
    pointers.clear();
    line(
        "__attribute__((noinline)) U f%d(int n, long m, int s, unsigned *p, U *q) {"
            .formatted(number));
    line("U h = 1; double d = 0;");
    for (int i = random.nextInt(2); i < 2; i++) {
      loop(1);
    }
    line("return h + (long)d; }");
  }

  private void loop(int depth) {
    String counter = "i" + names++;
    String from = pick("0", "0", "1", "-3", "n", "s", pick(small));
    String to = pick("n", "m", "6", "n + s", "m - 1", pick(small));
    StringBuilder steps = new StringBuilder();
    line("%s %s = %s;".formatted(pick("int", "int", "long", "short"), counter, from));
    for (int i = random.nextInt(3); i > 0; i--) {
      steps.append(", ").append(companion());
    }
    int step = random.nextInt(3) == 0 ? 2 + random.nextInt(3) : 1;
    String end = "}";
    switch (random.nextInt(6)) {
      case 0 ->
          line(
              "for (; %s %s -(%s); %1$s -= %d%s) {"
                  .formatted(counter, pick(">", ">="), to, step, steps));
      case 1 ->
          line("if (%s <= %s) for (; %1$s != %2$s; %1$s++%s) {".formatted(counter, to, steps));
      case 2 -> {
        line("do {");
        end = "} while (%s += %d%s, %1$s < %s);".formatted(counter, step, steps, to);
      }
      case 3 -> {
        String cursor = "c" + names++;
        line("unsigned *%s = p + %s;".formatted(cursor, from));
        line(
            "for (; %s < p + (%s); %1$s += %d, %s++%s) {"
                .formatted(cursor, to, step, counter, steps));
        pointers.add(cursor);
      }
      case 4 ->
          line("for (; %s < %s && h %% 13; %1$s += %d%s) {".formatted(counter, to, step, steps));
      default ->
          line(
              "for (; %s %s %s; %1$s += %d%s) {"
                  .formatted(counter, pick("<", "<="), to, step, steps));
    }
    small.add(counter);
    int[] outer = {small.size(), wrapping.size(), pointers.size()};
    for (int i = random.nextInt(4); i < 4; i++) {
      if (depth < 3 && random.nextInt(4) == 0) {
        loop(depth + 1);
      } else {
        statement();
      }
    }
    line(end);
    small.subList(outer[0], small.size()).clear();
    wrapping.subList(outer[1], wrapping.size()).clear();
    pointers.subList(outer[2], pointers.size()).clear();
    if (random.nextBoolean()) {
      line("h = h * 7 + %s;".formatted(value()));
    }
  }

  /** Declares a second variable for a loop, and gives its increment. */
  private String companion() {
    String name = "v" + names++;
    if (random.nextInt(3) == 0) {
      line("unsigned *%s = p + %s;".formatted(name, pick(small)));
      pointers.add(name);
      return name + " += " + pick("1", "-1", "3", "s", "m");
    }
    line("%s %s = %s;".formatted(pick(WRAPPING), name, pick("0", "250", "-2", "32760", "n", "h")));
    wrapping.add(name);
    return name + " += " + pick("1", "-1", "20", "64", "(U)s", "0x4000000000000000ul");
  }

  private void statement() {
    switch (random.nextInt(12)) {
      case 0, 1, 2 -> line("h = h * 3 + %s;".formatted(place()));
      case 3, 4 -> line("%s += %s;".formatted(place(), value()));
      case 5 -> line("if (%s & 1) h ^= %s + %s;".formatted(place(), value(), place()));
      case 6 ->
          line(
              "if (%s %% 11 == 0) %s;"
                  .formatted(place(), pick("break", "continue", "return h + " + value())));
      case 7 ->
          line("if (%s %s %s) h += 5;".formatted(recent(), pick("==", "!=", "<"), pick(small)));
      case 8 ->
          line(
              "d += (%s)%s;"
                  .formatted(pick("double", "float"), pick(recent(), "(unsigned char)" + value())));
      case 9 -> line("if (s) h += words[SIZE / 2 + %s * (9u / s %% 8) %% 64];".formatted(recent()));
      case 10 ->
          line(
              "if (%s == %s) %s;"
                  .formatted(value(), pick("4", "(U)m", "0"), pick("break", "note(h)")));
      default -> line(pick("h = h * 5 ^ (", "note(") + value() + ");");
    }
  }

  private String value() {
    if (!wrapping.isEmpty() && random.nextBoolean()) {
      return "(U)" + pick(wrapping);
    }
    if (!pointers.isEmpty() && random.nextInt(4) == 0) {
      return "(U)(" + pick(pointers) + " - p)";
    }
    return pick("(U)", "(U)(unsigned)") + "(" + index() + ")";
  }

  private String place() {
    return switch (random.nextInt(8)) {
      case 0 -> "bytes[SIZE / 2 + " + index() + "]";
      case 1 -> "triples[SIZE / 2 + " + index() + "]." + pick("a", "b", "c");
      case 2 -> "q[" + index() + "]";
      case 3, 4 ->
          pointers.isEmpty() ? place() : pick(pointers) + pick("[0]", "[1]", "[s]", "[2 * s]");
      case 5 -> wrapping.isEmpty() ? place() : "words[(unsigned short)" + pick(wrapping) + "]";
      default -> "p[" + index() + "]";
    };
  }

  private String index() {
    String term = recent() + pick("", "", " * 3", " * -2", " * s", " * m", " * 8");
    return term
        + pick("", "", " + 1", " - 700", " + 9000", " + " + pick(small), " - n * " + pick(small));
  }

  private String recent() {
    return small.get(small.size() - 1 - (random.nextInt(4) == 0 ? 1 : 0));
  }

  private String pick(String... choices) {
    return pick(List.of(choices));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private void line(String line) {
    text.append(line).append('\n');
  }
}
