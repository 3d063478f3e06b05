package org.philog.transforms.edits;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Facts;
import org.philog.analysis.Row;
import org.philog.ir.Block;
import org.philog.ir.Call;
import org.philog.ir.Constant;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.IntType;
import org.philog.ir.Load;
import org.philog.ir.Predicate;
import org.philog.ir.Value;
import org.philog.proof.slice.Premises;

/**
 * The library's facts, as premises of proofs. Each relation is derived when a proof first needs it,
 * and without the pass's rules, which so cannot vouch for their own edits.
 */
final class LibraryPremises implements Premises {
  /** How many dominating blocks are searched for conditions. */
  private static final int FARTHEST = 256;

  private final Round round;
  private final Map<String, Map<Value, List<Row>>> relations = new HashMap<>();
  private @Nullable Map<Block, List<Instruction>> assumptions;

  LibraryPremises(Round round) {
    this.round = round;
  }

  private Facts facts() {
    return round.context.analysis().library();
  }

  private List<Row> rows(String relation, Value first) {
    return relations
        .computeIfAbsent(relation, name -> facts().relation(name).groupBy(0))
        .getOrDefault(first, List.of());
  }

  @Override
  public boolean isReachable(Block block) {
    return round.isReachable(block.terminator());
  }

  @Override
  public List<Condition> before(Instruction place) {
    List<Condition> conditions = new ArrayList<>();
    Constant truth = IntConstant.of(place.module().types(), true);
    Block block = place.block();
    for (int distance = 0; block != null && distance < FARTHEST; distance++) {
      for (Instruction assumption : assumptionsIn(block)) {
        if (block != place.block() || assumption.index() < place.index()) {
          conditions.add(new Condition(Predicate.EQ, assumption.operand(0), truth));
        }
      }
      conditions.addAll(conditions(rows("entry_premise", block), 1));
      block = round.dominators(place).parent(block);
    }
    return conditions;
  }

  private List<Instruction> assumptionsIn(Block block) {
    if (assumptions == null) {
      assumptions = new HashMap<>();
      for (Row row : facts().relation("assume")) {
        assumptions
            .computeIfAbsent(row.instruction(0).block(), key -> new ArrayList<>())
            .add(row.instruction(0));
      }
    }
    return assumptions.getOrDefault(block, List.of());
  }

  @Override
  public List<Condition> onEdge(Block from, Block to) {
    return conditions(
        rows("edge_premise", from).stream().filter(row -> row.block(1) == to).toList(), 2);
  }

  /** In the order of their text, since that of the rows depends on how symbols were numbered. */
  private static List<Condition> conditions(List<Row> rows, int first) {
    return rows.stream()
        .sorted(Comparator.comparing(Row::toString))
        .map(
            row ->
                new Condition(
                    Predicate.valueOf(row.text(first).toUpperCase(Locale.ROOT)),
                    row.value(first + 1),
                    row.value(first + 2)))
        .toList();
  }

  @Override
  public @Nullable Bounds bounds(Value integer) {
    if (!(integer.type() instanceof IntType type) || type.bits() > Long.SIZE) {
      return null;
    }
    long least = -1L << (type.bits() - 1);
    Bounds none = new Bounds(least, ~least, 0, 0);
    Bounds bounds = none;
    for (Row row : rows("value_range", integer)) {
      bounds = new Bounds(row.number(1), row.number(2), 0, 0);
    }
    for (Row row : rows("known_bits", integer)) {
      bounds = new Bounds(bounds.low(), bounds.high(), row.number(1), row.number(2));
    }
    return bounds.equals(none) ? null : bounds;
  }

  @Override
  public boolean isNeverNull(Value pointer) {
    return !rows("never_zero", pointer).isEmpty();
  }

  @Override
  public Value known(Value value, boolean pastWrites) {
    if (!(value instanceof Load || value instanceof Call)) {
      return value;
    }
    List<Row> rows = new ArrayList<>(rows("repeated_result", value));
    rows.addAll(pastWrites ? rows("reloaded_value", value) : List.of());
    return rows.isEmpty()
        ? value
        : known(Collections.min(rows, Comparator.comparing(Row::toString)).value(1), pastWrites);
  }

  @Override
  public @Nullable Constant constant(Instruction instruction) {
    List<Row> rows = new ArrayList<>(rows("folds_to", instruction));
    rows.addAll(rows("constant_value", instruction));
    return rows.isEmpty() ? null : rows.get(0).constant(1);
  }
}
