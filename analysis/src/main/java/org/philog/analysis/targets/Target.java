package org.philog.analysis.targets;

import java.util.Map;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.Opcode;
import org.philog.ir.Type;
import org.philog.ir.Value;
import org.philog.ir.VectorType;

/**
 * What a processor can do, and what it costs. {@link Targets} makes one from a data file. No answer
 * bears on what a program means, only on what is worth doing. Threads may share a target.
 */
public interface Target {
  String name();

  /** The cost of any instruction, call or intrinsic, in view of its operands and users. */
  Cost cost(Instruction instruction);

  /** Of an arithmetic, comparing, selecting or plain memory operation on unknown operands. */
  Cost operationCost(Opcode opcode, Type type);

  Cost castCost(Opcode opcode, Type from, Type to);

  /** {@code name} has no type suffix: {@code llvm.ctpop}, {@code llvm.vector.reduce.add}. */
  Cost intrinsicCost(String name, Type type);

  /** Of a call that passes so many arguments. */
  Cost callCost(int arguments);

  /** Of a masked load or store; with {@code scattered}, through a vector of pointers. */
  Cost maskedAccessCost(Opcode opcode, VectorType type, boolean scattered);

  /** Of loading or storing {@code factor} vectors whose elements alternate in memory. */
  Cost interleavedAccessCost(Opcode opcode, VectorType member, int factor);

  /** Of an extractelement or insertelement; {@code lane} is -1 where it varies. */
  Cost elementCost(Opcode opcode, VectorType type, long lane);

  Cost shuffleCost(Shuffle kind, VectorType type);

  /** Of reducing a vector by {@code add}, {@code fmul}, {@code smax} or their like. */
  default Cost reductionCost(String operation, VectorType type) {
    return intrinsicCost("llvm.vector.reduce." + operation, type);
  }

  /** The instructions that it takes to put an integer in a register. */
  int immediateCost(long value);

  /** As {@link #immediateCost(long)}, but 0 where {@code user} can hold it as an operand. */
  int immediateCost(Opcode user, long value);

  boolean isLegalAddImmediate(long value);

  boolean isLegalCompareImmediate(long value);

  /** Whether one load or store of so many bytes can use the address; 0 bytes if unknown. */
  default boolean isLegalAddress(AddressMode mode, long bytes) {
    return scaleCost(mode, bytes) >= 0;
  }

  /** What the address's index adds to the cost of an access; -1 if the address is not legal. */
  int scaleCost(AddressMode mode, long bytes);

  /** The instructions that must compute part of an address before an access can use it. */
  int addressCost(AddressMode mode, long bytes);

  /** Whether a load or store can also add {@code step} to its base register. */
  boolean isLegalPostIncrement(long step);

  /** Whether one register holds the type as it is. */
  default boolean isLegal(Type type) {
    return legalize(type).action() == Legalization.Action.LEGAL;
  }

  Legalization legalize(Type type);

  boolean isTruncationFree(Type from, Type to);

  /** How many general or vector registers there are. */
  int registers(boolean vector);

  /** Their width; 0 for the vector registers of a target without any. */
  int registerBits(boolean vector);

  /** Whether calling the function takes a real call, rather than a few instructions. */
  boolean isLoweredToCall(Function function);

  boolean hasFastPopulationCount();

  boolean hasFastSquareRoot(Type type);

  /** Whether a switch is worth turning into a table of values. */
  boolean buildsLookupTables();

  /** Whether it pays to move the instruction up, away from its users. */
  boolean isProfitableToHoist(Instruction instruction);

  /** How far loops are worth unrolling. */
  record Unrolling(boolean partial, boolean runtime, int threshold) {}

  Unrolling unrolling();

  /** How many turns of a vector loop are worth running side by side. */
  int interleaveFactor();

  /** Whether the callee's code can run where the caller's does, by their processor features. */
  boolean areInlineCompatible(Function caller, Function callee);

  /** Whether threads that run in step can part ways at a branch, as on a GPU. */
  boolean hasBranchDivergence();

  /** Whether the value may differ among those threads even if its operands do not. */
  boolean isDivergenceSource(Value value);

  /** Whether the value is the same in all those threads whatever its operands. */
  boolean isAlwaysUniform(Value value);

  /** The settings of the target's file, other than costs and addresses, as text. */
  Map<String, String> settings();
}
