package org.philog.analysis.targets;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.targets.Legalization.Action;

/**
 * The cost rows of a target. The last row that matches wins. Unless that row names the very type,
 * the type is first fitted into registers, and each part is paid for.
 */
final class CostTable {
  /**
   * One line of the file.
   *
   * @param form empty if the row holds for every form of its operation
   * @param types the names, with a space before and after each
   */
  record Row(String form, String types, Cost cost) {
    boolean isGeneral() {
      return form.isEmpty() && types.equals(" * ");
    }

    boolean names(String type) {
      return types.contains(" " + type + " ");
    }
  }

  private final Map<String, List<Row>> rows;
  private final Registers registers;
  private final Map<String, Cost> known = new ConcurrentHashMap<>();

  CostTable(Map<String, List<Row>> rows, Registers registers) {
    this.rows = rows;
    this.registers = registers;
  }

  boolean has(String operation) {
    return rows.containsKey(operation);
  }

  Cost of(String operation, String form, Shape shape) {
    String key = operation + "/" + form + " " + shape.name();
    Cost cost = known.get(key);
    if (cost == null) {
      cost = derive(operation, form, shape);
      known.put(key, cost);
    }
    return cost;
  }

  /** Of an operation whose cost does not grow with its type. */
  Cost once(String operation, String form, Shape shape) {
    List<Row> candidates = rows.getOrDefault(operation, List.of());
    if (candidates.size() == 1 && candidates.get(0).isGeneral()) {
      return candidates.get(0).cost(); // As for branches and phis, a third of all instructions.
    }
    Row row = find(operation, form, shape.name(), shape.family());
    return row == null ? Cost.BASIC : row.cost();
  }

  private Cost derive(String operation, String form, Shape shape) {
    Row row = find(operation, form, shape.name(), shape.family());
    Registers.Fit fit = registers.fit(shape);
    if (row != null && row.names(shape.name())) {
      return row.cost();
    }
    if (fit.action() == Action.SCALARIZE) {
      return of(operation, form, shape.element()).times(shape.lanes());
    }
    // A promoted integer keeps its own row, since a row for the register's type is about that type.
    boolean promoted = fit.action() == Action.PROMOTE && !shape.isVector();
    return once(operation, form, promoted ? shape : fit.register()).times(fit.parts());
  }

  Cost ofCast(String operation, String form, Shape from, Shape to) {
    String pair = from.name() + ">" + to.name();
    String key = operation + "/" + form + " " + pair;
    Cost cost = known.get(key);
    if (cost == null) {
      cost = deriveCast(operation, form, from, to, pair);
      known.put(key, cost);
    }
    return cost;
  }

  private Cost deriveCast(String operation, String form, Shape from, Shape to, String pair) {
    Row row = find(operation, form, pair, to.family());
    if (row != null && row.names(pair)) {
      return row.cost();
    }
    Registers.Fit source = registers.fit(from);
    Registers.Fit result = registers.fit(to);
    if (to.isVector() && from.lanes() == to.lanes()) {
      int lanes = (int) Math.min(1 << 30, Registers.ceilingPower(to.lanes()));
      if (source.action() == Action.SCALARIZE || result.action() == Action.SCALARIZE) {
        return ofCast(operation, form, from.element(), to.element()).times(to.lanes());
      }
      if (lanes != to.lanes()) {
        return ofCast(operation, form, from.withLanes(lanes), to.withLanes(lanes));
      }
      if (source.parts() > 1 || result.parts() > 1) {
        return ofCast(operation, form, from.withLanes(lanes / 2), to.withLanes(lanes / 2)).times(2);
      }
    }
    return row == null ? Cost.BASIC : row.cost();
  }

  private @Nullable Row find(String operation, String form, String type, String family) {
    List<Row> candidates = rows.getOrDefault(operation, List.of());
    for (int i = candidates.size() - 1; i >= 0; i--) {
      Row row = candidates.get(i);
      if ((row.form().isEmpty() || row.form().equals(form))
          && (row.names("*") || row.names(type) || row.names(family))) {
        return row;
      }
    }
    return null;
  }
}
