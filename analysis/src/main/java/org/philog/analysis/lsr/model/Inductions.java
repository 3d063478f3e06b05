package org.philog.analysis.lsr.model;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.lsr.recipe.Definedness;
import org.philog.analysis.lsr.recipe.Recipes;
import org.philog.analysis.lsr.recipe.ReusableValues;
import org.philog.analysis.lsr.recipe.Sum;
import org.philog.analysis.lsr.recipe.Sums;
import org.philog.analysis.scev.ScalarEvolution;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Recurrence;
import org.philog.analysis.scev.facts.ExitCount;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.flow.Site;
import org.philog.ir.Block;
import org.philog.ir.Branch;
import org.philog.ir.Compare;
import org.philog.ir.DataLayout;
import org.philog.ir.Effects;
import org.philog.ir.Instruction;
import org.philog.ir.IntType;
import org.philog.ir.Opcode;
import org.philog.ir.PointerType;
import org.philog.ir.Type;
import org.philog.ir.Value;

/**
 * The induction values of one loop: its instructions that grow by the same step in each iteration,
 * from a start and a step that can be computed ahead of it. New code can replace any of them.
 */
public final class Inductions {
  private final ScalarEvolution evolution;
  private final Sums sums;
  private final Loop loop;
  private final Definedness defined;
  private final Recipes recipes;
  private final Map<Instruction, Linear> values = new LinkedHashMap<>();
  private final Map<Value, Sum> bounds = new LinkedHashMap<>();
  private final Map<Site, ExitCount> counts = new LinkedHashMap<>();
  private final boolean anyAffine;

  public Inductions(ScalarEvolution evolution, Sums sums, Loop loop) {
    this.evolution = evolution;
    this.sums = sums;
    this.loop = loop;
    defined = new Definedness(evolution.flow(), requireNonNull(loop.header().dominator()));
    Map<Instruction, Linear> affine = new HashMap<>();
    Set<Compare> tests = new LinkedHashSet<>();
    List<Instruction> found = followUsers(affine, tests);
    anyAffine = !found.isEmpty();
    List<Value> roots = new ArrayList<>(found);
    for (Compare test : tests) {
      roots.addAll(test.operands());
    }
    recipes =
        new Recipes(sums, new ReusableValues(evolution, sums, loop, defined, roots), loop, floor());
    for (Instruction value : found) {
      Linear linear = requireNonNull(affine.get(value));
      if (isComputable(linear.start()) && isComputable(linear.step())) {
        values.put(value, linear);
      }
    }
    for (Compare test : tests) {
      noteBound(test.left());
      noteBound(test.right());
    }
    for (int i = 0; !tests.isEmpty() && i < loop.exiting().size(); i++) {
      noteCount(loop.exiting().get(i));
    }
  }

  private List<Instruction> followUsers(Map<Instruction, Linear> affine, Set<Compare> tests) {
    List<Instruction> found = new ArrayList<>();
    List<Instruction> queue = new ArrayList<>(loop.header().block().phis());
    for (int i = 0; i < queue.size(); i++) {
      Instruction value = queue.get(i);
      if (affine.containsKey(value) || !contains(value)) {
        continue;
      }
      if (value instanceof Compare test) {
        tests.add(test);
      } else if (fitsRegister(value.type())
          && !Effects.hasSideEffects(value)
          && !value.isTerminator()
          && evolution.expression(value) instanceof Recurrence recurrence
          && recurrence.loop().equals(loop)
          && recurrence.isAffine()) {
        affine.put(value, new Linear(sums.of(recurrence.start()), sums.of(recurrence.firstStep())));
        found.add(value);
        queue.addAll(value.users());
      }
    }
    return found;
  }

  private boolean fitsRegister(Type type) {
    if (type instanceof PointerType pointer) {
      DataLayout layout = type.types().module().dataLayout();
      int space = pointer.addressSpace();
      return !layout.isNonIntegral(space)
          && layout.pointerBits(space) == layout.indexBits(space)
          && layout.indexBits(space) <= Long.SIZE;
    }
    return type instanceof IntType integer && integer.bits() > 1 && integer.bits() <= Long.SIZE;
  }

  private void noteBound(Value value) {
    if (fitsRegister(value.type())) {
      Expr expr = evolution.expression(value);
      if (expr.isInvariantIn(loop) && isComputable(sums.of(expr))) {
        bounds.put(value, sums.of(expr));
      }
    }
  }

  private void noteCount(Site exiting) {
    ExitCount count = evolution.count(loop).exits().get(exiting);
    Expr exact = count == null ? null : count.exact();
    if (count != null
        && exact != null
        && exact.width() <= Long.SIZE
        && exact.isInvariantIn(loop)
        && isComputable(sums.of(exact))) {
      counts.put(exiting, count);
    }
  }

  private int floor() {
    Loop outer = loop.parent();
    while (outer != null && hasSplittableEdges(outer)) {
      outer = outer.parent();
    }
    return outer == null ? 0 : outer.depth();
  }

  private static boolean hasSplittableEdges(Loop loop) {
    Block header = loop.header().block();
    for (Block before : header.predecessors()) {
      Opcode jump = before.terminator().opcode();
      if (jump != Opcode.BR && jump != Opcode.SWITCH && jump != Opcode.INVOKE) {
        return false;
      }
    }
    return !header.isExceptionPad();
  }

  /** What rules out any solution, whatever the uses are; null if nothing does. */
  public @Nullable Obstacle obstacle() {
    if (values.isEmpty()) {
      return anyAffine ? Obstacle.UNSAFE_START : Obstacle.NO_VARIABLE;
    }
    for (Site site : loop.sites()) {
      if (site.block().terminator().opcode() == Opcode.CATCHSWITCH) {
        return Obstacle.EXCEPTION_PAD;
      }
    }
    return hasSplittableEdges(loop) ? null : Obstacle.FIXED_EDGE;
  }

  public ScalarEvolution evolution() {
    return evolution;
  }

  public Sums sums() {
    return sums;
  }

  public Loop loop() {
    return loop;
  }

  public Recipes recipes() {
    return recipes;
  }

  /** What is surely neither poison nor undef on entry. */
  public Definedness defined() {
    return defined;
  }

  public boolean isComputable(Sum sum) {
    return recipes.of(sum) != null;
  }

  /** Whether the loop, or one nested in it, defines the value. */
  public boolean contains(Value value) {
    return loop.contains(evolution.flow().home(value));
  }

  public Map<Instruction, Linear> values() {
    return values;
  }

  public boolean isInduction(Value value) {
    return value instanceof Instruction instruction && values.containsKey(instruction);
  }

  /** Of an induction value or a bound. */
  public Linear linear(Value value) {
    Linear linear = value instanceof Instruction instruction ? values.get(instruction) : null;
    return linear != null ? linear : Linear.invariant(requireNonNull(bounds.get(value)));
  }

  /** The invariant values to which induction values are compared. */
  public Set<Value> bounds() {
    return bounds.keySet();
  }

  /** The exiting blocks whose number of back edges can be computed ahead of the loop. */
  public Map<Site, ExitCount> counts() {
    return counts;
  }

  /** Whether the branch that ends an exiting block leaves when its condition holds. */
  public boolean leavesIfTrue(Branch branch) {
    return !loop.contains(evolution.flow().site(branch.ifTrue()));
  }
}
