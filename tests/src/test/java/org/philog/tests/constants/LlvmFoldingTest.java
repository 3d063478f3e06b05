package org.philog.tests.constants;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.philog.ir.Constant;
import org.philog.ir.FloatConstant;
import org.philog.ir.FloatType;
import org.philog.ir.Function;
import org.philog.ir.IntConstant;
import org.philog.ir.IntType;
import org.philog.ir.IrModule;
import org.philog.ir.Type;
import org.philog.ir.Types;
import org.philog.ir.Value;
import org.philog.ir.fold.ConstantFolder;
import org.philog.ir.text.IrPrinter;
import org.philog.ir.text.IrReader;
import org.philog.tests.support.Tools;

/** Where both LLVM and philog fold a random instruction to a number, it is the same number. */
class LlvmFoldingTest {
  private static final long SEED = Long.getLong("seed", 2008);
  private static final int FUNCTIONS = Integer.getInteger("functions", 3000);
  private static final List<FloatType.Format> FORMATS =
      List.of(FloatType.Format.values()).subList(0, FloatType.Format.PPC_FP128.ordinal());
  private static final List<String> FLOAT_BINARY = List.of("fadd", "fsub", "fmul", "fdiv", "frem");
  private static final List<String> FLOAT_PREDICATES = List.of("olt", "ule", "one", "ueq", "ogt");
  private static final List<String> FLOAT_INTRINSICS =
      List.of(
          "floor/1",
          "ceil/1",
          "trunc/1",
          "round/1",
          "roundeven/1",
          "fabs/1",
          "copysign/2",
          "minimum/2",
          "maxnum/2",
          "fma/3");
  private static final List<String> INTEGER_INTRINSICS =
      List.of(
          "ctpop/1",
          "bitreverse/1",
          "smin/2",
          "umax/2",
          "sadd.sat/2",
          "usub.sat/2",
          "fshl/3",
          "fshr/3");

  private final RandomIntegers random = new RandomIntegers(SEED);
  private final Types types = new IrModule().types();
  private final Set<String> declarations = new LinkedHashSet<>();

  @Test
  void agreesWithLlvm(@TempDir Path folder) throws IOException {
    Path opt = Tools.require("opt-22");
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < FUNCTIONS; i++) {
      text.append(function("@f" + i));
    }
    Path file = Files.writeString(folder.resolve("in.ll"), text + String.join("\n", declarations));
    IrModule ours = IrReader.parse(Files.readString(file));
    IrModule theirs =
        IrReader.parse(Tools.run(opt, "-S", "-passes=instsimplify", file).succeeded());
    int compared = 0;
    for (Function function : ours.definitions()) {
      Constant folded = ConstantFolder.fold(requireNonNull(function.entry().first()));
      Value expected =
          requireNonNull(theirs.function(function.name())).entry().terminator().operand(0);
      if (isNumber(folded) && isNumber(expected)) {
        compared++;
        assertThat(requireNonNull(folded).reference())
            .as(() -> "seed " + SEED + ":\n" + IrPrinter.print(function))
            .isEqualTo(expected.reference());
      }
    }
    assertThat(compared).isGreaterThan(FUNCTIONS * 3 / 4);
  }

  private static boolean isNumber(@Nullable Value value) {
    return value instanceof IntConstant || value instanceof FloatConstant;
  }

  private String function(String name) {
    FloatType real = types.floating(random.pick(FORMATS));
    FloatType other = types.floating(random.pick(FORMATS));
    IntType integer = types.integer(random.pick(List.of(7, 32, 64, 65, 128, 200)));
    return switch (random.random.nextInt(9)) {
      case 0, 1, 2 -> define(name, real, random.pick(FLOAT_BINARY) + pair(real));
      case 3 -> define(name, types.bool(), "fcmp " + random.pick(FLOAT_PREDICATES) + pair(real));
      case 4 -> {
        String resize = other.bits() < real.bits() ? "fptrunc" : "fpext";
        yield cast(name, other.bits() == real.bits() ? "bitcast" : resize, real, other);
      }
      case 5 ->
          random.random.nextBoolean()
              ? cast(name, random.pick(List.of("sitofp", "uitofp")), integer, real)
              : cast(name, random.pick(List.of("fptosi", "fptoui")), real, integer);
      case 6 -> call(name, random.pick(FLOAT_INTRINSICS), real);
      case 7 -> call(name, random.pick(INTEGER_INTRINSICS), integer);
      default -> define(name, integer, random.binary() + pair(integer));
    };
  }

  private static String define(String name, Type type, String instruction) {
    return "define %s %s() {\n%%r = %s\nret %s %%r\n}\n".formatted(type, name, instruction, type);
  }

  private String cast(String name, String opcode, Type from, Type to) {
    return define(name, to, opcode + " " + number(from).typedReference() + " to " + to);
  }

  private String call(String name, String intrinsicAndArity, Type type) {
    String[] parts = intrinsicAndArity.split("/", -1);
    String suffix =
        type.toString().equals("bfloat") ? "bf16" : (type.isFloat() ? "f" : "i") + bits(type);
    String callee = type + " @llvm." + parts[0] + "." + suffix;
    StringBuilder arguments = new StringBuilder(number(type).typedReference());
    for (int i = 1; i < Integer.parseInt(parts[1]); i++) {
      arguments.append(", ").append(number(type).typedReference());
    }
    declarations.add(
        "declare "
            + callee
            + "("
            + type
            + (", " + type).repeat(Integer.parseInt(parts[1]) - 1)
            + ")");
    return define(name, type, "call " + callee + "(" + arguments + ")");
  }

  private String pair(Type type) {
    return " " + number(type).typedReference() + ", " + number(type).reference();
  }

  private static int bits(Type type) {
    return type instanceof IntType integer ? integer.bits() : ((FloatType) type).bits();
  }

  private Constant number(Type type) {
    BigInteger bits = new BigInteger(bits(type), random.random);
    if (type instanceof IntType integer) {
      return IntConstant.of(integer, bits.shiftRight(random.random.nextInt(2) * (bits(type) - 6)));
    }
    FloatType real = (FloatType) type;
    int exponentBits = List.of(5, 8, 8, 11, 15, 15).get(real.format().ordinal());
    int stored = real.bits() - 1 - exponentBits;
    int most = (1 << exponentBits) - 2;
    int near = random.pick(List.of(0, most / 2, most / 2, most / 2 + 8, most));
    int exponent = Math.max(0, Math.min(most, near + random.random.nextInt(7) - 3));
    int zeros = random.random.nextInt(2) * random.random.nextInt(stored);
    BigInteger fraction = new BigInteger(stored - zeros, random.random).shiftLeft(zeros);
    if (real.format() == FloatType.Format.X86_FP80) {
      fraction = exponent == 0 ? fraction.clearBit(stored - 1) : fraction.setBit(stored - 1);
    }
    int signAndExponent = (random.random.nextInt(2) << exponentBits) | exponent;
    return FloatConstant.ofBits(
        real, BigInteger.valueOf(signAndExponent).shiftLeft(stored).or(fraction));
  }
}
