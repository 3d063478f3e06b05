package org.philog.proof;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.philog.ir.Constant;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.IrModule;
import org.philog.ir.Value;
import org.philog.ir.fold.ConstantFolder;

/**
 * The encoding gives each instruction the value that the constant folder gives it. A batch of cases
 * is one function that returns all their results, and it and the folded function refine each other.
 */
class FoldingAgreementTest {
  private static final long SEED = 20_261;

  private final Prover prover = Proofs.prover();

  @AfterEach
  void stopSolver() {
    prover.close();
  }

  /** Instructions on the operands A and B of type T. */
  static List<String> integerInstructions() {
    List<String> all = new ArrayList<>();
    for (String opcode : List.of("add", "sub", "mul", "shl")) {
      Stream.of("", " nsw", " nuw").forEach(flag -> all.add(opcode + flag + " T A, B"));
    }
    for (String opcode : List.of("udiv", "sdiv", "lshr", "ashr")) {
      Stream.of("", " exact").forEach(flag -> all.add(opcode + flag + " T A, B"));
    }
    Stream.of("urem", "srem", "and", "or", "or disjoint", "xor", "icmp samesign ult")
        .forEach(opcode -> all.add(opcode + " T A, B"));
    Stream.of("eq ne ugt uge ult ule sgt sge slt sle".split(" "))
        .forEach(predicate -> all.add("icmp " + predicate + " T A, B"));
    Stream.of("smax smin umax umin sadd.sat uadd.sat ssub.sat usub.sat".split(" "))
        .forEach(name -> all.add("call T @llvm." + name + ".T(T A, T B)"));
    Stream.of("sadd uadd ssub usub smul umul".split(" "))
        .forEach(name -> all.add("call {T, i1} @llvm." + name + ".with.overflow.T(T A, T B)"));
    Stream.of("abs", "ctlz", "cttz")
        .forEach(name -> all.add("call T @llvm." + name + ".T(T A, i1 true)"));
    Stream.of("ctpop", "bitreverse").forEach(name -> all.add("call T @llvm." + name + ".T(T A)"));
    Stream.of("fshl", "fshr")
        .forEach(name -> all.add("call T @llvm." + name + ".T(T A, T 5, T B)"));
    Stream.of("trunc", "trunc nsw", "trunc nuw").forEach(cast -> all.add(cast + " T A to i3"));
    Stream.of("zext", "zext nneg", "sext").forEach(cast -> all.add(cast + " T A to i200"));
    return all;
  }

  @ParameterizedTest
  @MethodSource("integerInstructions")
  void everyCaseAtFourBitsAndSeededOnesAbove(String instruction) {
    Set<String> cases = new LinkedHashSet<>();
    for (int i = 0; i < 256; i++) {
      cases.add(fill(instruction, "i4", i / 16 - 8, i % 16 - 8));
    }
    Random random = new Random(SEED);
    for (int width : new int[] {7, 32, 64, 129}) {
      for (int i = 0; i < 12; i++) {
        cases.add(fill(instruction, "i" + width, integer(random, width), integer(random, width)));
      }
    }
    check(cases);
  }

  private static BigInteger integer(Random random, int width) {
    BigInteger number = new BigInteger(random.nextBoolean() ? width - 1 : 3, random);
    return random.nextInt(3) == 0 ? number.not() : number;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fadd T A, B",
        "fsub T A, B",
        "fmul T A, B",
        "fdiv ninf T A, B",
        "fneg T A",
        "fcmp olt T A, B",
        "fcmp uge T A, B",
        "fcmp one T A, B",
        "fcmp ueq T A, B",
        "fptosi T A to i8",
        "fptoui T A to i8",
        "fptrunc T A to half",
        "fpext T A to fp128"
      })
  void seededFloats(String instruction) {
    Random random = new Random(SEED);
    float[] edges = {0f, -0f, 1, -0.5f, 127.5f, 128, -128.5f, -129, 255.5f, 256, 1e-40f, 3e38f};
    Set<String> cases = new LinkedHashSet<>();
    for (int i = 0; i < 2 * edges.length; i++) {
      float a = i < edges.length ? edges[i] : (float) random.nextGaussian() * 100;
      float b = edges[2 + random.nextInt(edges.length - 2)];
      cases.add(fill(instruction, i % 2 == 0 ? "float" : "double", hex(a), hex(b)));
    }
    check(cases);
  }

  private static String hex(double value) {
    return String.format("0x%016X", Double.doubleToRawLongBits(value));
  }

  private static String fill(String instruction, String type, Object a, Object b) {
    return instruction.replace("T", type).replace(" A", " " + a).replace(" B", " " + b);
  }

  private void check(Set<String> cases) {
    Set<String> declarations = new LinkedHashSet<>();
    StringBuilder body = new StringBuilder();
    for (String each : cases) {
      body.append(each).append(';');
      if (each.startsWith("call")) {
        declarations.add(each.replace("call", "declare").replaceAll(" (-?\\d+|true)", "") + "\n");
      }
    }
    String prefix = String.join("", declarations);
    Function all =
        Proofs.module(prefix + Proofs.define("f", "void @()", body + "ret void")).function("f");
    List<String> kept = new ArrayList<>();
    List<Constant> folded = new ArrayList<>();
    Iterator<Instruction> instructions = all.entry().iterator();
    for (String each : cases) {
      Instruction instruction = instructions.next();
      Constant value = ConstantFolder.fold(instruction);
      // The folder has no value for undefined behaviour, which RefinementTest covers.
      if (value != null && !isUndefinedDivision(instruction)) {
        kept.add(each);
        folded.add(value);
      }
    }
    assertThat(kept).hasSizeGreaterThan(cases.size() / 2);

    String type =
        folded.stream().map(c -> c.type().toString()).collect(Collectors.joining(", ", "{", "}"));
    String values =
        folded.stream().map(Value::typedReference).collect(Collectors.joining(", ", " {", "}"));
    StringBuilder computed = new StringBuilder();
    String whole = "poison";
    for (int i = 0; i < kept.size(); i++) {
      computed.append("%v" + i + " = " + kept.get(i) + ";%s" + i + " = insertvalue %all " + whole);
      computed.append(", " + folded.get(i).type() + " %v" + i + ", " + i + ";");
      whole = "%s" + i;
    }
    IrModule module =
        Proofs.module(
            "%all = type "
                + type
                + "\n"
                + prefix
                + Proofs.define("computed", "%all @()", computed + "ret %all " + whole)
                + Proofs.define("folded", "%all @()", "ret %all" + values));
    Function encoded = module.function("computed");
    Function constant = module.function("folded");
    assertThat(prover.prove(encoded, constant)).as("seed %d", SEED).isEqualTo(Verdict.CORRECT);
    assertThat(prover.prove(constant, encoded)).as("seed %d", SEED).isEqualTo(Verdict.CORRECT);
  }

  private static boolean isUndefinedDivision(Instruction instruction) {
    String opcode = instruction.opcode().keyword();
    if (!opcode.matches("[us](div|rem)")) {
      return false;
    }
    IntConstant dividend = (IntConstant) instruction.operand(0);
    IntConstant divisor = (IntConstant) instruction.operand(1);
    boolean isSmallest = dividend.unsigned().equals(BigInteger.ONE.shiftLeft(dividend.bits() - 1));
    return divisor.isZero() || (opcode.startsWith("s") && divisor.isAllOnes() && isSmallest);
  }
}
