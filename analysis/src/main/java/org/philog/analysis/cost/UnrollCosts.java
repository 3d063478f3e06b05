package org.philog.analysis.cost;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.targets.Target;
import org.philog.ir.Binary;
import org.philog.ir.Block;
import org.philog.ir.Branch;
import org.philog.ir.Call;
import org.philog.ir.Constant;
import org.philog.ir.GetElementPtr;
import org.philog.ir.Instruction;
import org.philog.ir.Opcode;
import org.philog.ir.Phi;
import org.philog.ir.Value;
import org.philog.ir.VectorType;
import org.philog.ir.fold.Evaluator;

/** What unrolling one loop would add and save. Sizes and work are in size costs. */
public final class UnrollCosts {
  /** The size of the code that splits a count into whole rounds and a remainder. */
  private static final double SPLIT_SIZE = 12;

  /** The work of that code, for each entry. */
  private static final double SPLIT_WORK = 8;

  /** The comparison and the branch that end an iteration. */
  private static final double TEST_SIZE = 2;

  /**
   * What a factor does.
   *
   * @param savings work saved for each entry to the loop; may be negative
   */
  public record Effect(double growth, double savings) {}

  private final CloneCosts costs;
  private final Body body;
  private final Block header;
  private final Trips trips;
  private final Frequencies frequencies;
  private final List<Block> blocks;
  private final Loop loop;
  private double size;
  private double work;
  private int calls;
  private int exits;
  private int steps;
  private boolean vector;

  public UnrollCosts(CloneCosts costs, Block header, Trips trips) {
    this.costs = costs;
    this.header = header;
    this.trips = trips;
    body = costs.structure.body(header.function());
    loop = requireNonNull(body.loop(header));
    frequencies = costs.frequencies(header.function());
    blocks = body.blocks(loop);
    for (Block block : blocks) {
      double share =
          frequencies.runs(block) / Math.max(Double.MIN_NORMAL, frequencies.runs(header));
      for (Instruction instruction : block) {
        size += sizeOf(instruction);
        work += share * sizeOf(instruction);
        calls += instruction instanceof Call call && isRealCall(call) ? 1 : 0;
        vector |= instruction.type() instanceof VectorType;
      }
      for (Block next : block.successors()) {
        exits += loop.contains(body.loop(next)) ? 0 : 1;
      }
    }
    for (Phi phi : header.phis()) {
      steps += isSteppedByConstant(phi) ? 1 : 0;
    }
  }

  private boolean isRealCall(Call call) {
    return call.calledFunction() == null || costs.target.isLoweredToCall(call.calledFunction());
  }

  private double sizeOf(Instruction instruction) {
    boolean free =
        body.isWeightless(instruction)
            || instruction instanceof Phi
            || (instruction instanceof Branch branch && !branch.isConditional());
    return free ? 0 : costs.target.cost(instruction).size();
  }

  /** The copies of such a counter become offsets, so that one step serves a whole round. */
  private static boolean isSteppedByConstant(Phi phi) {
    for (Value next : phi.operands()) {
      if (next instanceof Instruction step
          && (step instanceof GetElementPtr
              || (step instanceof Binary && step.opcode() == Opcode.ADD))
          && step.operandCount() == 2
          && step.operand(0).equals(phi)
          && step.operand(1) instanceof Constant) {
        return true;
      }
    }
    return false;
  }

  /** Of one iteration's code, nested loops included. */
  public double size() {
    return size;
  }

  /** Of an average iteration. */
  public double work() {
    return work;
  }

  public int calls() {
    return calls;
  }

  /** The edges that leave the loop. */
  public int exits() {
    return exits;
  }

  public boolean hasVectors() {
    return vector;
  }

  public int depth() {
    return loop.depth();
  }

  /** The headers of the loops around it. */
  public List<Block> enclosing() {
    List<Block> headers = new ArrayList<>();
    for (Loop outer = loop.parent(); outer != null; outer = outer.parent()) {
      headers.add(outer.headerBlock());
    }
    return headers;
  }

  public boolean isInnermost() {
    return loop.children().isEmpty();
  }

  /** For each entry: measured, known or guessed. */
  public double iterations() {
    return frequencies.iterations(header);
  }

  /** In one call of the function. */
  public double entries() {
    return frequencies.entries(header);
  }

  /** Whether the target's file asks for loops to be unrolled like this. */
  public boolean isPreferred(long factor) {
    Target.Unrolling wish = costs.target.unrolling();
    boolean allowed =
        factor == trips.exact()
            || (trips.isDividedBy(factor)
                ? wish.partial()
                : wish.runtime() && trips.multiple() > 0);
    return allowed && size * factor <= wish.threshold();
  }

  /** Of making so many copies of the body. With the exact count, the loop goes altogether. */
  public Effect effect(long factor) {
    if (factor == trips.exact()) {
      return new Simulation().effect();
    }
    double skipped = 1 - 1.0 / factor;
    if (trips.multiple() == 0) {
      // Each copy keeps its tests, and only the steps merge.
      double merged = Math.max(0, iterations() - factor) * skipped * steps;
      return new Effect((factor - 1) * (size - steps), merged);
    }
    // A comparison and its branch issue as one.
    double control = 1 + steps;
    double copies = (factor - 1) * Math.max(0, size - TEST_SIZE - steps);
    if (trips.isDividedBy(factor) || trips.exact() > 0) {
      return new Effect(copies, iterations() * skipped * control);
    }
    double inRounds = Math.max(0, iterations() - (factor - 1) / 2.0);
    return new Effect(copies + size + SPLIT_SIZE, inRounds * skipped * control - SPLIT_WORK);
  }

  /** Runs through all iterations with what is constant in each, to see what folds. */
  private final class Simulation extends Evaluator {
    private Map<Value, Constant> known = new HashMap<>();
    private double left;
    private double saved;

    @Override
    public @Nullable Constant valueOf(Value value) {
      return value instanceof Constant constant ? constant : known.get(value);
    }

    Effect effect() {
      for (long iteration = 0; iteration < trips.exact(); iteration++) {
        enter(iteration == 0);
        Set<Block> live = new HashSet<>(List.of(header));
        for (Block block : blocks) {
          if (live.contains(block)) {
            visit(block);
            Block only = successor(block.terminator());
            live.addAll(only == null ? block.successors() : List.of(only));
          }
        }
      }
      return new Effect(left - size, saved);
    }

    private void enter(boolean first) {
      Map<Value, Constant> carried = new HashMap<>();
      for (Phi phi : header.phis()) {
        Set<@Nullable Constant> incoming = new HashSet<>();
        for (int i = 0; i < phi.incomingCount(); i++) {
          if (body.isBackEdge(phi.incomingBlock(i), header) != first) {
            incoming.add(valueOf(phi.incomingValue(i)));
          }
        }
        Constant only = incoming.size() == 1 ? incoming.iterator().next() : null;
        if (only != null) {
          carried.put(phi, only);
        }
      }
      known = carried;
    }

    private void visit(Block block) {
      for (Instruction instruction : block) {
        Constant result = instruction instanceof Phi ? null : constant(instruction);
        if (result != null) {
          known.put(instruction, result);
        }
        boolean folds =
            result != null || (instruction.isTerminator() && successor(instruction) != null);
        left += folds ? 0 : sizeOf(instruction);
        saved += folds ? sizeOf(instruction) : 0;
      }
    }
  }
}
