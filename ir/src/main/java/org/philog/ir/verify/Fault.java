package org.philog.ir.verify;

import org.jspecify.annotations.Nullable;
import org.philog.ir.GlobalValue;
import org.philog.ir.Instruction;
import org.philog.ir.IrException;

/**
 * A way in which a module is not well formed.
 *
 * @param global the function or other global that has the fault
 * @param instruction the instruction at fault, if one is
 */
public record Fault(GlobalValue global, @Nullable Instruction instruction, String reason) {
  /** The fault as an error of the input, at its line. */
  public IrException asInputError() {
    int offset =
        instruction != null && instruction.sourceOffset() >= 0
            ? instruction.sourceOffset()
            : global.sourceStart();
    return global.module().source().error(offset, reason);
  }

  @Override
  public String toString() {
    return (instruction == null ? global : instruction) + ": " + reason;
  }
}
