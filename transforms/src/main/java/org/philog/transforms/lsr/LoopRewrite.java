package org.philog.transforms.lsr;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.philog.analysis.lsr.model.Use;
import org.philog.analysis.lsr.recipe.Sum;
import org.philog.analysis.lsr.search.Formula;
import org.philog.analysis.lsr.search.Register;
import org.philog.analysis.lsr.search.Solution;
import org.philog.analysis.scev.flow.Loop;
import org.philog.ir.Block;
import org.philog.ir.Builder;
import org.philog.ir.Compare;
import org.philog.ir.FloatConstant;
import org.philog.ir.FloatType;
import org.philog.ir.Instruction;
import org.philog.ir.Phi;
import org.philog.ir.Value;

/**
 * Carries out one solution. {@code for (i = 0; i != n; i++) p[3 * i] = 0} may become {@code q = p +
 * 3 * n; for (j = -3 * n; j != 0; j += 3) q[j] = 0}.
 *
 * <p>Each operand gets a value that equals its old one in wrapping arithmetic, and so wherever the
 * old one was not poison. The old induction values are not touched: they die when their users are
 * gone, so a use that is missed costs time but changes no result.
 */
final class LoopRewrite {
  private final Solution solution;
  private final Loop loop;
  private final Map<Register, Integer> flags = new HashMap<>();
  private final FormulaWriter writer;

  /** Asks the analysis its last questions, so it must come before any change to the function. */
  LoopRewrite(Solution solution) {
    this.solution = solution;
    loop = solution.problem().loop();
    writer = new FormulaWriter(loop.header().block().module().types());
    for (Register variable : solution.variables()) {
      flags.put(variable, solution.incrementFlags(variable));
    }
  }

  void apply(LoopForms forms, Expander expander) {
    for (int i = 0; i < solution.uses().size(); i++) {
      for (Register register : solution.formula(i).registers()) {
        if (!writer.values.containsKey(register)) {
          Value start = expander.expand(solution.recipe(register.value().start()));
          writer.values.put(
              register,
              register.isVariable() ? expander.startVariable(loop, start, "lsr.iv") : start);
        }
      }
    }
    rewriteAccesses();
    rewriteUses(forms, expander, false);
    addIncrements(forms, expander);
    rewriteUses(forms, expander, true);
    new LaterUses(solution, forms, writer).rewrite();
    if (!solution.variables().isEmpty()) {
      new DebugValues(solution, writer.values, forms.preheader(loop)).rescue();
    }
  }

  /** A link of a chain reads the address of the access before it, which is in an earlier use. */
  private void rewriteAccesses() {

    for (int i = 0; i < solution.uses().size(); i++) {
      Use use = solution.uses().get(i);
      if (use.kind() == Use.Kind.ADDRESS) {
        rewriteAccesses(use, solution.formula(i));
      }
    }
  }

  private void rewriteAccesses(Use use, Formula formula) {
    Block block = null;
    Value part = null;
    for (Use.Place place : use.places()) {
      Builder at = Builder.before(place.user());
      if (!place.user().block().equals(block)) {
        block = place.user().block();
        part = writer.variablePart(at, use, formula);
      }
      Value address = writer.finish(at, formula, part, place.offset(), place.value().type());
      place.user().setOperand(place.operand(), address);
    }
  }

  private void rewriteUses(LoopForms forms, Expander expander, boolean incremented) {
    for (int i = 0; i < solution.uses().size(); i++) {
      Use use = solution.uses().get(i);
      Formula formula = solution.formula(i);
      if (use.isIncremented() != incremented
          || use.kind() == Use.Kind.ADDRESS
          || use.kind() == Use.Kind.AFTER) {
        continue;
      }
      if (use.kind() == Use.Kind.ZERO) {
        Compare old = use.test().compare();
        old.replaceAllUsesWith(writer.comparison(Builder.before(old), use, formula));
      } else if (formula.isShadow()) {
        addShadow(use, forms, expander);
      } else {
        rewriteValue(use, formula);
      }
    }
  }

  private void rewriteValue(Use use, Formula formula) {
    Instruction first = use.first().user();
    Block block = use.isIncremented() ? first.block() : use.site().block();
    boolean inBlock = !(first instanceof Phi) && first.block().equals(block);
    Value value = writer.value(Builder.before(inBlock ? first : block.terminator()), use, formula);
    for (Use.Place place : use.places()) {
      if (place.user() instanceof Phi phi) {
        phi.replaceOperand(place.value(), value);
      } else {
        place.user().setOperand(place.operand(), value);
      }
    }
  }

  private void addShadow(Use use, LoopForms forms, Expander expander) {
    Instruction conversion = use.first().user();
    FloatType type = (FloatType) conversion.type();
    Value integer = expander.expand(solution.recipe(use.value().start()));
    Value start = expander.ahead(loop).cast(conversion.opcode(), integer, type, "lsr.first");
    Phi shadow = expander.startVariable(loop, start, "lsr.shadow");
    for (Block latch : forms.latches(loop)) {
      expander.increment(
          shadow, FloatConstant.of(type, (double) use.value().step().constant()), latch);
    }
    conversion.replaceAllUsesWith(shadow);
  }

  /** The tested variable goes last, and the test right after it, which then reads its flags. */
  private void addIncrements(LoopForms forms, Expander expander) {
    List<Register> variables = new ArrayList<>(solution.variables());
    for (int i = 0; i < solution.uses().size(); i++) {
      Register tested = solution.formula(i).scaled();
      if (solution.uses().get(i).kind() == Use.Kind.ZERO
          && solution.uses().get(i).isIncremented()
          && variables.remove(tested)) {
        variables.add(tested);
      }
    }
    List<Block> latches = forms.latches(loop);
    for (Register variable : variables) {
      Sum step = variable.value().step();
      Phi phi = (Phi) requireNonNull(writer.values.get(variable));
      for (Block latch : latches) {
        Instruction next = expander.increment(phi, expander.expand(solution.recipe(step)), latch);
        next.setFlags(flags.getOrDefault(variable, 0));
        writer.nextValues.put(variable, next);
      }
    }
    sinkCondition(latches.get(0).terminator());
  }

  private void sinkCondition(Instruction branch) {
    List<Instruction> condition = solution.problem().latchCondition();
    List<Instruction> queue = new ArrayList<>(List.of(branch));
    for (int i = 0; i < queue.size(); i++) {
      for (Value operand : queue.get(i).operands()) {
        if (operand instanceof Instruction part && condition.contains(part)) {
          part.insertBefore(queue.get(queue.size() - 1));
          queue.add(part);
        }
      }
    }
  }
}
