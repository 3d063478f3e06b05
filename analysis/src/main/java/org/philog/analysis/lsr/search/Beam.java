package org.philog.analysis.lsr.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.lsr.model.Cost;

/**
 * Picks a formula for one use after another, keeping only the cheapest few partial solutions. A
 * register is paid for once, so all that matters of a partial solution is its set of registers: of
 * two with the same set, the dearer is dropped.
 */
final class Beam {
  /** Formulae for the first few uses. */
  private static final class Partial {
    final @Nullable Partial parent;
    final @Nullable Formula formula;
    final double linear;
    final double total;
    final int registers;

    /** A hash of the set of registers. */
    final long key;

    long[] held = {};

    Partial(
        @Nullable Partial parent,
        @Nullable Formula formula,
        double linear,
        double total,
        int registers,
        long key) {
      this.parent = parent;
      this.formula = formula;
      this.linear = linear;
      this.total = total;
      this.registers = registers;
      this.key = key;
    }
  }

  private final int width;
  private final int iterations;
  private final int spare;
  private final double perRegister;
  private final int words;
  private List<Partial> kept = new ArrayList<>();

  /** {@code perRegister} is charged on top of what the cost model asks for a register. */
  Beam(int width, int registerCount, int iterations, int spare, double perRegister) {
    this.width = width;
    this.iterations = iterations;
    this.spare = spare;
    this.perRegister = perRegister;
    words = registerCount / Long.SIZE + 1;
    Partial empty = new Partial(null, null, 0, 0, 0, 0);
    empty.held = new long[words];
    kept.add(empty);
  }

  /** Extends the partial solutions by the next use. */
  void extend(List<Formula> formulae) {
    List<Partial> next = new ArrayList<>(width + 1);
    for (Formula formula : formulae) {
      double own = formula.cost.linear(iterations);
      Register[] charged = formula.charged.toArray(new Register[0]);
      double[] prices = new double[charged.length];
      for (int i = 0; i < charged.length; i++) {
        prices[i] = charged[i].cost.linear(iterations) + perRegister * charged[i].cost.registers;
      }
      for (Partial partial : kept) {
        double linear = partial.linear + own;
        int registers = partial.registers;
        long key = partial.key;
        for (int i = 0; i < charged.length; i++) {
          int number = charged[i].number;
          if ((partial.held[number / Long.SIZE] & 1L << number) == 0) {
            linear += prices[i];
            registers += charged[i].cost.registers;
            key ^= scatter(number);
          }
        }
        double total = linear + Cost.spills(registers, spare);
        if (next.size() < width || total < next.get(width - 1).total) {
          insert(next, new Partial(partial, formula, linear, total, registers, key));
        }
      }
    }
    for (Partial partial : next) {
      recordRegisters(partial);
    }
    kept = next;
  }

  private static long scatter(int number) {
    long bits = (number + 1) * 0x9E3779B97F4A7C15L;
    return (bits ^ bits >>> 31) * 0xBF58476D1CE4E5B9L;
  }

  private void insert(List<Partial> sorted, Partial partial) {
    int place = sorted.size();
    for (int i = place - 1; i >= 0; i--) {
      Partial other = sorted.get(i);
      if (other.total > partial.total) {
        place = i;
        if (other.key == partial.key) {
          sorted.remove(i);
        }
      } else if (other.key == partial.key) {
        return;
      }
    }
    sorted.add(place, partial);
    if (sorted.size() > width) {
      sorted.remove(width);
    }
  }

  private void recordRegisters(Partial partial) {
    if (partial.parent != null && partial.formula != null) {
      partial.held = Arrays.copyOf(partial.parent.held, words);
      for (Register register : partial.formula.charged) {
        partial.held[register.number / Long.SIZE] |= 1L << register.number;
      }
    }
  }

  int size() {
    return kept.size();
  }

  /** The formulae of the solution of this rank, in the order in which the uses came. */
  List<Formula> solution(int rank) {
    List<Formula> formulae = new ArrayList<>();
    for (Partial at = kept.get(rank); at != null && at.formula != null; at = at.parent) {
      formulae.add(0, at.formula);
    }
    return formulae;
  }
}
