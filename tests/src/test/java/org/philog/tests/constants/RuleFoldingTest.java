package org.philog.tests.constants;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.philog.analysis.Analysis;
import org.philog.analysis.Row;
import org.philog.ir.AggregateAccess;
import org.philog.ir.Call;
import org.philog.ir.Constant;
import org.philog.ir.Flag;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.IntType;
import org.philog.ir.IrModule;
import org.philog.ir.Select;
import org.philog.ir.Value;
import org.philog.ir.fold.ConstantFolder;
import org.philog.ir.text.IrPrinter;
import org.philog.ir.text.IrReader;

/**
 * The rules' bounds against Java's folding. In each function, %a and %b are each one of three
 * constants, and %r computes something of them.
 */
class RuleFoldingTest {
  private static final long SEED = Long.getLong("seed", 1991);
  private static final int FUNCTIONS = Integer.getInteger("functions", 3000);
  private static final List<String> INTRINSICS =
      List.of("smin", "smax", "umin", "umax", "sadd.sat", "ssub.sat", "uadd.sat", "usub.sat");
  private static final List<String> CHECKED =
      List.of("sadd", "ssub", "smul", "uadd", "usub", "umul");

  private final RandomIntegers random = new RandomIntegers(SEED);
  private final Set<String> declarations = new LinkedHashSet<>();

  @Test
  void boundsHoldEveryResultAndConstantsFold() {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < FUNCTIONS; i++) {
      int width = random.width();
      text.append(start(i, width)).append(operation(width)).append("\nret void\n}\n");
    }
    IrModule module = IrReader.parse(text + String.join("\n", declarations));
    Map<Value, List<Row>> ranges = Analysis.of(module).relation("value_range").groupBy(0);
    int exact = 0;
    for (Function function : module.definitions()) {
      Instruction result = named(function, "r");
      Set<IntConstant> as = choices(function, "a");
      Set<IntConstant> bs = choices(function, "b");
      List<Row> rows = ranges.getOrDefault(result, List.of());
      assertThat(rows).as("seed %d: rows in %s", SEED, function).hasSize(1);
      long low = rows.get(0).number(1);
      long high = rows.get(0).number(2);
      for (IntConstant a : as) {
        for (IntConstant b : bs) {
          if (evaluate(result, a, b) instanceof IntConstant value) {
            boolean mustBeExact = as.size() == 1 && bs.size() == 1 && isAlwaysFolded(result);
            assertThat(low <= value.longValue() && value.longValue() <= high)
                .as(() -> describe(function, value + " is not in " + low + ".." + high))
                .isTrue();
            assertThat(!mustBeExact || low == high)
                .as(() -> describe(function, "not folded to " + value))
                .isTrue();
            exact += mustBeExact ? 1 : 0;
          }
        }
      }
    }
    assertThat(exact).isGreaterThan(FUNCTIONS / 20);
  }

  @Test
  void conditionsKeepEveryValueThatPasses() {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < FUNCTIONS / 2; i++) {
      int width = random.width();
      text.append(start(i, width))
          .append(
              """
              COMPARISON
              br i1 %test, label %yes, label %no
              yes:
              %r = phi TYPE [ %a, %entry ]
              ret void
              no:
              ret void
              }
              """
                  .replace("COMPARISON", comparison(width))
                  .replace("PREDICATE", random.pick(RandomIntegers.PREDICATES))
                  .replace("TYPE", "i" + width));
    }
    IrModule module = IrReader.parse(text.toString());
    Analysis analysis = Analysis.of(module);
    Map<Value, List<Row>> ranges = analysis.relation("value_range").groupBy(0);
    Map<Value, List<Row>> neverZero = analysis.relation("never_zero").groupBy(0);
    for (Function function : module.definitions()) {
      Instruction passed = named(function, "r");
      List<Row> rows = ranges.getOrDefault(passed, List.of());
      for (IntConstant a : choices(function, "a")) {
        for (IntConstant b : choices(function, "b")) {
          boolean passes = !requireNonNull(evaluate(named(function, "test"), a, b)).isZero();
          boolean isKept =
              rows.size() == 1
                  && rows.get(0).number(1) <= a.longValue()
                  && a.longValue() <= rows.get(0).number(2)
                  && !(a.isZero() && neverZero.containsKey(passed));
          assertThat(!passes || isKept).as(() -> describe(function, a + " is lost")).isTrue();
        }
      }
    }
  }

  /** Of %a and %b, or of their extensions, which tells of %a as well. */
  private String comparison(int width) {
    if (width == Long.SIZE || random.random.nextBoolean()) {
      return "%test = icmp PREDICATE TYPE %a, %b";
    }
    List<String> casts = List.of("zext", "sext");
    return """
        %%x = %s TYPE %%a to i64
        %%y = %s TYPE %%b to i64
        %%test = icmp PREDICATE i64 %%x, %%y"""
        .formatted(random.pick(casts), random.pick(casts));
  }

  private String start(int number, int width) {
    String head = "define void @f" + number + "(i1 %c, i1 %d) {\nentry:\n";
    return head + choice("a", width) + choice("b", width);
  }

  private String choice(String name, int width) {
    long first = random.number(width);
    int spread = random.random.nextInt(5);
    long[] values = {first, first, first};
    for (int i = 1; i < values.length && spread > 1; i++) {
      values[i] =
          spread == 2
              ? RandomIntegers.wrap(first + random.random.nextInt(9), width)
              : random.number(width);
    }
    return "%%%s.0 = select i1 %%c, i%d %d, i%d %d\n%%%s = select i1 %%d, i%d %%%s.0, i%d %d\n"
        .formatted(name, width, values[0], width, values[1], name, width, name, width, values[2]);
  }

  private String operation(int width) {
    String type = "i" + width;
    String both = "(" + type + " %a, " + type + " %b)";
    int other = random.width();
    return switch (random.random.nextInt(12)) {
      case 0, 1 -> "%r = icmp " + random.pick(RandomIntegers.PREDICATES) + " " + type + " %a, %b";
      case 2 -> {
        String cast = other > width ? random.pick(List.of("zext", "sext")) : "trunc";
        yield "%r = " + (other == width ? "bitcast" : cast) + " " + type + " %a to i" + other;
      }
      case 3 -> "%r = " + call(type, random.pick(INTRINSICS), type, both);
      case 4 -> "%r = " + call(type, "abs", type, "(" + type + " %a, i1 " + (other % 2 == 0) + ")");
      case 5 -> {
        String pair = "{ " + type + ", i1 }";
        String call = call(pair, random.pick(CHECKED) + ".with.overflow", type, both);
        yield "%pair = " + call + "\n%r = extractvalue " + pair + " %pair, " + other % 2;
      }
      default -> "%r = " + random.binary() + " " + type + " %a, %b";
    };
  }

  private String call(String result, String name, String type, String arguments) {
    String callee = result + " @llvm." + name + "." + type;
    declarations.add("declare " + callee + arguments.replaceAll(" (%a|%b|true|false)", ""));
    return "call " + callee + arguments;
  }

  /** Intrinsics, and nsw near the ends of 64 bits, are left to the rewrite. */
  private static boolean isAlwaysFolded(Instruction result) {
    return !(result instanceof Call || result instanceof AggregateAccess)
        && !(result.has(Flag.NSW) && ((IntType) result.type()).bits() > 62);
  }

  private static @Nullable Constant evaluate(Value value, IntConstant a, IntConstant b) {
    if (value instanceof Select) {
      return value.name().equals("a") ? a : b;
    }
    if (!(value instanceof Instruction instruction)) {
      return (Constant) value;
    }
    List<Constant> operands = new ArrayList<>();
    for (Value operand : instruction.operands()) {
      operands.add(requireNonNull(evaluate(operand, a, b)));
    }
    return ConstantFolder.fold(instruction, operands);
  }

  private static Set<IntConstant> choices(Function function, String name) {
    Instruction first = named(function, name + ".0");
    return new LinkedHashSet<>(
        List.of(
            (IntConstant) first.operand(1),
            (IntConstant) first.operand(2),
            (IntConstant) named(function, name).operand(2)));
  }

  private static Instruction named(Function function, String name) {
    return function.blocks().stream()
        .flatMap(block -> block.instructions().stream())
        .filter(instruction -> instruction.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private static String describe(Function function, String fault) {
    return "seed " + SEED + ": " + fault + " in\n" + IrPrinter.print(function);
  }
}
