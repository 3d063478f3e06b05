package org.philog.proof.slice;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Block;
import org.philog.ir.Instruction;
import org.philog.ir.Phi;
import org.philog.ir.Value;

/**
 * That {@code replacement} refines {@code original} just before {@code place}. Instructions that
 * are in no block are the new code.
 *
 * @param entered for a phi, the block that control is about to enter from the end of {@code
 *     place}'s. In the new code, that block's phis stand for what they take on this edge
 */
record Claim(Value original, Value replacement, Instruction place, @Nullable Block entered) {
  /** One claim for an instruction, or one for each edge to a phi. */
  static List<Claim> of(Instruction original, Value replacement, Premises premises) {
    if (!(original instanceof Phi phi)) {
      return List.of(new Claim(original, replacement, original, null));
    }
    List<Claim> claims = new ArrayList<>();
    boolean isSteady = !mentionsPhiOf(phi.block(), replacement, new HashSet<>());
    for (int n = 0; n < phi.incomingCount(); n++) {
      // A phi that keeps its value keeps the replacement's too, unless that has changed.
      if ((phi.incomingValue(n) != phi || !isSteady)
          && premises.isReachable(phi.incomingBlock(n))) {
        claims.add(
            new Claim(
                phi.incomingValue(n), replacement, phi.incomingBlock(n).terminator(), phi.block()));
      }
    }
    return claims;
  }

  private static boolean mentionsPhiOf(Block block, Value value, Set<Value> seen) {
    if (!(value instanceof Instruction instruction) || !seen.add(value)) {
      return false;
    }
    return instruction.isPlaced()
        ? instruction.block() == block
        : instruction.operands().stream().anyMatch(operand -> mentionsPhiOf(block, operand, seen));
  }

  /** What an operand of the new code is at {@link #place}. */
  Value translated(Value value) {
    return value instanceof Phi phi && phi.block() == entered
        ? phi.valueFrom(place.block())
        : value;
  }

  /** Whether this is the instruction that goes away, so that nothing else sees its choices. */
  boolean replaces(Value value) {
    return entered == null && value == original;
  }
}
