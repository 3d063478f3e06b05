package org.philog.analysis.targets;

import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.philog.ir.Argument;
import org.philog.ir.Call;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.IntType;
import org.philog.ir.Opcode;
import org.philog.ir.Type;
import org.philog.ir.Value;
import org.philog.ir.VectorType;

/** The target that a file describes. */
final class DescribedTarget implements Target {
  private final TargetFile file;
  private final Registers registers;
  private final CostTable table;
  private final InstructionCosts instructions;
  private final Set<String> inlineFunctions;
  private final Set<String> divergent;
  private final Set<String> uniform;

  DescribedTarget(TargetFile file) {
    this.file = file;
    this.registers =
        new Registers(file.widths("integers"), file.widths("floats"), file.number("vector-bits"));
    this.table = new CostTable(file.costs, registers);
    this.instructions = new InstructionCosts(this, table, file.words("free-intrinsics"));
    this.inlineFunctions = file.words("inline-functions");
    this.divergent = file.words("divergent");
    this.uniform = file.words("uniform");
  }

  @Override
  public String name() {
    return file.settings.getOrDefault("name", "");
  }

  @Override
  public Cost cost(Instruction instruction) {
    return instructions.of(instruction);
  }

  @Override
  public Cost operationCost(Opcode opcode, Type type) {
    return table.of(opcode.keyword(), "", Shape.of(type));
  }

  @Override
  public Cost castCost(Opcode opcode, Type from, Type to) {
    return instructions.ofCast(opcode, "", from, to);
  }

  @Override
  public Cost intrinsicCost(String name, Type type) {
    return instructions.ofIntrinsic(name, "", type);
  }

  @Override
  public Cost callCost(int arguments) {
    return table.once("call", "", new Shape('p', 64, 0)).plus(Cost.of(arguments));
  }

  @Override
  public Cost maskedAccessCost(Opcode opcode, VectorType type, boolean scattered) {
    String whole = opcode == Opcode.LOAD ? "load" : "store";
    String apart = opcode == Opcode.LOAD ? "gather" : "scatter";
    return intrinsicCost("llvm.masked." + (scattered ? apart : whole), type);
  }

  @Override
  public Cost interleavedAccessCost(Opcode opcode, VectorType member, int factor) {
    Cost accesses = operationCost(opcode, member).times(factor);
    if (factor <= Math.max(1, file.number("interleaved-access"))) {
      return accesses;
    }
    // Each member is gathered from, or spread over, all the others.
    return accesses.plus(shuffleCost(Shuffle.TWO_SOURCES, member).times(factor * (factor - 1L)));
  }

  @Override
  public Cost elementCost(Opcode opcode, VectorType type, long lane) {
    return table.once(
        opcode.keyword(), lane < 0 ? "variable" : lane == 0 ? "first" : "", Shape.of(type));
  }

  @Override
  public Cost shuffleCost(Shuffle kind, VectorType type) {
    return kind == Shuffle.IDENTITY
        ? Cost.FREE
        : table.of("shufflevector", kind.form, Shape.of(type));
  }

  @Override
  public int immediateCost(long value) {
    int bits = value == 0 ? 0 : Long.SIZE + 1 - Long.numberOfLeadingZeros(value ^ (value >> 63));
    int chunk = file.number("immediate-bits");
    return (bits + chunk - 1) / chunk;
  }

  @Override
  public int immediateCost(Opcode user, long value) {
    boolean fits =
        switch (user) {
          case ADD, GETELEMENTPTR -> isLegalAddImmediate(value);
          case SUB -> isLegalAddImmediate(-value);
          case ICMP -> isLegalCompareImmediate(value);
          case AND, OR, XOR -> file.immediates("logic-immediates").contains(value, 0);
          case SHL, LSHR, ASHR -> true;
          default -> false;
        };
    return fits ? 0 : immediateCost(value);
  }

  @Override
  public boolean isLegalAddImmediate(long value) {
    return file.immediates("add-immediates").contains(value, 0);
  }

  @Override
  public boolean isLegalCompareImmediate(long value) {
    return file.immediates("compare-immediates").contains(value, 0);
  }

  @Override
  public int scaleCost(AddressMode mode, long bytes) {
    int cost = cheapestRule(mode, bytes);
    if (cost < 0 && !mode.hasBase() && mode.scale() > 0) {
      // The index can serve as the base as well: 3 * i is i + 2 * i.
      return cheapestRule(
          new AddressMode(mode.symbol(), true, mode.scale() - 1, mode.offset()), bytes);
    }
    return cost;
  }

  private int cheapestRule(AddressMode mode, long bytes) {
    int cheapest = -1;
    for (AddressRule rule : file.addresses) {
      if ((cheapest < 0 || rule.cost() < cheapest) && rule.allows(mode, bytes)) {
        cheapest = rule.cost();
      }
    }
    return cheapest;
  }

  @Override
  public int addressCost(AddressMode mode, long bytes) {
    boolean symbol = mode.symbol() != AddressMode.Symbol.NONE;
    int forSymbol = !symbol ? 0 : mode.hasBase() ? 2 : 1;
    int forOffset = mode.offset() == 0 ? 0 : 1 + immediateCost(Opcode.ADD, mode.offset());
    int forIndex = mode.scale() == 0 ? 0 : mode.scale() == 1 ? 1 : 2;
    int fewest = forSymbol + forOffset + forIndex;
    // Each subset of the three parts may be added to the base beforehand.
    for (int moved = 0; moved < 8; moved++) {
      AddressMode rest =
          new AddressMode(
              (moved & 1) == 0 ? mode.symbol() : AddressMode.Symbol.NONE,
              mode.hasBase() || moved != 0,
              (moved & 2) == 0 ? mode.scale() : 0,
              (moved & 4) == 0 ? mode.offset() : 0);
      int cost = (moved & 1) * forSymbol + (moved >> 1 & 1) * forIndex + (moved >> 2) * forOffset;
      if (isLegalAddress(rest, bytes)) {
        fewest = Math.min(fewest, moved == 0 ? 0 : Math.max(1, cost));
      }
    }
    return fewest;
  }

  @Override
  public boolean isLegalPostIncrement(long step) {
    return file.immediates("post-increments").contains(step, 0);
  }

  @Override
  public boolean isLegal(Type type) {
    Type scalar = type.scalar();
    return (scalar.isInteger() || scalar.isFloat() || scalar.isPointer())
        && Target.super.isLegal(type);
  }

  @Override
  public Legalization legalize(Type type) {
    Registers.Fit fit = registers.fit(Shape.of(type));
    return new Legalization(fit.action(), fit.parts(), fit.register().name());
  }

  @Override
  public boolean isTruncationFree(Type from, Type to) {
    return file.is("free-truncation", "yes")
        && from instanceof IntType wide
        && to instanceof IntType narrow
        && narrow.bits() < wide.bits();
  }

  @Override
  public int registers(boolean vector) {
    return file.number(vector ? "vector-registers" : "registers");
  }

  @Override
  public int registerBits(boolean vector) {
    return registers.bits(vector);
  }

  @Override
  public boolean isLoweredToCall(Function function) {
    return !function.isIntrinsic()
        && (function.linkage().isLocal() || !inlineFunctions.contains(function.name()));
  }

  @Override
  public boolean hasFastPopulationCount() {
    return file.is("population-count", "yes");
  }

  @Override
  public boolean hasFastSquareRoot(Type type) {
    return file.words("fast-square-root").contains(Shape.of(type).element().name());
  }

  @Override
  public boolean buildsLookupTables() {
    return file.is("lookup-tables", "yes");
  }

  @Override
  public boolean isProfitableToHoist(Instruction instruction) {
    return file.is("hoisting", "yes");
  }

  @Override
  public Unrolling unrolling() {
    return new Unrolling(
        file.is("unroll-partial", "yes"),
        file.is("unroll-runtime", "yes"),
        file.number("unroll-threshold"));
  }

  @Override
  public int interleaveFactor() {
    return file.number("interleave-factor");
  }

  @Override
  public boolean areInlineCompatible(Function caller, Function callee) {
    if (attribute(caller, "target-features").equals(attribute(callee, "target-features"))) {
      return !file.is("inline-features", "equal")
          || attribute(caller, "target-cpu").equals(attribute(callee, "target-cpu"));
    }
    return file.is("inline-features", "subset") && features(caller).containsAll(features(callee));
  }

  private static String attribute(Function function, String name) {
    return Objects.requireNonNullElse(function.attributes().argument(name), "");
  }

  private static Set<String> features(Function function) {
    Set<String> features = new HashSet<>();
    for (String feature : attribute(function, "target-features").split(",")) {
      if (feature.startsWith("+")) {
        features.add(feature.substring(1));
      } else if (feature.startsWith("-")) {
        features.remove(feature.substring(1));
      }
    }
    return features;
  }

  @Override
  public boolean hasBranchDivergence() {
    return !divergent.isEmpty();
  }

  @Override
  public boolean isDivergenceSource(Value value) {
    return isListed(value, divergent);
  }

  @Override
  public boolean isAlwaysUniform(Value value) {
    return isListed(value, uniform);
  }

  private static boolean isListed(Value value, Set<String> list) {
    if (value instanceof Argument argument) {
      // All threads of a kernel get the same arguments.
      return list.contains("argument")
          && !argument.function().callingConvention().endsWith("_kernel");
    }
    if (value instanceof Call call && call.callee() instanceof Function callee) {
      if (callee.isIntrinsic()) {
        return !InstructionCosts.listedPrefix(callee.name(), list).isEmpty();
      }
      if (list.contains(callee.identifier())) {
        return true;
      }
    }
    return value instanceof Instruction instruction
        && list.contains(instruction.opcode().keyword());
  }

  @Override
  public Map<String, String> settings() {
    return Collections.unmodifiableMap(file.settings);
  }
}
