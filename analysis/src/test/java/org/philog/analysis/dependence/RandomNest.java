package org.philog.analysis.dependence;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A random nest of two loops over one array: its IR, and the accesses that a run makes. */
@SuppressWarnings("AnnotateFormatMethod")
final class RandomNest {
  /** One run of an access. {@code inner} is -1 outside the inner loop. */
  record Event(String access, boolean writes, long address, int bytes, int outer, int inner) {
    boolean overlaps(Event other) {
      long gap = address - other.address;
      return -bytes < gap && gap < other.bytes;
    }
  }

  /** {@code one + i*I + j*J + n*N + in*I*N + jn*J*N} */
  private record Sum(int one, int i, int j, int n, int in, int jn) {
    long at(long vi, long vj, long vn) {
      return one + i * vi + j * vj + n * vn + (in * vi + jn * vj) * vn;
    }
  }

  private record Counter(String name, Sum start, Sum bound, int step, boolean rotated) {
    boolean continues(long value, long vi, long vn) {
      return step > 0 ? value < bound.at(vi, 0, vn) : value > bound.at(vi, 0, vn);
    }
  }

  private enum Twist {
    NONE,
    ZERO_EXTENDED,
    SIGN_EXTENDED,
    HALVED,
    AT_LEAST_TWO,
    HUGE_STEPS
  }

  /** It runs where {@code guard} is positive. */
  private record Access(
      String name, boolean writes, Sum index, Twist twist, int scale, int bytes, Sum guard) {}

  private static final Sum ALWAYS = new Sum(1, 0, 0, 0, 0, 0);

  private final Random random;
  private final String type;
  private final String flag;
  private final Counter outer;
  private final Counter inner;
  private final List<Access> before = new ArrayList<>();
  private final List<Access> within = new ArrayList<>();
  private final List<Access> after = new ArrayList<>();
  private final StringBuilder text = new StringBuilder();
  private int names;

  RandomNest(long seed) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    type = "i" + pick(32, 64);
    flag = random.nextInt(4) == 0 ? "" : "nsw ";
    outer = counter("i", 0);
    inner = counter("j", pick(0, 0, 1));
    Sum shape = index(true);
    int scale = pick(1, 4, 4);
    for (int k = 0, count = pick(2, 2, 3); k < count; k++) {
      int place = random.nextInt(k == 0 ? 1 : 6);
      boolean isInner = place < 4;
      Sum index =
          isInner && random.nextInt(3) > 0
              ? new Sum(
                  pick(0, 0, 1, -1, 2), shape.i, shape.j, pick(0, 0, 0, 1), shape.in, shape.jn)
              : index(isInner);
      Twist twist = random.nextInt(4) > 0 ? Twist.NONE : Twist.values()[random.nextInt(6)];
      Sum guard =
          random.nextInt(4) > 0
              ? ALWAYS
              : new Sum(pick(0, 1, 2), pick(-1, 0, 1), isInner ? pick(-1, 1) : 0, 0, 0, 0);
      boolean writes = k == 0 || random.nextInt(3) == 0;
      (isInner ? within : place == 4 ? before : after)
          .add(
              new Access(
                  "access" + k,
                  writes,
                  index,
                  twist,
                  scale,
                  pick(scale, scale, scale, 2, 8),
                  guard));
    }
  }

  private int pick(int... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private Counter counter(String name, int ofOuter) {
    boolean movesLow = random.nextBoolean();
    int symbolic = pick(0, 1);
    Sum low = new Sum(pick(0, 0, 1, -1), movesLow ? ofOuter : 0, 0, 0, 0, 0);
    Sum high =
        new Sum(
            symbolic == 1 ? pick(0, 0, 1, -1) : pick(3, 4, 5),
            movesLow ? 0 : ofOuter,
            0,
            symbolic,
            0,
            0);
    int step = pick(1, 1, 1, 2, -1);
    return new Counter(
        name, step > 0 ? low : high, step > 0 ? high : low, step, random.nextBoolean());
  }

  private Sum index(boolean isInner) {
    int j = isInner ? 1 : 0;
    return switch (random.nextInt(6)) {
      case 0 -> new Sum(pick(0, 1, -1), 0, j * pick(1, 1, -1), pick(0, 0, 1), pick(1, 1, 2, -1), 0);
      case 1 -> new Sum(pick(0, 1), 1, 0, 0, 0, j);
      case 2 -> new Sum(pick(0, 1, 2), 0, 0, 0, 0, 0);
      default ->
          new Sum(
              pick(0, 1, 2),
              pick(0, 1, -1, 2, 4, 5, 8),
              j * pick(0, 1, 1, 2, -1, 5),
              pick(0, 0, 1),
              0,
              0);
    };
  }

  List<Event> run(int n) {
    List<Event> events = new ArrayList<>();
    int round = 0;
    for (long i = outer.start.at(0, 0, n); outer.continues(i, 0, n); i += outer.step, round++) {
      touch(before, i, 0, n, round, -1, events);
      int innerRound = 0;
      for (long j = inner.start.at(i, 0, n); inner.continues(j, i, n); j += inner.step) {
        touch(within, i, j, n, round, innerRound++, events);
      }
      touch(after, i, 0, n, round, -1, events);
    }
    return events;
  }

  private static void touch(
      List<Access> accesses, long i, long j, int n, int outer, int inner, List<Event> events) {
    for (Access access : accesses) {
      long plain = access.index.at(i, j, n);
      long index =
          switch (access.twist) {
            case NONE -> plain;
            case ZERO_EXTENDED -> plain & 7;
            case SIGN_EXTENDED -> plain << 61 >> 61;
            case HALVED -> (plain & 255) / 2;
            case AT_LEAST_TWO -> Math.max(plain, 2);
            case HUGE_STEPS -> plain << 62;
          };
      if (access.guard.at(i, j, n) > 0) {
        events.add(
            new Event(
                access.name, access.writes, index * access.scale, access.bytes, outer, inner));
      }
    }
  }

  /**
   * The headers are {@code %i.head} and {@code %j.head}, and each access has a block of its name.
   */
  String function(String name) {
    line("define void @%s(ptr %%a, %s %%n) {\nentry:", name, type);
    loop(
        outer,
        () -> {
          before.forEach(this::write);
          loop(inner, () -> within.forEach(this::write));
          after.forEach(this::write);
        });
    line("ret void\n}");
    return text.toString();
  }

  private void loop(Counter counter, Runnable body) {
    String v = counter.name;
    String start = sum(counter.start);
    String bound = sum(counter.bound);
    String test = counter.step > 0 ? "slt" : "sgt";
    String enters = counter.rotated ? value("icmp %s %s %s, %s", test, type, start, bound) : "true";
    line(
        "br i1 %s, label %%%s.enter, label %%%2$s.exit\n%2$s.enter:\nbr label %%%2$s.head",
        enters, v);
    line(
        "%s.head:\n%%%1$s = phi %s [ %s, %%%1$s.enter ], [ %%%1$s.next, %%%1$s.latch ]",
        v, type, start);
    if (!counter.rotated) {
      String stays = value("icmp %s %s %%%s, %s", test, type, v, bound);
      line("br i1 %s, label %%%s.body, label %%%2$s.exit\n%2$s.body:", stays, v);
    }
    body.run();
    line(
        "br label %%%s.latch\n%1$s.latch:\n%%%1$s.next = add %s%s %%%1$s, %d",
        v, flag, type, counter.step);
    if (counter.rotated) {
      String again = Math.abs(counter.step) == 1 && random.nextBoolean() ? "ne" : test;
      String stays = value("icmp %s %s %%%s.next, %s", again, type, v, bound);
      line("br i1 %s, label %%%s.head, label %%%2$s.exit", stays, v);
    } else {
      line("br label %%%s.head", v);
    }
    line("%s.exit:", v);
  }

  private void write(Access access) {
    if (access.guard.equals(ALWAYS)) {
      line("br label %%%s\n%1$s:", access.name);
    } else {
      String runs = value("icmp sgt %s %s, 0", type, sum(access.guard));
      line("br i1 %s, label %%%s, label %%%2$s.done\n%2$s:", runs, access.name);
    }
    String plain = sum(access.index);
    String wide = type.equals("i64") ? plain : value("sext i32 %s to i64", plain);
    String index =
        switch (access.twist) {
          case NONE -> wide;
          case ZERO_EXTENDED -> value("zext i3 %s to i64", value("trunc i64 %s to i3", wide));
          case SIGN_EXTENDED -> value("sext i3 %s to i64", value("trunc i64 %s to i3", wide));
          case HALVED -> value("lshr i64 %s, 1", value("and i64 %s, 255", wide));
          case AT_LEAST_TWO -> value("call i64 @llvm.smax.i64(i64 %s, i64 2)", wide);
          case HUGE_STEPS -> value("shl i64 %s, 62", wide);
        };
    String inBounds = access.twist == Twist.HUGE_STEPS || random.nextInt(8) == 0 ? "" : "inbounds ";
    String pointer =
        value("getelementptr %si%d, ptr %%a, i64 %s", inBounds, 8 * access.scale, index);
    if (access.writes) {
      line("store i%d 0, ptr %s", 8 * access.bytes, pointer);
    } else {
      value("load i%d, ptr %s", 8 * access.bytes, pointer);
    }
    line("br label %%%s.done\n%1$s.done:", access.name);
  }

  private String sum(Sum sum) {
    String total = plus(Integer.toString(sum.one), sum.i, "%i");
    total = plus(plus(total, sum.j, "%j"), sum.n, "%n");
    total = sum.in == 0 ? total : plus(total, sum.in, value("mul %s%s %%i, %%n", flag, type));
    return sum.jn == 0 ? total : plus(total, sum.jn, value("mul %s%s %%j, %%n", flag, type));
  }

  private String plus(String total, int factor, String term) {
    return factor == 0
        ? total
        : value(
            "add %s%s %s, %s",
            flag, type, total, value("mul %s%s %s, %d", flag, type, term, factor));
  }

  private String value(String format, Object... arguments) {
    String name = "%t" + names++;
    text.append(name).append(" = ");
    line(format, arguments);
    return name;
  }

  private void line(String format, Object... arguments) {
    text.append(String.format(format, arguments)).append('\n');
  }
}
