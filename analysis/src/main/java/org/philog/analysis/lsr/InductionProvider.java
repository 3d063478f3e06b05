package org.philog.analysis.lsr;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.philog.analysis.Facts;
import org.philog.analysis.Provider;
import org.philog.analysis.RowWriter;
import org.philog.analysis.lsr.model.Inductions;
import org.philog.analysis.lsr.model.Linear;
import org.philog.analysis.lsr.recipe.Sum;
import org.philog.analysis.scev.Evolutions;
import org.philog.analysis.scev.flow.Site;
import org.philog.ir.Block;
import org.philog.ir.Instruction;
import org.philog.ir.Value;

/** Gives the rules that class induction users what it takes algebra to know. */
public final class InductionProvider implements Provider {
  @Override
  public List<String> gives() {
    return List.of("induction_value", "induction_bound", "induction_exit", "induction_family");
  }

  @Override
  public List<String> needs(String relation) {
    return Evolutions.NEEDS;
  }

  @Override
  public void provide(String relation, Facts facts, RowWriter out) {
    for (Inductions inductions : LoopInductions.of(facts).all()) {
      Block header = inductions.loop().header().block();
      switch (relation) {
        case "induction_value" -> {
          for (Instruction value : inductions.values().keySet()) {
            out.put(header).put(value).end();
          }
        }
        case "induction_bound" -> {
          for (Value bound : inductions.bounds()) {
            out.put(header).put(bound).end();
          }
        }
        case "induction_exit" -> {
          for (Site exiting : inductions.counts().keySet()) {
            out.put(header).put(exiting.block()).end();
          }
        }
        default -> writeFamilies(header, inductions, out);
      }
    }
  }

  private static void writeFamilies(Block header, Inductions inductions, RowWriter out) {
    Map<Linear, Integer> families = new HashMap<>();
    for (Map.Entry<Instruction, Linear> entry : inductions.values().entrySet()) {
      Linear value = entry.getValue();
      if (value.isPointer()) {
        Linear walk = value.withStart(Sum.of(value.width(), 0).withBase(value.start().base()));
        int family = families.getOrDefault(walk, families.size());
        families.put(walk, family);
        out.put(header).put(entry.getKey()).put(family).end();
      }
    }
  }
}
