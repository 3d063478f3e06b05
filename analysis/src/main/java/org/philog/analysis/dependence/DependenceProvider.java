package org.philog.analysis.dependence;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.philog.analysis.Facts;
import org.philog.analysis.Provider;
import org.philog.analysis.Row;
import org.philog.analysis.RowWriter;
import org.philog.analysis.dependence.DependenceTests.SteadyBase;
import org.philog.analysis.scev.Evolutions;
import org.philog.analysis.scev.ScalarEvolution;
import org.philog.analysis.scev.flow.Loop;
import org.philog.ir.Block;
import org.philog.ir.Function;

/** Tests the pairs of accesses that {@code dependences/subscripts.dl} forms. */
public final class DependenceProvider implements Provider {
  private static final String CARRIES = "subscripts_carry";
  private static final String MEET = "subscripts_meet";
  private static final String MEET_WITHIN = "subscripts_meet_within";
  private static final String DIRECTION = "subscript_direction";
  private static final String DISTANCE = "subscript_distance";

  /** A row of the rules: {@code from} runs first, and the dependence would be of this kind. */
  private record Pair(Block header, Footprint from, Footprint to, String kind) {}

  @Override
  public List<String> gives() {
    return List.of(CARRIES, MEET, MEET_WITHIN, DIRECTION, DISTANCE);
  }

  @Override
  public List<String> needs(String relation) {
    List<String> needs = new ArrayList<>(Evolutions.NEEDS);
    needs.add(pairsFor(relation));
    needs.add(basesFor(relation));
    return needs;
  }

  private static String basesFor(String relation) {
    return relation.equals(CARRIES) ? "deciding_base" : "steady_base";
  }

  private static String pairsFor(String relation) {
    return switch (relation) {
      case CARRIES -> "deciding_pair";
      case MEET_WITHIN -> "iteration_pair";
      default -> "subscript_pair";
    };
  }

  @Override
  public void provide(String relation, Facts facts, RowWriter out) {
    Set<SteadyBase> bases = new HashSet<>();
    for (Row row : facts.relation(basesFor(relation))) {
      bases.add(new SteadyBase(row.block(0), row.value(1)));
    }
    Map<Function, List<Pair>> pairs = new LinkedHashMap<>();
    for (Row row : facts.relation(pairsFor(relation))) {
      Pair pair = new Pair(row.block(0), footprint(row, 1), footprint(row, 5), row.text(9));
      pairs.computeIfAbsent(pair.header.function(), function -> new ArrayList<>()).add(pair);
    }
    for (var ofFunction : pairs.entrySet()) {
      // The limit on questions must cut off the same ones in whatever order the rows come.
      Comparator<Footprint> inText =
          Comparator.<Footprint>comparingInt(footprint -> footprint.instruction().ordinal())
              .thenComparingInt(f -> f.instruction().operands().indexOf(f.pointer()))
              .thenComparingLong(Footprint::offset)
              .thenComparingLong(Footprint::bytes);
      ofFunction
          .getValue()
          .sort(
              Comparator.<Pair>comparingInt(pair -> pair.header.index())
                  .thenComparing(Pair::from, inText)
                  .thenComparing(Pair::to, inText));
      ScalarEvolution evolution = Evolutions.of(facts).fresh(ofFunction.getKey());
      write(relation, evolution, bases, ofFunction.getValue(), out);
    }
  }

  private static Footprint footprint(Row row, int column) {
    return new Footprint(
        row.instruction(column),
        row.value(column + 1),
        row.number(column + 2),
        row.number(column + 3));
  }

  private static void write(
      String relation,
      ScalarEvolution evolution,
      Set<SteadyBase> bases,
      List<Pair> pairs,
      RowWriter out) {
    DependenceTests tests = new DependenceTests(evolution, bases);
    Block decided = null;
    for (Pair pair : pairs) {
      Loop loop = Objects.requireNonNull(evolution.flow().loopOf(pair.header));
      if (relation.equals(MEET_WITHIN)) {
        if (tests.mayMeetWithin(loop, pair.from, pair.to)) {
          begin(pair, out).end();
        }
      } else if (!pair.header.equals(decided) && tests.mayCarry(loop, pair.from, pair.to)) {
        switch (relation) {
          case CARRIES -> {
            decided = pair.header;
            out.put(decided).end();
          }
          case MEET -> begin(pair, out).end();
          case DISTANCE -> begin(pair, out).put(tests.onlyDistance(loop, pair.from, pair.to)).end();
          default -> writeDirections(evolution, tests, loop, pair, out);
        }
      }
    }
  }

  private static void writeDirections(
      ScalarEvolution evolution, DependenceTests tests, Loop loop, Pair pair, RowWriter out) {
    Loop other = evolution.flow().loopOf(pair.to.instruction().block());
    for (Loop inner = evolution.flow().loopOf(pair.from.instruction().block());
        inner != null && !inner.equals(loop);
        inner = inner.parent()) {
      for (int direction = -1; direction <= 1 && inner.contains(other); direction++) {
        if (tests.mayCarry(loop, pair.from, pair.to, inner, direction)) {
          String sign = direction > 0 ? "<" : direction == 0 ? "=" : ">";
          begin(pair, out).put(inner.headerBlock()).put(sign).end();
        }
      }
    }
  }

  private static RowWriter begin(Pair pair, RowWriter out) {
    return out.put(pair.header)
        .put(pair.from.instruction())
        .put(pair.to.instruction())
        .put(pair.kind);
  }
}
