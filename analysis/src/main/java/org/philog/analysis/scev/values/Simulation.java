package org.philog.analysis.scev.values;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.flow.Site;
import org.philog.ir.Call;
import org.philog.ir.Constant;
import org.philog.ir.Flag;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.IntType;
import org.philog.ir.Opcode;
import org.philog.ir.Phi;
import org.philog.ir.Switch;
import org.philog.ir.Value;
import org.philog.ir.fold.ConstantFolder;

/**
 * Runs the part of a loop that one value depends on, where all of that part starts as constants.
 */
public final class Simulation {
  private static final int MAX_ITERATIONS = 1024;
  private static final int MAX_INSTRUCTIONS = 64;

  private final ValueSession session;
  private final Loop loop;
  private final Map<Value, Constant> state = new HashMap<>();
  private final Map<Phi, Value> updates = new HashMap<>();

  /** The instructions to fold in each iteration, operands first. */
  private final List<Instruction> steps = new ArrayList<>();

  private int visited;

  private Simulation(ValueSession session, Loop loop) {
    this.session = session;
    this.loop = loop;
  }

  /** For how many iterations a condition equals {@code stay}. */
  public static @Nullable Expr iterationsWhile(
      ValueSession session, Value condition, boolean stay, Loop loop) {
    Simulation run = new Simulation(session, loop);
    for (int iteration = 0;
        run.reach(condition, iteration) instanceof IntConstant holds;
        iteration++) {
      if (holds.isZero() == stay) {
        return session.algebra.constant(Integer.SIZE, iteration);
      }
    }
    return null;
  }

  public static @Nullable Expr iterationsUntilExit(ValueSession session, Switch choice, Loop loop) {
    Simulation run = new Simulation(session, loop);
    for (int iteration = 0;
        run.reach(choice.condition(), iteration) instanceof IntConstant tested;
        iteration++) {
      if (!loop.contains(session.flow.site(choice.targetOf(tested)))) {
        return session.algebra.constant(Integer.SIZE, iteration);
      }
    }
    return null;
  }

  static @Nullable Expr valueOnIteration(
      ValueSession session, Value value, Loop loop, Bits wanted) {
    Simulation run = new Simulation(session, loop);
    int last = wanted.atMost(MAX_ITERATIONS);
    for (int iteration = 0;
        last < MAX_ITERATIONS && run.reach(value, iteration) instanceof IntConstant now;
        iteration++) {
      if (iteration == last) {
        return session.values.of(now);
      }
    }
    return null;
  }

  /** Runs the next iteration, which is number {@code iteration}, and gives the value in it. */
  private @Nullable Constant reach(Value value, int iteration) {
    if (iteration == 0 ? !prepare(value) : (iteration >= MAX_ITERATIONS || !advance())) {
      return null;
    }
    for (Instruction step : steps) {
      List<Constant> operands = new ArrayList<>(step.operandCount());
      for (int i = 0; i < step.operandCount(); i++) {
        operands.add(state.get(step.operand(i)));
      }
      Constant result = operands.contains(null) ? null : ConstantFolder.fold(step, operands);
      if (result == null) {
        state.remove(step);
      } else {
        state.put(step, result);
      }
    }
    return state.get(value);
  }

  /** Moves the phis on. False if none changes, since then nothing ever will. */
  private boolean advance() {
    Map<Phi, Constant> next = new HashMap<>();
    boolean changes = false;
    for (Map.Entry<Phi, Value> update : updates.entrySet()) {
      Constant value = state.get(update.getValue());
      if (value == null) {
        return false;
      }
      changes |= !value.equals(state.get(update.getKey()));
      next.put(update.getKey(), value);
    }
    state.putAll(next);
    return changes;
  }

  private boolean prepare(Value root) {
    List<Value> wanted = new ArrayList<>(List.of(root));
    for (int i = 0; i < wanted.size(); i++) {
      if (!include(wanted.get(i), wanted)) {
        return false;
      }
    }
    return true;
  }

  /** Adds a value's computation within one iteration. Its phis' updates go to {@code wanted}. */
  private boolean include(Value value, List<Value> wanted) {
    if (value instanceof Constant constant) {
      state.put(value, constant);
      return !constant.isUndefOrPoison();
    }
    if (state.containsKey(value) || (value instanceof Instruction step && steps.contains(step))) {
      return true;
    }
    Site home = session.flow.home(value);
    if (!(value instanceof Instruction instruction) || !loop.contains(home)) {
      return start(value, value);
    }
    if (visited++ == MAX_INSTRUCTIONS
        || instruction.opcode() == Opcode.ALLOCA
        || (instruction instanceof Call call && call.intrinsicName().isEmpty())
        || isApproximate(instruction)) {
      return false;
    }
    if (instruction instanceof Phi phi) {
      return loop.equals(Phis.loopOf(session, phi)) && includePhi(phi, wanted);
    }
    for (int i = 0; i < instruction.operandCount(); i++) {
      if (!include(instruction.operand(i), wanted)) {
        return false;
      }
    }
    return steps.add(instruction);
  }

  /** The code generator may round these otherwise than the folder does. */
  private static boolean isApproximate(Instruction instruction) {
    return (instruction.flags() & Flag.FAST) != 0
        || (instruction instanceof Call call && call.isIntrinsic("llvm.fmuladd"));
  }

  private boolean includePhi(Phi phi, List<Value> wanted) {
    List<Value> first = Phis.incoming(session, phi, loop, false);
    List<Value> next = Phis.incoming(session, phi, loop, true);
    if (first.size() != 1 || next.size() != 1 || !start(phi, first.get(0))) {
      return false;
    }
    updates.put(phi, next.get(0));
    return wanted.add(next.get(0));
  }

  /** Gives {@code value} the constant that {@code source}, from before the loop, has. */
  private boolean start(Value value, Value source) {
    Constant constant = source instanceof Constant given && !given.isUndefOrPoison() ? given : null;
    if (constant == null
        && source.type() instanceof IntType type
        && session.values.isTracked(source)) {
      Bits bits = session.values.of(source).constant();
      constant = bits == null ? null : IntConstant.of(type, bits.toBigInteger(true));
    }
    if (constant != null) {
      state.put(value, constant);
    }
    return constant != null;
  }
}
