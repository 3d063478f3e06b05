package org.philog.analysis.lsr.model;

import java.util.List;
import org.philog.analysis.scev.flow.Loop;
import org.philog.analysis.scev.flow.Site;
import org.philog.analysis.targets.AddressMode;
import org.philog.ir.Instruction;
import org.philog.ir.Opcode;

/**
 * All that is known of one loop before the search.
 *
 * @param latchCondition the instructions that serve only the latch's branch
 */
public record Problem(
    Inductions inductions,
    Uses uses,
    List<Instruction> latchCondition,
    Prices prices,
    Weights weights,
    Pressure pressure,
    Setup setup) {

  public static Problem of(Inductions inductions, UseRows rows, Prices prices) {
    Uses uses = new Uses(inductions, rows, prices);
    Weights weights = new Weights(inductions);
    Pressure pressure = new Pressure(inductions, uses, weights, prices.target());
    Setup setup = new Setup(inductions, prices);
    return new Problem(inductions, uses, rows.latchCondition, prices, weights, pressure, setup);
  }

  public Loop loop() {
    return inductions.loop();
  }

  /** A cost as one number: instructions for each iteration. */
  public double total(Cost cost) {
    return cost.total(weights.iterations(), pressure.spare());
  }

  /** The price of a use whose value is a variable's own register. */
  public double handOver(Use use) {
    double price = 0;
    for (Use.Place place : use.places()) {
      price =
          Math.max(
              price,
              switch (place.user().opcode()) {
                case PHI, CALL, INVOKE -> use.kind() == Use.Kind.AFTER ? 0 : 1;
                case SUB, MUL, SHL, LSHR, ASHR, AND, OR, XOR, SELECT -> prices.copy();
                case UDIV, SDIV, UREM, SREM -> prices.copy();
                default -> 0;
              });
    }
    return price;
  }

  /** Whether an access in this block, straight through a variable, can also increment it. */
  public boolean canStep(Linear variable, Site site) {
    return variable.step().isConstant()
        && prices.target().isLegalPostIncrement(variable.step().constant())
        && loop().latches().equals(List.of(site));
  }

  /** Whether every user is an address, which can take a constant for nothing. */
  public boolean absorbsOffset(Use use, long offset) {
    for (Use.Place place : use.places()) {
      if (place.user().opcode() != Opcode.GETELEMENTPTR) {
        return false;
      }
    }
    return prices.target().isLegalAddress(AddressMode.of(true, 1, offset), 1);
  }
}
