package org.philog.policy.compare;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.philog.transforms.choice.Decision;

/** A row for each rewrite that some variant accepted, with what became of it under each. */
final class DecisionGrid {
  private final int variants;
  private final List<String> columns = new ArrayList<>(List.of("candidate"));
  private final Map<String, List<String>> rows = new LinkedHashMap<>();
  private final Set<String> accepted = new HashSet<>();

  DecisionGrid(int variants) {
    this.variants = variants;
  }

  void add(Variant variant, List<Decision> decisions) {
    int column = columns.size();
    columns.add(variant.label());
    for (Decision decision : decisions) {
      String title = decision.candidate().title();
      List<String> row =
          rows.computeIfAbsent(
              title, key -> new ArrayList<>(Collections.nCopies(variants + 1, "-")));
      row.set(0, title);
      // A later round may offer the same rewrite for other calls.
      if (decision.isApplied() || !row.get(column).equals("applied")) {
        row.set(column, decision.outcome());
      }
      if (decision.verdict().accepted()) {
        accepted.add(title);
      }
    }
  }

  Grid grid() {
    rows.keySet().retainAll(accepted);
    return new Grid(columns, new ArrayList<>(rows.values()));
  }
}
