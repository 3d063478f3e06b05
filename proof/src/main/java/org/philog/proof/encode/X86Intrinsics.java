package org.philog.proof.encode;

import static org.philog.proof.encode.Integers.lift;
import static org.philog.proof.encode.Integers.saturate;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.philog.proof.smt.Term;

/** The integer vector intrinsics of SSE, AVX2 and AVX-512 that take two operands and no mask. */
final class X86Intrinsics {
  private static final Pattern NAME =
      Pattern.compile("x86\\.(?:sse2|ssse3|sse41|avx2|avx512)\\.(.*?)(?:\\.(?:128|256|512))?");
  private static final Pattern SHIFT = Pattern.compile("ps(ll|rl|ra)([iv]?)\\.[wdq]");

  /** Wider instructions repeat the 128-bit one on each part. */
  private static final int PART_BITS = 128;

  private X86Intrinsics() {}

  /** Lane {@code i} of the result, or null if the intrinsic is not one of these. */
  static @Nullable Lane lane(String intrinsic, List<Lane> a, List<Lane> b, int i, int width) {
    Matcher whole = NAME.matcher(intrinsic);
    if (!whole.matches() || width > Long.SIZE) {
      return null;
    }
    String name = whole.group(1);
    Matcher shift = SHIFT.matcher(name);
    if (shift.matches()) {
      Lane count = shift.group(2).equals("v") ? b.get(i) : count(b);
      return lift(a.get(i), count, (x, n) -> shift(shift.group(1), x, n));
    }
    int perPart = PART_BITS / width;
    int start = i - i % perPart;
    List<Lane> half = i % perPart < perPart / 2 ? a : b;
    int inHalf = i % (perPart / 2);
    return switch (name) {
      case "pavg.b", "pavg.w" ->
          lift(
              a.get(i),
              b.get(i),
              (x, y) -> wide(x, false).add(wide(y, false)).add(1).extract(1, width));
      case "psign.b", "psign.w", "psign.d" ->
          lift(
              a.get(i),
              b.get(i),
              (x, y) -> y.isNegative().select(x.negate(), y.eq(0).select(y, x)));
      case "pmulh.w", "pmulhu.w" -> {
        boolean signed = name.equals("pmulh.w");
        yield lift(
            a.get(i),
            b.get(i),
            (x, y) -> wide(x, signed).multiply(wide(y, signed)).extract(width, width));
      }
      case "pmul.hr.sw" ->
          lift(
              a.get(i),
              b.get(i),
              (x, y) -> wide(x, true).multiply(wide(y, true)).add(0x4000).extract(15, width));
      case "phadd.w", "phadd.d", "phadd.sw", "phsub.w", "phsub.d", "phsub.sw" ->
          lift(
              half.get(start + 2 * inHalf),
              half.get(start + 2 * inHalf + 1),
              (x, y) -> {
                Term exact = wide(x, true).apply("bv" + name.substring(2, 5), wide(y, true));
                return name.endsWith("sw") ? saturate(exact, width, true) : exact.extract(0, width);
              });
      case "pmadd.wd", "pmaddw.d" -> dot(a, b, i, true, width);
      case "pmadd.ub.sw", "pmaddubs.w" -> {
        Lane sum = dot(a, b, i, false, 2 * width);
        yield sum.with(saturate(sum.bits(), width, true));
      }
      case "packsswb", "packssdw", "packuswb", "packusdw" -> {
        Lane source = half.get(start / 2 + inHalf);
        yield source.with(saturate(source.bits(), width, name.startsWith("packss")));
      }
      case "pshuf.b" -> {
        Term index = b.get(i).bits();
        Lane picked = a.get(start);
        for (int j = 1; j < perPart; j++) {
          picked = Lane.select(index.extract(0, 4).eq(j), a.get(start + j), picked);
        }
        yield Lane.select(index.isNegative(), Lane.of(index.constant(0)), picked)
            .poisonIf(b.get(i).poison());
      }
      default -> null;
    };
  }

  /** A scalar count, or the low 64 bits of a vector. */
  private static Lane count(List<Lane> lanes) {
    Lane count = lanes.get(0);
    for (int i = 1; i < lanes.size() && count.bits().width() < Long.SIZE; i++) {
      count = lift(lanes.get(i), count, Term::concat);
    }
    return count;
  }

  /** Unlike LLVM's own shifts, these are defined for any count, as SMT-LIB's are. */
  private static Term shift(String kind, Term value, Term count) {
    int width = value.width();
    Term by =
        count.ult(count.constant(width)).select(count.resize(width, false), value.constant(width));
    return value.apply(kind.equals("ll") ? "bvshl" : kind.equals("rl") ? "bvlshr" : "bvashr", by);
  }

  private static Lane dot(List<Lane> a, List<Lane> b, int i, boolean isLeftSigned, int width) {
    List<Lane> products = new ArrayList<>();
    for (int j = 2 * i; j < 2 * i + 2; j++) {
      products.add(
          lift(
              a.get(j),
              b.get(j),
              (x, y) -> x.resize(width, isLeftSigned).multiply(y.resize(width, true))));
    }
    return lift(products.get(0), products.get(1), Term::add);
  }

  private static Term wide(Term value, boolean signed) {
    return value.resize(2 * value.width(), signed);
  }
}
