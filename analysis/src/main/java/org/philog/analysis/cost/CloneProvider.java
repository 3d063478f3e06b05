package org.philog.analysis.cost;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.philog.analysis.Facts;
import org.philog.analysis.Provider;
import org.philog.analysis.Row;
import org.philog.analysis.RowWriter;
import org.philog.ir.Argument;
import org.philog.ir.Block;
import org.philog.ir.Constant;
import org.philog.ir.Function;
import org.philog.ir.Instruction;

/** Gives the relations of {@code specialization/worth.dl}. */
public final class CloneProvider implements Provider {
  @Override
  public List<String> gives() {
    return List.of(
        "function_size",
        "function_work",
        "spec_use_bonus",
        "spec_inline_bonus",
        "spec_fold",
        "spec_dead_block",
        "spec_savings",
        "block_frequency",
        "function_frequency");
  }

  @Override
  public List<String> needs(String relation) {
    List<String> needs = new ArrayList<>(CloneCosts.NEEDS);
    if (relation.startsWith("spec_")) {
      needs.add("spec_candidate");
    } else if (relation.equals("function_work")) {
      needs.addAll(InlineGraph.NEEDS);
    }
    return needs;
  }

  @Override
  public void provide(String relation, Facts facts, RowWriter out) {
    CloneCosts costs = facts.shared(CloneCosts.class, CloneCosts::of);
    if (relation.startsWith("spec_")) {
      for (Row row : facts.relation("spec_candidate")) {
        candidate(relation, row.argument(0), row.constant(1), costs, out);
      }
      return;
    }
    if (relation.equals("function_work")) {
      InlineGraph graph = new InlineGraph(facts, costs);
      facts.functions().forEach(f -> out.put(f).putFloat(graph.work(f)).end());
      return;
    }
    for (Function f : facts.functions()) {
      switch (relation) {
        case "function_size" -> out.put(f).put(costs.instructions(f)).put(costs.size(f)).end();
        case "function_frequency" -> out.put(f).putFloat(costs.frequency(f)).end();
        default -> f.blocks().forEach(b -> out.put(b).putFloat(costs.frequency(b)).end());
      }
    }
  }

  private static void candidate(
      String relation, Argument a, Constant c, CloneCosts costs, RowWriter out) {
    switch (relation) {
      case "spec_use_bonus" -> out.put(a).put(costs.useBonus(a)).end();
      case "spec_inline_bonus" -> out.put(a).putConstant(c).put(costs.inlineBonus(a, c)).end();
      case "spec_savings" -> {
        Estimate estimate = costs.estimate(Binding.of(a, c));
        out.put(a).putConstant(c).put(Math.round(estimate.savings()));
        out.put(Math.round(estimate.work())).put(estimate.size() + estimate.calleeSize()).end();
      }
      case "spec_fold" -> {
        Folding folding = costs.fold(Binding.of(a, c));
        for (Instruction i : folding.folded()) {
          String value = Objects.requireNonNull(folding.valueOf(i)).typedReference();
          out.put(a).putConstant(c).put(i).put(value).end();
        }
      }
      default -> {
        Folding folding = costs.fold(Binding.of(a, c));
        for (Block b : a.function().blocks()) {
          if (!folding.isLive(b)) {
            out.put(a).putConstant(c).put(b).end();
          }
        }
      }
    }
  }
}
