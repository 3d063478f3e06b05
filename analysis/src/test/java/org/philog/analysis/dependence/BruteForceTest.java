package org.philog.analysis.dependence;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.philog.analysis.Analysis;
import org.philog.analysis.Row;
import org.philog.analysis.Table;
import org.philog.analysis.dependence.RandomNest.Event;
import org.philog.ir.Block;
import org.philog.ir.Instruction;
import org.philog.ir.text.IrReader;

/** Compares every claim about random nests with all pairs of the accesses that their runs make. */
class BruteForceTest {
  private static final long FIRST_SEED = Long.getLong("dependence.seed", 0);
  private static final int NESTS = Integer.getInteger("dependence.nests", 250);

  /** Rows as text, such as {@code parallel_loop i.head}, by function. */
  private final Map<String, Set<String>> claims = new HashMap<>();

  private final Set<String> wrong = new HashSet<>();
  private final Set<String> carrying = new HashSet<>();
  private Set<String> rows = Set.of();

  @Test
  void noClaimContradictsARun() {
    StringBuilder module = new StringBuilder("declare i64 @llvm.smax.i64(i64, i64)\n");
    for (long seed = FIRST_SEED; seed < FIRST_SEED + NESTS; seed++) {
      module.append(new RandomNest(seed).function("seed" + seed));
    }
    Analysis analysis = Analysis.of(IrReader.parse(module.toString()));
    for (String relation :
        List.of(
            "parallel_loop",
            "carried_dependence",
            "iteration_dependence",
            "dependence_distance",
            "dependence_direction",
            "interchangeable",
            "load_source",
            "never_overlap")) {
      read(relation, analysis.relation(relation));
    }
    int free = 0;
    int claimed = 0;
    for (long seed = FIRST_SEED; seed < FIRST_SEED + NESTS; seed++) {
      RandomNest nest = new RandomNest(seed);
      rows = claims.getOrDefault("seed" + seed, Set.of());
      carrying.clear();
      for (int n = -2; n <= 7; n++) {
        judge(nest.run(n));
      }
      assertThat(wrong).as(nest.function("seed" + seed)).isEmpty();
      for (String loop : List.of("i.head", "j.head")) {
        boolean isParallel = rows.contains("parallel_loop " + loop);
        assertThat(isParallel)
            .as("seed %d: %s is parallel just if it carries nothing", seed, loop)
            .isEqualTo(rows.stream().noneMatch(r -> r.startsWith("carried_dependence " + loop)));
        free += carrying.contains(loop) ? 0 : 1;
        claimed += isParallel ? 1 : 0;
      }
    }
    assertThat(free).isGreaterThan(NESTS / 4);
    assertThat(claimed).isGreaterThan(free * 2 / 3);
  }

  private void read(String relation, Table table) {
    assertThat(table.size()).as(relation).isPositive();
    for (Row row : table) {
      StringJoiner text = new StringJoiner(" ").add(relation);
      for (int c = 0; c < table.columns().size(); c++) {
        if (!row.text(c).startsWith("@")) {
          text.add(row.text(c));
        } else {
          text.add(
              (row.value(c) instanceof Instruction i ? i.block() : (Block) row.value(c)).name());
        }
      }
      String function = row.text(0).substring(1, row.text(0).indexOf(':'));
      claims.computeIfAbsent(function, key -> new HashSet<>()).add(text.toString());
    }
  }

  private void judge(List<Event> events) {
    for (int late = 0; late < events.size(); late++) {
      Event second = events.get(late);
      List<Event> writers = new ArrayList<>();
      for (Event first : events.subList(0, late)) {
        if (first.overlaps(second)) {
          forbid("never_overlap " + first.access() + " " + second.access());
          if (first.writes()) {
            writers.add(first);
          }
          if (first.writes() || second.writes()) {
            judge(first, second);
          }
        }
      }
      Event last = writers.isEmpty() ? null : writers.get(writers.size() - 1);
      boolean whole =
          last != null && last.address() == second.address() && last.bytes() == second.bytes();
      forbidOthers(
          "load_source " + second.access() + " ", last != null && whole ? last.access() : "");
    }
  }

  private void judge(Event first, Event second) {
    String kind = !first.writes() ? "anti" : second.writes() ? "output" : "flow";
    boolean bothInner = first.inner() >= 0 && second.inner() >= 0;
    boolean byOuter = first.outer() != second.outer();
    String loop = byOuter || !bothInner ? "i.head" : "j.head";
    int distance =
        byOuter || !bothInner ? second.outer() - first.outer() : second.inner() - first.inner();
    String pair = String.join(" ", loop, first.access(), second.access(), kind);
    if (distance == 0) {
      require("iteration_dependence " + pair);
      return;
    }
    carrying.add(loop);
    require("carried_dependence " + pair);
    forbid("parallel_loop " + loop);
    forbidOthers("dependence_distance " + pair + " ", Integer.toString(distance));
    if (byOuter && bothInner) {
      int order = Integer.compare(first.inner(), second.inner());
      require("dependence_direction " + pair + " j.head " + "<=>".charAt(order + 1));
      if (order > 0) {
        forbid("interchangeable i.head j.head");
      }
    }
  }

  private void require(String row) {
    if (!rows.contains(row)) {
      wrong.add("missing " + row);
    }
  }

  private void forbid(String row) {
    if (rows.contains(row)) {
      wrong.add("false " + row);
    }
  }

  private void forbidOthers(String prefix, String truth) {
    for (String row : rows) {
      if (row.startsWith(prefix) && !row.equals(prefix + truth)) {
        wrong.add("false " + row);
      }
    }
  }
}
