package org.philog.analysis.lsr.model;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.flow.Site;
import org.philog.analysis.targets.AddressMode;
import org.philog.ir.Compare;
import org.philog.ir.Constant;
import org.philog.ir.DataLayout;
import org.philog.ir.GetElementPtr;
import org.philog.ir.GlobalValue;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.Opcode;
import org.philog.ir.Phi;
import org.philog.ir.Value;

/**
 * Prices a loop's induction values as they are, by the measure that is used for solutions. It does
 * as a code generator would: each access absorbs as much arithmetic as its address can hold, and
 * only what is left over needs instructions.
 */
public final class CurrentCost {
  private static final int MAX_FOLDED = 4;

  private final Problem problem;
  private final Inductions inductions;
  private final Prices prices;
  private final Setup.Tally setup;
  private final Cost cost = new Cost();
  private final Set<Value> needed = new HashSet<>();
  private final Deque<Instruction> pending = new ArrayDeque<>();

  private final Set<Value> steppedByAccess = new HashSet<>();

  private CurrentCost(Problem problem) {
    this.problem = problem;
    inductions = problem.inductions();
    prices = problem.prices();
    setup = problem.setup().tally();
  }

  public static Cost of(Problem problem) {
    CurrentCost current = new CurrentCost(problem);
    for (Use use : problem.uses().all()) {
      current.add(use);
    }
    while (!current.pending.isEmpty()) {
      current.compute(current.pending.pop());
    }
    return current.cost;
  }

  private void add(Use use) {
    double weight = problem.weights().of(use.site());
    Value value = use.first().value();
    switch (use.kind()) {
      case ADDRESS -> {
        for (Use.Place place : use.places()) {
          addAccess(place);
        }
      }
      case ZERO -> {
        Compare compare = use.test().compare();
        boolean fresh =
            compare.predicate().isEquality()
                && compare.right() instanceof IntConstant bound
                && bound.isZero()
                && compare.left() instanceof Instruction sum
                && !(sum instanceof Phi)
                && sum.block().equals(compare.block());
        cost.instructions += weight * prices.comparison(fresh);
        need(compare.left());
        need(compare.right());
      }
      default -> {
        Terms terms = new Terms(value, 1);
        if (terms.isMoveByConstant() && problem.absorbsOffset(use, terms.offset)) {
          value = terms.bases.get(0);
        } else if (use.kind() == Use.Kind.AFTER && use.isIncremented() && isVariable(value)) {
          // The increment must not overwrite it, which takes a copy in every iteration.
          cost.instructions += 2 * prices.copy() * problem.weights().increments();
        } else if (isVariableOrNext(value)) {
          cost.instructions += weight * problem.handOver(use);
        }
        cost.instructions += use.kind() == Use.Kind.CONVERSION ? weight * prices.product() : 0;
        need(value);
      }
    }
  }

  private boolean isVariable(Value value) {
    return value instanceof Phi phi && phi.block().equals(problem.loop().header().block());
  }

  private boolean isVariableOrNext(Value value) {
    for (Instruction user : value.users()) {
      if (isVariable(user) && inductions.isInduction(user)) {
        return true;
      }
    }
    return isVariable(value);
  }

  private void addAccess(Use.Place place) {
    for (int depth = MAX_FOLDED; depth >= 0; depth--) {
      Terms terms = new Terms(place.value(), depth);
      int scale = terms.addressCost(place.bytes());
      if (scale >= 0 || depth == 0) {
        cost.scale += Math.max(0, scale);
        terms.needAll();
        if (terms.offset == 0 && terms.isMoveByConstant()) {
          noteStep(terms.bases.get(0), place.site());
        }
        return;
      }
    }
  }

  private void noteStep(Value pointer, Site site) {
    if (isVariable(pointer)
        && inductions.isInduction(pointer)
        && problem.canStep(inductions.linear(pointer), site)
        && steppedByAccess.add(pointer)) {
      cost.instructions -= problem.weights().increments();
    }
  }

  private void need(Value value) {
    if (value instanceof IntConstant || !needed.add(value)) {
      return;
    }
    if (inductions.isInduction(value)) {
      pending.push((Instruction) value);
    } else {
      cost.registers += problem.pressure().isFree(value) ? 0 : 1;
      cost.setup += setup.add(value);
    }
  }

  private void compute(Instruction value) {
    if (value instanceof Phi phi) {
      addPhi(phi);
      return;
    }
    double price;
    Terms terms = new Terms(value, 1);
    if (terms.bases.contains(value)) {
      price = opaquePrice(value);
      for (Value operand : value.operands()) {
        if (!(operand instanceof Constant)) {
          need(operand);
        }
      }
    } else {
      Terms deeper = new Terms(value, 2);
      terms = deeper.isPrivate && deeper.price() <= terms.price() ? deeper : terms;
      price = terms.price();
      cost.adds += terms.bases.size() + terms.indices.size() - (terms.offset == 0 ? 1 : 0);
      cost.multiplies += terms.indices.size();
      terms.needAll();
    }
    Site home = requireNonNull(inductions.evolution().flow().home(value));
    cost.instructions += price * problem.weights().of(home);
  }

  private double opaquePrice(Instruction value) {
    return switch (value.opcode()) {
      case TRUNC, PTRTOINT -> 0;
      case ZEXT -> 0.5;
      case MUL -> {
        cost.multiplies++;
        yield prices.product();
      }
      default -> 1;
    };
  }

  private void addPhi(Phi phi) {
    boolean variable = isVariable(phi);
    cost.registers += variable ? 1 : 0;
    cost.recurrences += variable ? 1 : 0;
    for (int i = 0; i < phi.incomingCount(); i++) {
      if (variable && !inductions.contains(phi.incomingBlock(i).terminator())) {
        cost.setup += Math.max(1, setup.add(phi.incomingValue(i)));
      } else {
        need(phi.incomingValue(i));
      }
    }
  }

  /** A value taken apart, some instructions deep, into a constant and multiples of registers. */
  private final class Terms {
    final List<Value> bases = new ArrayList<>(2);
    final List<Value> indices = new ArrayList<>(1);
    final List<Long> scales = new ArrayList<>(1);
    long offset;

    /** Whether nothing else uses the instructions below the first. */
    boolean isPrivate = true;

    private final Value root;

    Terms(Value value, int depth) {
      root = value;
      add(value, 1, depth);
    }

    private void add(Value value, long scale, int depth) {
      if (value instanceof IntConstant constant) {
        offset += scale * constant.longValue();
      } else if (depth > 0
          && inductions.isInduction(value)
          && split((Instruction) value, scale, depth - 1)) {
        isPrivate &= value.equals(root) || value.hasOneUse();
      } else if (scale == 1) {
        bases.add(value);
      } else {
        indices.add(value);
        scales.add(scale);
      }
    }

    private boolean split(Instruction value, long scale, int depth) {
      Opcode opcode = value.opcode();
      if (value instanceof GetElementPtr address) {
        return splitAddress(address, scale, depth);
      }
      if (opcode == Opcode.BITCAST) {
        add(value.operand(0), scale, depth + 1);
      } else if (opcode == Opcode.ADD || opcode == Opcode.OR || opcode == Opcode.SUB) {
        add(value.operand(0), scale, depth);
        add(value.operand(1), opcode == Opcode.SUB ? -scale : scale, depth);
      } else if ((opcode == Opcode.MUL || opcode == Opcode.SHL)
          && value.operand(1) instanceof IntConstant constant) {
        long factor = opcode == Opcode.MUL ? constant.longValue() : 1L << constant.longValue();
        add(value.operand(0), scale * factor, depth);
      } else {
        return false;
      }
      return true;
    }

    private boolean splitAddress(GetElementPtr address, long scale, int depth) {
      DataLayout.Offset parts = address.module().dataLayout().offset(address);
      if (parts == null) {
        return false;
      }
      add(address.pointer(), scale, depth);
      offset += scale * parts.constant();
      for (DataLayout.ScaledIndex index : parts.variable()) {
        add(index.index(), scale * index.scale(), depth);
      }
      return true;
    }

    boolean isMoveByConstant() {
      return bases.size() == 1 && indices.isEmpty();
    }

    /** What the index costs in an address; -1 if no address holds the terms. */
    int addressCost(long bytes) {
      Value global = global();
      if (global != null && addressCost(prices.symbols(), bases.size() - 1, bytes) >= 0) {
        bases.remove(global);
        return addressCost(prices.symbols(), bases.size(), bytes);
      }
      return addressCost(AddressMode.Symbol.NONE, bases.size(), bytes);
    }

    private int addressCost(AddressMode.Symbol symbol, int registers, long bytes) {
      if (registers + indices.size() > 2 || indices.size() > 1) {
        return -1;
      }
      long scale = !indices.isEmpty() ? scales.get(0) : registers == 2 ? 1 : 0;
      return prices
          .target()
          .scaleCost(new AddressMode(symbol, registers > 0, scale, offset), bytes);
    }

    private @Nullable Value global() {
      return !bases.isEmpty() && bases.get(0) instanceof GlobalValue global ? global : null;
    }

    double price() {
      double price = prices.sum(bases.size(), indices.isEmpty() ? 0 : scales.get(0), offset);
      for (int i = 1; i < scales.size(); i++) {
        price += prices.sum(1, scales.get(i), 0);
      }
      return price;
    }

    void needAll() {
      for (Value base : bases) {
        need(base);
      }
      for (Value index : indices) {
        need(index);
      }
    }
  }
}
