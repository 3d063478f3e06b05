package org.philog.analysis.lsr;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.philog.analysis.Facts;
import org.philog.analysis.Row;
import org.philog.analysis.lsr.model.Inductions;
import org.philog.analysis.lsr.model.Prices;
import org.philog.analysis.lsr.model.UseRows;
import org.philog.analysis.scev.Evolutions;
import org.philog.analysis.targets.Targets;
import org.philog.ir.Block;

/** Joins what the rules derived about induction users to the loops, ready for the search. */
public final class Reductions {
  /** The relations that this reads. */
  public static final List<String> NEEDS = needs();

  private final Map<Block, Reduction> byHeader = new LinkedHashMap<>();

  private static List<String> needs() {
    List<String> needs = new ArrayList<>(Evolutions.NEEDS);
    needs.addAll(
        List.of(
            "induction_use",
            "post_increment_use",
            "exit_comparison",
            "latch_condition",
            "induction_chain"));
    return List.copyOf(needs);
  }

  /** The one instance for these facts. Ask before changing the module. */
  public static Reductions of(Facts facts) {
    return facts.shared(
        Reductions.class,
        new Facts.Factory<Reductions>() {
          @Override
          public Reductions make(Facts library) {
            return new Reductions(library);
          }
        });
  }

  private Reductions(Facts facts) {
    Prices prices = new Prices(Targets.of(facts), facts.module());
    for (Inductions inductions : LoopInductions.of(facts).all()) {
      byHeader.put(inductions.loop().header().block(), new Reduction(inductions, prices));
    }
    Set<List<Object>> incremented = new HashSet<>();
    for (Row row : facts.relation("post_increment_use")) {
      incremented.add(operandOf(row));
    }
    for (Row row : facts.relation("induction_use")) {
      boolean late = incremented.contains(operandOf(row));
      rows(row)
          .operands
          .add(new UseRows.Operand(row.instruction(1), (int) row.number(2), row.text(3), late));
    }
    for (Row row : facts.relation("exit_comparison")) {
      rows(row).exitTests.add(row.instruction(1));
    }
    for (Row row : facts.relation("latch_condition")) {
      rows(row).latchCondition.add(row.instruction(1));
    }
    for (Row row : facts.relation("induction_chain")) {
      rows(row).chained.put(row.instruction(2), row.instruction(1));
    }
  }

  private static List<Object> operandOf(Row row) {
    return List.of(row.block(0), row.instruction(1), row.number(2));
  }

  private UseRows rows(Row row) {
    return requireNonNull(byHeader.get(row.block(0))).rows;
  }

  /** One for each loop: by function, and in each after the loops whose headers dominate its own. */
  public Collection<Reduction> all() {
    return byHeader.values();
  }
}
