package org.philog.analysis.lsr.search;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.lsr.model.Linear;
import org.philog.analysis.lsr.model.Problem;
import org.philog.analysis.lsr.model.Use;
import org.philog.analysis.lsr.recipe.Sum;
import org.philog.analysis.lsr.recipe.Sums;
import org.philog.analysis.scev.ScalarEvolution;
import org.philog.analysis.scev.bits.Range;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.NoWrap;
import org.philog.analysis.scev.expr.Unknown;
import org.philog.analysis.targets.AddressMode;
import org.philog.ir.FloatType;
import org.philog.ir.GlobalVariable;
import org.philog.ir.Instruction;
import org.philog.ir.Opcode;

/**
 * Generates the formulae of one use. Each variable whose step divides the use's leaves an invariant
 * rest, which is then split in several ways among a global, registers and an immediate.
 */
final class Formulae {
  private final Problem problem;
  private final Registers registers;
  private final Sums sums;
  private final Use use;
  private final int width;
  private final List<Formula> out = new ArrayList<>();

  private Formulae(Problem problem, Registers registers, Use use) {
    this.problem = problem;
    this.registers = registers;
    this.use = use;
    sums = problem.inductions().sums();
    width = use.value().width();
  }

  static List<Formula> of(Problem problem, Registers registers, Use use, List<Register> variables) {
    Formulae formulae = new Formulae(problem, registers, use);
    if (use.kind() == Use.Kind.ZERO) {
      Tests tests = new Tests(problem, registers, use, formulae.out);
      for (Register variable : variables) {
        tests.addFor(variable);
      }
    } else {
      for (Register variable : variables) {
        formulae.addFor(variable);
      }
      formulae.addChained();
      formulae.addFinalValue();
      formulae.addShadow();
    }
    return formulae.out;
  }

  private void addFor(Register variable) {
    Linear own = variable.value();
    if (own.width() < width || (own.isPointer() && own.width() != width)) {
      return;
    }
    Sum wanted = use.value().start();
    Sum step = sums.truncate(own.step(), width);
    long scale = use.value().step().ratioTo(step);
    if (scale == 0) {
      if (!own.isPointer() && own.start().isConstant()) {
        addProduct(variable, step);
      }
      return;
    }
    Sum start = use.isIncremented() ? own.next().start() : own.start();
    Unknown base = start.base();
    if (base != null && wanted.isPointer()) {
      // An address must stay based on its own object, whatever the distance to another is.
      if (scale == 1 && base.equals(wanted.base())) {
        addSplits(variable, 1, wanted.plus(start, -1));
      }
      return;
    }
    Sum rest = wanted.plus(sums.truncate(start, width), -scale);
    if (base == null || rest.terms() <= wanted.terms()) {
      addSplits(variable, scale, rest);
    }
  }

  /** A counter times the use's own step: cheaper than a variable where the use seldom runs. */
  private void addProduct(Register counter, Sum step) {
    if (!step.equals(Sum.of(width, 1)) && !step.equals(Sum.of(width, -1))) {
      return;
    }
    Sum stride = use.value().step().times(step.constant());
    long first = counter.value().start().constant() + (use.isIncremented() ? step.constant() : 0);
    Register factor = registers.of(stride);
    Sum rest = use.value().start().plus(stride, -first);
    Formula formula =
        factor == null ? null : add(counter, 1, rest.withConstant(0), rest.constant());
    if (formula != null) {
      formula.factor = factor;
    }
  }

  private void addSplits(Register variable, long scale, Sum rest) {
    long constant = rest.constant();
    Sum symbolic = rest.withConstant(0);
    add(variable, scale, symbolic, constant);
    if (constant != 0
        && (!symbolic.isZero() || use.kind() == Use.Kind.ADDRESS)
        && !isFree(scale, rest)) {
      add(variable, scale, rest, 0);
    }
    if (use.kind() == Use.Kind.ADDRESS) {
      addWithGlobal(variable, scale, rest);
      addWithScaledRest(variable, rest);
    }
    if (problem.pressure().spare() < problem.uses().all().size()
        && rest.isPointer()
        && rest.terms() > 1) {
      // Apart, a base and an offset may each be shared with other uses.
      Register pointer = registers.of(Sum.of(width, 0).withBase(rest.base()));
      Formula formula =
          pointer == null ? null : add(variable, scale, symbolic.withBase(null), constant);
      if (formula != null) {
        formula.bases.add(0, pointer);
      }
    }
  }

  /** Whether a constant costs nothing as an immediate, and no existing value includes it. */
  private boolean isFree(long scale, Sum rest) {
    if (use.kind() != Use.Kind.ADDRESS || rest.atomCount() > 0) {
      return false;
    }
    for (Use.Place place : use.places()) {
      long offset = rest.constant() + place.offset();
      AddressMode mode = AddressMode.of(true, rest.isPointer() ? scale : 0, offset);
      if (!problem.prices().target().isLegalAddress(mode, place.bytes())) {
        return false;
      }
    }
    return true;
  }

  private void addWithGlobal(Register variable, long scale, Sum rest) {
    Unknown base = rest.base();
    if (base == null
        || !(base.value() instanceof GlobalVariable global)
        || global.isThreadLocal()) {
      return;
    }
    Sum others = rest.withBase(null).withConstant(0);
    AddressMode mode = new AddressMode(problem.prices().symbols(), true, scale, rest.constant());
    if (problem.prices().target().isLegalAddress(mode, use.first().bytes())) {
      Formula formula = add(variable, scale, others, rest.constant());
      if (formula != null) {
        formula.global = global;
      }
    }
  }

  /** A moving pointer with an invariant index, which the access scales. */
  private void addWithScaledRest(Register variable, Sum rest) {
    if (!variable.value().isPointer() || rest.atomCount() != 1 || rest.factor(0) < 2) {
      return;
    }
    AddressMode mode = AddressMode.of(true, rest.factor(0), rest.constant());
    Register index =
        problem.prices().target().isLegalAddress(mode, use.first().bytes())
            ? registers.of(Sum.of(rest.atom(0)))
            : null;
    Formula formula =
        index == null ? null : add(index, rest.factor(0), Sum.of(width, 0), rest.constant());
    if (formula != null) {
      formula.bases.add(variable);
    }
  }

  private void addChained() {
    Use.Place previous = use.previous();
    if (previous != null) {
      Sum link =
          use.value().start().plus(problem.inductions().linear(previous.value()).start(), -1);
      Formula formula = add(null, 0, link.withConstant(0), link.constant());
      if (formula != null) {
        formula.previous = previous;
      }
    }
  }

  /** After a counted loop, a value needs no variable at all. */
  private void addFinalValue() {
    if (use.kind() != Use.Kind.AFTER || problem.loop().exiting().size() != 1) {
      return;
    }
    for (Use other : problem.uses().all()) {
      if (other.kind() == Use.Kind.ZERO && other.test().iteration() != null) {
        Sum step = use.value().step();
        Sum last = use.value().start().plus(Tests.distance(problem, other, step), 1);
        last = other.isIncremented() ? last.plus(step, -1) : last;
        add(null, 0, last.withConstant(0), last.constant());
      }
    }
  }

  /** Floating-point addition is exact on integers that all fit the significand. */
  private void addShadow() {
    Instruction conversion = use.first().user();
    Linear value = use.value();
    if (use.kind() != Use.Kind.CONVERSION
        || !value.step().isConstant()
        || !(conversion.type() instanceof FloatType type)
        || !problem.prices().target().isLegal(type)) {
      return;
    }
    int digits =
        switch (type.format()) {
          case FLOAT -> 24;
          case DOUBLE -> 53;
          default -> 0;
        };
    boolean signed = conversion.opcode() == Opcode.SITOFP;
    ScalarEvolution evolution = problem.inductions().evolution();
    Expr integer = evolution.expression(use.first().value());
    Range range = evolution.range(integer);
    long step = value.step().constant();
    boolean steady =
        (signed || range.isNonNegative())
            ? NoWrap.has(evolution.flags(integer), NoWrap.SIGNED)
            : step > 0 && NoWrap.has(evolution.flags(integer), NoWrap.UNSIGNED);
    if (digits > 0
        && steady
        && Sum.wrap(step, digits) == step
        && (width <= digits || range.fits(digits, signed))) {
      Formula formula = new Formula(width);
      formula.shadow = true;
      out.add(formula);
    }
  }

  /** Adds {@code rest + scale * scaled + offset}, unless the rest cannot be computed. */
  private @Nullable Formula add(@Nullable Register scaled, long scale, Sum rest, long offset) {
    Formula formula = new Formula(width);
    if (!rest.isZero()) {
      Register base = registers.of(rest);
      if (base == null) {
        return null;
      }
      formula.bases.add(base);
    }
    formula.scaled = scaled;
    formula.scale = scale;
    formula.offset = offset;
    out.add(formula);
    return formula;
  }
}
