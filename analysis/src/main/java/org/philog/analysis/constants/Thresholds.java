package org.philog.analysis.constants;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.philog.analysis.Facts;
import org.philog.analysis.RowWriter;
import org.philog.analysis.constants.CellGraph.Kind;
import org.philog.engine.graph.StrongComponents;

/**
 * Picks the cells whose bounds are rounded outward, and the thresholds that they are rounded to.
 * Nothing here depends on how the cells are numbered.
 *
 * <p>A cycle through arithmetic could widen without end. Its merges get -1, 0, 1 and the numbers
 * around the few literals that bound or start it, so that a counter's range comes out as its loop
 * has it.
 *
 * <p>Without a cycle, each merge can widen all that follows it once more, so a chain of n costs n²
 * steps. So the times that each cell widens are estimated, and one that passes a limit is rounded
 * to the least and greatest literal that feeds it, and to the ends of the usual types.
 */
final class Thresholds {
  /** Each literal may cost three more trips around a cycle. */
  private static final int MAX_LITERALS = 4;

  private static final int MAX_WIDENINGS = 32;

  /** Most inputs of a merge add nothing new, so it is taken to widen once for so many. */
  private static final int INPUTS_PER_WIDENING = 8;

  /** How often a cell is taken to widen once it is rounded. */
  private static final int WIDENINGS_IF_ROUNDED = 4;

  private static final List<Long> TYPE_ENDS = List.of(255L, 65_535L, 4_294_967_295L);

  private final CellGraph graph;
  private final int[] component;

  // By component.
  private final int[] widenings;
  private final long[] leastLiteral;
  private final long[] greatestLiteral;

  private final Map<Set<Long>, Integer> sets = new LinkedHashMap<>();
  private final Map<Integer, Integer> setOfCell = new LinkedHashMap<>();

  Thresholds(Facts facts) {
    graph = new CellGraph(facts);
    component = StrongComponents.of(graph.inputs);
    int count = component.length;
    widenings = new int[count + 1];
    leastLiteral = new long[count + 1];
    greatestLiteral = new long[count + 1];
    Arrays.fill(leastLiteral, Long.MAX_VALUE);
    Arrays.fill(greatestLiteral, Long.MIN_VALUE);
    for (Map.Entry<Integer, Long> literal : graph.literals.entrySet()) {
      leastLiteral[component[literal.getKey()]] = literal.getValue();
      greatestLiteral[component[literal.getKey()]] = literal.getValue();
    }
    // Each component's cells form a list, and its inputs have lower numbers.
    int[] first = new int[count + 1];
    int[] next = new int[count];
    Arrays.fill(first, -1);
    for (int cell = 0; cell < count; cell++) {
      next[cell] = first[component[cell]];
      first[component[cell]] = cell;
    }
    for (int number = 1; number <= count && first[number] >= 0; number++) {
      if (graph.kinds[first[number]] != Kind.SOURCE) {
        visit(number, first[number], next);
      }
    }
  }

  private void visit(int number, int first, int[] next) {
    int most = 0;
    int entries = 0;
    int joins = 0;
    boolean creeps = false;
    for (int cell = first; cell >= 0; cell = next[cell]) {
      for (int input : graph.inputs[cell]) {
        int from = component[input];
        creeps |= from == number && graph.kinds[cell] == Kind.ARITHMETIC;
        if (from != number) {
          most = Math.max(most, widenings[from]);
          entries += graph.kinds[cell] == Kind.MERGE ? 1 : 0;
          leastLiteral[number] = Math.min(leastLiteral[number], leastLiteral[from]);
          greatestLiteral[number] = Math.max(greatestLiteral[number], greatestLiteral[from]);
        }
      }
      joins += joinsTwo(cell) ? 1 : 0;
    }
    widenings[number] = most + joins + (entries > 1 ? 1 + entries / INPUTS_PER_WIDENING : 0);
    if (!creeps && widenings[number] <= MAX_WIDENINGS) {
      return;
    }
    int set = creeps ? ofCycle(first, next) : ofChain(number);
    boolean roundsArithmetic = !creeps || joins > MAX_WIDENINGS;
    for (int cell = first; cell >= 0; cell = next[cell]) {
      if (graph.kinds[cell] == Kind.MERGE || (roundsArithmetic && joinsTwo(cell))) {
        setOfCell.put(cell, set);
      }
    }
    widenings[number] = WIDENINGS_IF_ROUNDED;
  }

  /** Whether the cell is arithmetic on two others that each may widen. */
  private boolean joinsTwo(int cell) {
    int[] operands = graph.inputs[cell];
    return graph.kinds[cell] == Kind.ARITHMETIC
        && operands[0] != operands[1]
        && mayWiden(operands[0], cell)
        && mayWiden(operands[1], cell);
  }

  private boolean mayWiden(int input, int user) {
    return component[input] == component[user] || widenings[component[input]] > 0;
  }

  private int ofCycle(int first, int[] next) {
    TreeSet<Long> bounds = new TreeSet<>();
    TreeSet<Long> starts = new TreeSet<>();
    for (int cell = first; cell >= 0; cell = next[cell]) {
      int[] inputs = graph.inputs[cell];
      if (graph.kinds[cell] == Kind.MERGE) {
        for (int input : inputs) {
          addLiteral(input, starts);
        }
      } else if (graph.kinds[cell] == Kind.FILTER) {
        int bound = inputs[1];
        addLiteral(graph.kinds[bound] == Kind.HALF_LINE ? graph.inputs[bound][0] : bound, bounds);
      }
    }
    List<Long> literals = new ArrayList<>(bounds.descendingSet());
    starts.removeAll(bounds);
    literals.addAll(starts.descendingSet());
    List<Long> thresholds = new ArrayList<>();
    for (long literal : literals.subList(0, Math.min(MAX_LITERALS, literals.size()))) {
      thresholds.addAll(List.of(literal - 1, literal, literal + 1));
    }
    return set(thresholds);
  }

  private void addLiteral(int cell, Set<Long> literals) {
    Long literal = graph.literals.get(cell);
    if (literal != null && (literal < -1 || literal > 1)) {
      literals.add(literal);
    }
  }

  private int ofChain(int number) {
    List<Long> thresholds = new ArrayList<>(TYPE_ENDS);
    thresholds.addAll(List.of(leastLiteral[number], greatestLiteral[number]));
    return set(thresholds);
  }

  private int set(List<Long> thresholds) {
    Set<Long> all = new TreeSet<>(thresholds);
    all.addAll(List.of(Long.MIN_VALUE, -1L, 0L, 1L, Long.MAX_VALUE));
    sets.putIfAbsent(all, sets.size());
    return requireNonNull(sets.get(all));
  }

  void write(String relation, RowWriter out) {
    if (relation.equals("widened_cell")) {
      for (Map.Entry<Integer, Integer> cell : setOfCell.entrySet()) {
        graph.put(cell.getKey(), out).put(cell.getValue()).end();
      }
      return;
    }
    for (Map.Entry<Set<Long>, Integer> set : sets.entrySet()) {
      long below = Long.MIN_VALUE;
      for (long above : set.getKey()) {
        if (below < above) {
          out.put(set.getValue()).put(below).put(above).end();
        }
        below = above;
      }
    }
  }
}
