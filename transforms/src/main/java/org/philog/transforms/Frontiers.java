package org.philog.transforms;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.philog.analysis.Analysis;
import org.philog.analysis.Row;
import org.philog.ir.Block;

/** Reads dominance frontiers from the rule library. */
public final class Frontiers {
  private Frontiers() {}

  /** For each block that has a frontier, the blocks in it. */
  public static Map<Block, List<Block>> of(Analysis analysis) {
    Map<Block, List<Block>> frontiers = new HashMap<>();
    for (Row row : analysis.library().relation("dom_frontier")) {
      List<Block> frontier = frontiers.get(row.block(0));
      if (frontier == null) {
        frontier = new ArrayList<>(2);
        frontiers.put(row.block(0), frontier);
      }
      frontier.add(row.block(1));
    }
    return frontiers;
  }
}
