package org.philog.analysis.dependence;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.ScalarEvolution;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Recurrence;
import org.philog.analysis.scev.flow.Loop;
import org.philog.ir.Flag;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.Opcode;
import org.philog.ir.Phi;
import org.philog.ir.Value;

/**
 * Reads machine integers as polynomials over the true integers, under the facts of one place.
 *
 * <p>An instruction with a no-wrap flag is read as exact, so only ask about values that cannot be
 * poison there, such as addresses and branch conditions. Anything else is right in its low bits,
 * and is either proved to fit its type or gets a variable for the times that it wraps.
 */
final class Integers {
  /** How a value's bits are taken. */
  enum Reading {
    SIGNED,
    UNSIGNED,
    /** Any number with the same low bits will do. */
    MODULAR;

    static Reading of(boolean signed) {
      return signed ? SIGNED : UNSIGNED;
    }
  }

  /** Instructions are followed this deep; scalar evolution has the rest. */
  static final int MAX_DEPTH = 24;

  private static final int MAX_TERMS = 32;
  private static final int MAX_DEGREE = 4;

  private record Question(Object subject, Reading reading) {}

  private record Fit(Polynomial value, int width, boolean signed) {}

  final ScalarEvolution evolution;
  final Variables variables;
  final List<Clause> facts;
  private final Map<Object, Polynomial> answers = new HashMap<>();
  private final Map<Set<Variable>, List<Clause>> relevant = new HashMap<>();
  private int depth;

  Integers(ScalarEvolution evolution, Variables variables, List<Clause> facts) {
    this.evolution = evolution;
    this.variables = variables;
    this.facts = facts;
  }

  List<Clause> factsAbout(Set<Variable> seeds) {
    return relevant.computeIfAbsent(seeds, key -> Clause.relevant(facts, key));
  }

  boolean provesAtMost(Polynomial low, Polynomial high) {
    return Solver.proves(facts, low, high);
  }

  /** The value must be an integer that scalar evolution tracks. */
  Polynomial read(Value value, Reading reading) {
    if (value instanceof IntConstant constant) {
      return Polynomial.of(reading == Reading.UNSIGNED ? constant.unsigned() : constant.signed());
    }
    Question question = new Question(value, reading);
    Polynomial answer = answers.get(question);
    if (answer == null) {
      depth++;
      answer = translate(value, reading);
      depth--;
      answers.put(question, answer);
    }
    return answer;
  }

  private Polynomial translate(Value value, Reading reading) {
    Expr expr = evolution.expression(value);
    Polynomial found = null;
    if (value instanceof Instruction instruction && depth < MAX_DEPTH) {
      found = reading == Reading.MODULAR ? exact(instruction, Reading.SIGNED) : null;
      found = found != null ? found : exact(instruction, reading);
    }
    if (found != null && isSmall(found)) {
      return found;
    }
    return reading == Reading.MODULAR
        ? modular(expr)
        : fit(read(value, Reading.MODULAR), expr.width(), reading == Reading.SIGNED);
  }

  /** The result from the operands; null where the instruction may wrap in this reading. */
  private @Nullable Polynomial exact(Instruction instruction, Reading reading) {
    if (instruction instanceof Phi phi) {
      return counter(phi, reading);
    }
    if (instruction.operandCount() == 0 || !evolution.isTracked(instruction.operand(0))) {
      return null;
    }
    Value first = instruction.operand(0);
    if (instruction.opcode() == Opcode.ZEXT) {
      return read(first, Reading.of(instruction.has(Flag.NNEG)));
    }
    if (instruction.opcode() == Opcode.SEXT) {
      return reading == Reading.UNSIGNED ? null : read(first, Reading.SIGNED);
    }
    if (!isExact(instruction, reading)) {
      return null;
    }
    return switch (instruction.opcode()) {
      case ADD, OR -> read(first, reading).plus(read(instruction.operand(1), reading));
      case SUB -> read(first, reading).minus(read(instruction.operand(1), reading));
      case MUL -> read(first, reading).times(read(instruction.operand(1), reading));
      case SHL ->
          instruction.operand(1) instanceof IntConstant amount
                  && amount.unsigned().compareTo(BigInteger.valueOf(amount.bits())) < 0
              ? read(first, reading).times(Variables.powerOfTwo(amount.unsigned().intValue()))
              : null;
      default -> read(first, reading);
    };
  }

  private static boolean isExact(Instruction instruction, Reading reading) {
    return switch (instruction.opcode()) {
      case ADD, SUB, MUL, SHL, TRUNC ->
          reading == Reading.MODULAR
              || instruction.has(reading == Reading.SIGNED ? Flag.NSW : Flag.NUW);
      case OR -> instruction.has(Flag.DISJOINT);
      default -> false;
    };
  }

  /** Poison stays in a counter, so one that is not poison has taken only exact steps. */
  private @Nullable Polynomial counter(Phi phi, Reading reading) {
    Induction induction = Induction.of(evolution, phi);
    if (induction == null) {
      return null;
    }
    Loop loop = induction.loop();
    Polynomial step = Polynomial.ZERO;
    Value next = induction.next();
    for (int n = 0; !next.equals(phi); n++) {
      if (n == MAX_DEPTH
          || !(next instanceof Instruction link)
          || !isExact(link, reading)
          || (link.opcode() != Opcode.ADD && link.opcode() != Opcode.SUB)) {
        return null;
      }
      boolean adds = link.opcode() == Opcode.ADD;
      int fixed = adds && isInvariant(link.operand(0), loop) ? 0 : 1;
      if (!isInvariant(link.operand(fixed), loop)) {
        return null;
      }
      step = step.plus(read(link.operand(fixed), reading).times(adds ? 1 : -1));
      next = link.operand(1 - fixed);
    }
    return loop.contains(step.home())
        ? null
        : read(induction.start(), reading).plus(step.times(variables.counter(loop)));
  }

  boolean isInvariant(Value value, Loop loop) {
    return evolution.isTracked(value) && evolution.expression(value).isInvariantIn(loop);
  }

  /** A number with the low bits of an integer expression. */
  Polynomial modular(Expr expr) {
    Polynomial answer = answers.get(expr);
    if (answer == null) {
      answer = structure(expr);
      answer = answer != null && isSmall(answer) ? answer : variables.opaque(expr);
      answers.put(expr, answer);
    }
    return answer;
  }

  private @Nullable Polynomial structure(Expr expr) {
    Bits constant = expr.constant();
    if (constant != null) {
      return Polynomial.of(constant.toBigInteger(true));
    }
    return switch (expr.kind()) {
      case TRUNCATE -> modular(expr.operand(0));
      case ZERO_EXTEND, SIGN_EXTEND -> read(expr.operand(0), expr.kind().isSigned());
      case ADD -> expr.operands().stream().map(this::modular).reduce(Polynomial::plus).orElse(null);
      case MULTIPLY -> product(expr);
      case DIVIDE -> {
        Bits divisor = expr.operand(1).constant();
        yield divisor == null || divisor.isZero()
            ? null
            : variables.quotient(read(expr.operand(0), false), divisor.toBigInteger(false));
      }
      case RECURRENCE ->
          expr instanceof Recurrence recurrence && recurrence.isAffine()
              ? modular(recurrence.start())
                  .plus(modular(recurrence.firstStep()).times(variables.counter(recurrence.loop())))
              : null;
      case SMAX, UMAX, SMIN, UMIN, UMIN_SEQ -> {
        List<Polynomial> operands = new ArrayList<>();
        for (Expr operand : expr.operands()) {
          operands.add(read(operand, expr.kind().isSigned()));
        }
        yield variables.extremum(operands, expr.kind().isMax());
      }
      default -> null;
    };
  }

  private @Nullable Polynomial product(Expr expr) {
    Polynomial product = Polynomial.of(1);
    for (Expr operand : expr.operands()) {
      product = product.times(modular(operand));
      if (!isSmall(product)) {
        return null;
      }
    }
    return product;
  }

  Polynomial read(Expr expr, boolean signed) {
    return fit(modular(expr), expr.width(), signed);
  }

  /** The number of that type which has the low bits of {@code value}. */
  private Polynomial fit(Polynomial value, int width, boolean signed) {
    BigInteger constant = value.constant();
    if (constant != null) {
      return Polynomial.of(Bits.of(width, constant).toBigInteger(signed));
    }
    return answers.computeIfAbsent(
        new Fit(value, width, signed),
        key ->
            provesAtMost(Variables.lowest(width, signed), value)
                    && provesAtMost(value, Variables.highest(width, signed))
                ? value
                : variables.wrapped(value, width, signed));
  }

  private static boolean isSmall(Polynomial value) {
    return value.terms.size() <= MAX_TERMS && value.degree() <= MAX_DEGREE;
  }
}
