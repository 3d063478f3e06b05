package org.philog.analysis.lsr.search;

import java.util.HashSet;
import java.util.Set;
import org.philog.analysis.lsr.model.Cost;
import org.philog.analysis.lsr.model.Prices;
import org.philog.analysis.lsr.model.Problem;
import org.philog.analysis.lsr.model.Use;
import org.philog.analysis.scev.flow.Site;
import org.philog.analysis.targets.AddressMode;
import org.philog.analysis.targets.Target;
import org.philog.ir.Predicate;
import org.philog.ir.Types;

/** Works out what a formula costs at the places of its use, and which registers it is charged. */
final class FormulaCosts {
  private final Problem problem;
  private final Prices prices;
  private final Target target;
  private final Registers registers;

  FormulaCosts(Problem problem, Registers registers) {
    this.problem = problem;
    this.registers = registers;
    prices = problem.prices();
    target = prices.target();
  }

  void price(Use use, Formula formula) {
    for (Register register : formula.registers()) {
      charge(formula, register);
      if (register.step != null) {
        charge(formula, register.step);
      }
    }
    Cost cost = formula.cost;
    double weight = problem.weights().of(use.site());
    if (formula.shadow) {
      cost.instructions = 1 + weight * prices.copy() * 2;
      cost.setup = 2;
      cost.recurrences = 1;
    } else if (use.kind() == Use.Kind.ADDRESS) {
      priceAccesses(use, formula);
    } else {
      Predicate predicate = formula.predicate;
      double price = predicate != null ? test(use, formula, predicate) : value(use, formula);
      price += truncation(use, formula);
      if (use.kind() == Use.Kind.AFTER) {
        cost.setup = price;
      } else {
        cost.instructions = price * weight;
      }
    }
  }

  private static void charge(Formula formula, Register register) {
    if (!formula.charged.contains(register)) {
      formula.charged.add(register);
    }
  }

  private double truncation(Use use, Formula formula) {
    Register scaled = formula.scaled;
    if (scaled == null || scaled.value().width() == formula.width()) {
      return 0;
    }
    Types types = use.first().value().type().types();
    return target.isTruncationFree(
            types.integer(scaled.value().width()), types.integer(formula.width()))
        ? 0
        : 1;
  }

  private double test(Use use, Formula formula, Predicate predicate) {
    boolean fresh =
        use.isIncremented()
            && predicate.isEquality()
            && formula.scale == 1
            && formula.bases.isEmpty()
            && formula.offset == 0
            && formula.scaled != null
            && formula.scaled.value().width() == formula.width()
            && use.first().user().hasOneUse()
            && use.first().user().users().get(0).isTerminator();
    formula.cost.multiplies = formula.scale == 1 ? 0 : 1;
    return prices.comparison(fresh) + prices.sum(0, formula.scale, 0);
  }

  private double value(Use use, Formula formula) {
    long offset = problem.absorbsOffset(use, formula.offset) ? 0 : formula.offset;
    double price = arithmetic(formula, offset);
    price = price == 0 && formula.scaled != null ? problem.handOver(use) : price;
    return price + (use.kind() == Use.Kind.CONVERSION ? prices.product() : 0);
  }

  /** Of computing the whole formula, with this offset, into a register. */
  private double arithmetic(Formula formula, long offset) {
    Cost cost = formula.cost;
    int bases = bases(formula) + (formula.global == null ? 0 : 1);
    cost.adds += Math.max(0, bases - (formula.scaled == null ? 1 : 0)) + (offset == 0 ? 0 : 1);
    cost.multiplies += formula.factor != null || Math.abs(formula.scale) > 1 ? 1 : 0;
    cost.immediates += offset == 0 || target.isLegalAddImmediate(offset) ? 0 : 1;
    return prices.sum(bases, formula.scale, offset)
        + (formula.factor == null ? 0 : prices.product());
  }

  private static int bases(Formula formula) {
    return formula.bases.size() + (formula.previous == null ? 0 : 1);
  }

  private void priceAccesses(Use use, Formula formula) {
    Cost cost = formula.cost;
    int bases = bases(formula);
    boolean plain = formula.scale == 1 && bases == 0;
    long scale = plain ? 0 : formula.scale == 0 && bases > 1 ? 1 : formula.scale;
    int extra = Math.max(0, bases - (formula.scale == 0 ? 2 : 1));
    // A link of a chain makes the access before it keep its address in a register.
    double shared =
        extra
            + (formula.factor == null ? 0 : prices.product())
            + (formula.previous == null ? 0 : 1);
    cost.adds += extra;
    cost.multiplies += formula.factor == null ? 0 : 1;
    AddressMode.Symbol symbol = formula.global == null ? AddressMode.Symbol.NONE : prices.symbols();
    Set<Site> summed = new HashSet<>();
    Site last = null;
    for (Use.Place place : use.places()) {
      long offset = formula.offset + place.offset();
      double price = place.site().equals(last) ? 0 : shared;
      last = place.site();
      int index =
          target.scaleCost(
              new AddressMode(symbol, plain || bases > 0, scale, offset), place.bytes());
      if (index < 0) {
        price += summed.add(last) ? sumOfRegisters(formula, scale, offset, place.bytes()) : 0;
        price += prices.isFreeOffset(offset, place.bytes()) ? 0 : 1;
        cost.immediates += target.isLegalAddImmediate(offset) ? 0 : 1;
      }
      cost.scale += Math.max(0, index);
      cost.instructions += price * problem.weights().of(last);
      Register variable = formula.scaled;
      if (plain
          && offset == 0
          && variable != null
          && formula.factor == null
          && formula.global == null
          && problem.canStep(variable.value(), last)) {
        charge(formula, registers.rebate(variable));
      }
    }
  }

  /** Of what an access cannot do with a formula's registers. */
  private double sumOfRegisters(Formula formula, long scale, long offset, long bytes) {
    if (scale == 0) {
      return 0;
    }
    int bases = Math.min(1, bases(formula));
    formula.cost.multiplies += Math.abs(scale) > 1 ? 1 : 0;
    if (scale != 1 && target.isLegalAddress(AddressMode.of(true, 1, offset), bytes)) {
      // The access still adds the product, and may multiply it by a part of the scale.
      long part = Math.min(8, Long.lowestOneBit(scale));
      boolean splits = part > 0 && target.isLegalAddress(AddressMode.of(true, part, offset), bytes);
      return prices.sum(0, splits ? scale / part : scale, 0);
    }
    formula.cost.adds += bases;
    return prices.sum(bases, scale, 0);
  }
}
