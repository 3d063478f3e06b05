package org.philog.analysis.scev;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Writes a random function of narrow integers, with guards, flags, nests and several exits. */
final class RandomLoops {
  private static final List<String> INTRINSICS =
      List.of("smax", "smin", "umax", "umin", "usub.sat", "uadd.sat");

  static final String DECLARATIONS =
      "declare void @llvm.assume(i1)\ndeclare void @stop_if(i1)\n" + intrinsics();

  private static final String[] PREDICATES = {
    "eq", "ne", "ne", "ult", "ule", "ugt", "uge", "slt", "slt", "sle", "sgt", "sge"
  };
  private static final String[] FLAGS = {"", "", " nsw", " nuw", " nuw nsw"};

  private final Random random;
  private final int width;
  private final String type;
  private final String wide;
  private final StringBuilder text = new StringBuilder();
  private List<String> values = new ArrayList<>(List.of("%a", "%b"));
  private String block = "entry";
  private int names;

  RandomLoops(long seed, int width) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    this.width = width;
    type = "i" + width;
    wide = "i" + 2 * width;
  }

  private static String intrinsics() {
    StringBuilder text = new StringBuilder();
    for (String type : List.of("i4", "i8")) {
      for (String name : INTRINSICS) {
        text.append(
            "declare T @llvm.N.T(T, T) nounwind willreturn readnone\n"
                .replace("T", type)
                .replace("N", name));
      }
    }
    return text.toString();
  }

  String function(String name) {
    text.append("define void @" + name + "(" + type + " %a, " + type + " %b)");
    text.append(chance(3) ? " mustprogress" : "").append(" {\nentry:\n");
    operations(random.nextInt(3));
    loop(1);
    if (chance(4)) {
      loop(2);
    }
    operations(random.nextInt(3));
    line("br label %done");
    return text.append("done:\n  ret void\n}\n").toString();
  }

  private boolean chance(int oneIn) {
    return random.nextInt(oneIn) == 0;
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private String constant() {
    int value = chance(3) ? random.nextInt(1 << width) - (1 << (width - 1)) : random.nextInt(7) - 2;
    return Integer.toString(value);
  }

  private String operand(List<String> from) {
    return chance(3) ? constant() : pick(from);
  }

  private void line(String line) {
    text.append("  ").append(line).append('\n');
  }

  private String define(String instruction) {
    String name = "%v" + names++;
    line(name + " = " + instruction);
    return name;
  }

  private void begin(String label) {
    text.append(label).append(":\n");
    block = label;
  }

  private void operations(int count) {
    for (int i = 0; i < count; i++) {
      values.add(
          operation(chance(2) ? values.get(values.size() - 1) : pick(values), operand(values)));
    }
  }

  private String operation(String x, String y) {
    String pair = " " + type + " " + x + ", ";
    return switch (random.nextInt(12)) {
      case 0, 1, 2, 3 -> define(pick("add", "add", "sub", "mul") + pick(FLAGS) + pair + y);
      case 4 -> define(pick("shl" + pick(FLAGS), "lshr", "ashr") + pair + random.nextInt(width));
      case 5 ->
          define(
              pick("udiv", "urem", "sdiv", "srem")
                  + pair
                  + (chance(4) ? y : 1 + random.nextInt(6)));
      case 6, 7 ->
          define(
              pick("and", "and", "or", "or disjoint", "xor") + pair + (chance(2) ? y : constant()));
      case 8 ->
          define(
              "call "
                  + type
                  + " @llvm."
                  + pick(INTRINSICS)
                  + "."
                  + type
                  + "("
                  + pair
                  + type
                  + " "
                  + y
                  + ")");
      case 9 -> select(x, y);
      case 10 ->
          extended(
              define("trunc " + type + " " + x + " to i" + (width - 1)), "i" + (width - 1), type);
      default -> {
        String sum =
            define(
                pick("add", "mul")
                    + pick(FLAGS)
                    + " "
                    + wide
                    + " "
                    + widened(x)
                    + ", "
                    + widened(y));
        yield define("trunc " + wide + " " + widened(sum, wide) + " to " + type);
      }
    };
  }

  private String widened(String value, String from) {
    return from.equals(wide)
        ? define("lshr " + wide + " " + value + ", " + random.nextInt(3))
        : extended(value, from, wide);
  }

  private String widened(String value) {
    return widened(value, type);
  }

  private String extended(String value, String from, String to) {
    return define(
        pick("zext", "sext", "sext", "zext", "zext nneg") + " " + from + " " + value + " to " + to);
  }

  private String select(String x, String y) {
    String test = compare(pick(PREDICATES), x, y);
    String other = chance(3) ? constant() : y;
    boolean swap = chance(2);
    return define(
        "select i1 "
            + test
            + ", "
            + type
            + " "
            + (swap ? other : x)
            + ", "
            + type
            + " "
            + (swap ? x : other));
  }

  private String compare(String predicate, String x, String y) {
    if (chance(6)) {
      String right =
          define("add " + wide + " " + widened(y) + ", " + (chance(2) ? "0" : constant()));
      return define("icmp " + predicate + " " + wide + " " + widened(x) + ", " + right);
    }
    return define(
        "icmp " + (chance(12) ? "samesign " : "") + predicate + " " + type + " " + x + ", " + y);
  }

  private void guard(String test) {
    if (chance(3)) {
      line("call void @llvm.assume(i1 " + test + ")");
      return;
    }
    String next = "b" + names++;
    line("br i1 " + test + ", label %" + next + ", label %done");
    begin(next);
  }

  private void loop(int depth) {
    String start = operand(values);
    String bound = operand(values);
    String predicate = pick(PREDICATES);
    if (chance(3)) {
      guard(compare(pick(PREDICATES), pick(values), operand(values)));
    }
    if (chance(2)) {
      guard(compare(predicate, start, bound));
    }
    List<String> outside = new ArrayList<>(values);
    String header = "b" + names++;
    String before = block;
    line("br label %" + header);
    begin(header);
    List<String> counters = new ArrayList<>();
    for (int i = chance(2) ? 1 : 2; i > 0; i--) {
      String next = "%" + header + ".next" + counters.size();
      String first = counters.isEmpty() ? start : operand(outside);
      counters.add(
          define(
              "phi "
                  + type
                  + " [ "
                  + first
                  + ", %"
                  + before
                  + " ], [ "
                  + next
                  + ", %"
                  + header
                  + ".latch ]"));
    }
    values.addAll(counters);
    List<String> atHeader = new ArrayList<>(values);
    boolean testsFirst = chance(2);
    if (testsFirst) {
      String limit = chance(8) ? operation(pick(outside), operand(outside)) : bound;
      exit(header, test(predicate, counters.get(0), limit, outside), "b" + names++);
    }
    body(depth, header, outside);

    for (int i = 0; i < counters.size(); i++) {
      line("%" + header + ".next" + i + " = " + increment(counters, i, outside));
      values.add("%" + header + ".next" + i);
    }
    String tested = chance(4) ? counters.get(0) : "%" + header + ".next0";
    String stay =
        testsFirst && !chance(4)
            ? null
            : test(predicate, tested, testsFirst ? operand(outside) : bound, outside);
    line("br label %" + header + ".latch");
    begin(header + ".latch");
    if (stay == null) {
      line("br label %" + header);
    } else {
      branch(header, stay, header);
    }
    begin(header + ".exit");
    values = atHeader;
  }

  private void body(int depth, String header, List<String> outside) {
    operations(random.nextInt(4));
    if (chance(6)) {
      line("call void @stop_if(i1 " + compare("eq", pick(values), operand(values)) + ")");
    }
    if (chance(6)) {
      exit(header, test(pick(PREDICATES), pick(values), operand(outside), outside), "b" + names++);
    }
    if (chance(8)) {
      diamond();
    }
    if (depth == 1 && width == 4 && chance(3)) {
      loop(2);
    }
  }

  private void diamond() {
    String x = pick(values);
    String y = operand(values);
    String arm = "b" + names++;
    String fork = block;
    line(
        "br i1 "
            + compare(pick(PREDICATES), x, y)
            + ", label %"
            + arm
            + ", label %"
            + arm
            + ".join");
    begin(arm);
    String changed = chance(2) ? x : operation(x, constant());
    line("br label %" + arm + ".join");
    begin(arm + ".join");
    values.add(
        define("phi " + type + " [ " + changed + ", %" + arm + " ], [ " + y + ", %" + fork + " ]"));
  }

  private String increment(List<String> counters, int i, List<String> outside) {
    String counter = " " + type + " " + counters.get(i) + ", ";
    return switch (random.nextInt(16)) {
      case 0 ->
          pick("lshr", "ashr", "shl", "udiv", "sdiv", "mul") + counter + (1 + random.nextInt(3));
      case 1 -> "add" + pick(FLAGS) + counter + pick(values);
      case 2 -> "add " + type + " " + pick(values) + ", " + constant();
      case 3 -> "and " + type + " " + define("add" + counter + constant()) + ", 7";
      case 4, 5, 6 -> pick("add", "sub") + pick(FLAGS) + counter + pick(outside);
      case 7, 8, 9, 10 -> pick("add", "sub") + pick(FLAGS) + counter + constant();
      default -> pick("add", "add", "sub") + pick(FLAGS) + counter + pick("1", "1", "-1");
    };
  }

  private String test(String predicate, String counter, String bound, List<String> outside) {
    String left = chance(5) ? operation(counter, operand(outside)) : counter;
    String first = compare(predicate, left, chance(6) ? pick(values) : bound);
    if (!chance(6)) {
      return first;
    }
    if (chance(4)) {
      return shortCircuit(first, outside);
    }
    String second = compare(pick(PREDICATES), pick(values), operand(outside));
    return define(
        pick(
            "and i1 " + first + ", " + second,
            "or i1 " + first + ", " + second,
            "select i1 " + first + ", i1 " + second + ", i1 false",
            "select i1 " + first + ", i1 true, i1 " + second));
  }

  private String shortCircuit(String first, List<String> outside) {
    String fork = block;
    String arm = "b" + names++;
    line(
        "br i1 "
            + first
            + ", label %"
            + arm
            + pick(", label %" + arm + ".join", ".join, label %" + arm));
    begin(arm);
    String second = compare(pick(PREDICATES), pick(values), operand(outside));
    line("br label %" + arm + ".join");
    begin(arm + ".join");
    return define(
        "phi i1 [ "
            + pick("true", "false")
            + ", %"
            + fork
            + " ], [ "
            + second
            + ", %"
            + arm
            + " ]");
  }

  private void exit(String header, String stay, String next) {
    branch(header, stay, next);
    begin(next);
  }

  private void branch(String header, String stay, String next) {
    if (chance(4)) {
      line(
          "br i1 "
              + define("xor i1 " + stay + ", true")
              + ", label %"
              + header
              + ".exit, label %"
              + next);
    } else {
      line("br i1 " + stay + ", label %" + next + ", label %" + header + ".exit");
    }
  }
}
