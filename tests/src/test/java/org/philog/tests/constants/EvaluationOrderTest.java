package org.philog.tests.constants;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.philog.analysis.Analysis;
import org.philog.analysis.Analyzer;
import org.philog.analysis.Row;
import org.philog.ir.IrModule;
import org.philog.ir.text.IrReader;
import org.philog.rules.RuleFiles;
import org.philog.tests.support.Tools;

/** The lattice's result does not depend on the order in which its rows are derived. */
class EvaluationOrderTest {
  private static final long SEED = Long.getLong("seed", 1988);
  private static final int FUNCTIONS = 120;
  private static final int ORDERS = 3;

  /** Every operation at width 3, on all bounds and on all that are one step wider. */
  private static final String MONOTONY =
      """
      .init all = Transfer
      .decl shape(id: number, l: number, h: number, g: number)
      shape(((l + 4) * 8 + h + 4) * 4 + g, l, h, g) :-
          l = range(-4, 4), h = range(l, 4), g = range(0, 4), (g = 0; g <= h, (l < 0; g <= l)).
      .decl fits(kind: symbol, id: number)
      fits("any", id) :- shape(id, _, _, _).
      fits("natural", id) :- shape(id, l, _, 0), l >= 0.
      fits("flag", id) :- shape(id, l, l, 0), (l = 0; l = -1).
      fits("none", id) :- shape(id, 0, 0, 0).
      .decl operation(name: symbol, bits: number, a: symbol, b: symbol)
      .decl asked(key: symbol, name: symbol, a: number, b: number)
      asked(cat(name, " ", to_string(a * 256 + b)), name, a, b) :- operation(name, _, x, y), fits(x, a), fits(y, b).
      all.operands(k, name, bits, al, ah, ag, bl, bh, bg) :-
          asked(k, name, a, b), operation(name, bits, _, _), shape(a, al, ah, ag), shape(b, bl, bh, bg).
      .decl wider(a: number, b: number)
      wider(a, b) :- shape(a, l, h, g), shape(b, l2, h2, g2), l2 <= l, h <= h2, g2 <= g.
      .decl grows(key: symbol, more: symbol)
      grows(k, more) :- asked(k, n, a, b), wider(a, c), asked(more, n, c, b).
      grows(k, more) :- asked(k, n, a, b), wider(b, c), asked(more, n, a, c).
      .decl shrinks(name: symbol, key: symbol, more: symbol)
      shrinks(name, k, more) :- grows(k, more), all.bounds(k, l, h, g), asked(k, name, _, _),
          0 = count : { all.bounds(more, l2, h2, g2), l2 <= l, h <= h2, g2 <= g }.
      .decl unanswered(name: symbol, key: symbol)
      unanswered(name, k) :- asked(k, name, _, _),
          name != "meet", name != "differ", !all.bounds(k, _, _, _).
      """;

  private static final String BINARY =
      "add,sub,add nsw,sub nsw,mul,mul nsw,shl,shl nsw,ashr,lshr,udiv,urem,sdiv,srem,and,or,xor,"
          + "slt,sle,ult,ugt,eq,meet,differ,llvm.smin,llvm.smax,llvm.umin,llvm.umax,"
          + "llvm.sadd.sat,llvm.ssub.sat,llvm.uadd.sat,llvm.usub.sat,"
          + "sadd overflows,ssub overflows,smul overflows,uadd overflows,umul overflows";
  private static final String UNARY = "trunc,zext,sext,all slt,all sgt,all ult,all ugt";

  @Test
  void everyOperationIsTotalAndMonotone() {
    StringBuilder rules = new StringBuilder(MONOTONY);
    String operation = "operation(\"%s\", %d, \"%s\", \"%s\").\n";
    for (String name : BINARY.split(",", -1)) {
      rules.append(operation.formatted(name, 3, "any", "any"));
    }
    for (String name : UNARY.split(",", -1)) {
      rules.append(operation.formatted(name, 3, "any", "none"));
    }
    rules.append(operation.formatted("unextend", 2, "natural", "none"));
    rules.append(operation.formatted("llvm.abs", 3, "any", "flag"));
    Analysis analysis =
        Analyzer.builder().rules("monotony.dl", rules.toString()).build().analyze(new IrModule());
    assertThat(analysis.relation("asked").size()).isGreaterThan(10_000);
    assertThat(analysis.relation("unanswered")).isEmpty();
    assertThat(analysis.query("shrinks(name, _, _)")).isEmpty();
  }

  @Test
  void factsThatArriveInAnyOrderGiveTheSameBounds() throws IOException {
    IrModule module = program();
    List<String> expected = rows(Analysis.of(module), "philog.known.bounds");
    assertThat(expected.size()).isGreaterThan(10 * FUNCTIONS);
    for (int order = 0; order < ORDERS; order++) {
      Analyzer delayed = Analyzer.builder().rules("delayed.dl", delayedLattice(order)).build();
      assertThat(rows(delayed.analyze(module), "known.bounds"))
          .as("seed %d, order %d", SEED, order)
          .isEqualTo(expected);
    }
  }

  @Test
  void souffleGivesTheSameRows() {
    Tools.optional("souffle");
    IrModule module = program();
    List<String> relations = List.of("value_range", "constant_value", "executable", "redundant");
    Analysis embedded = Analysis.of(module);
    Analysis souffle = Analyzer.builder().souffle(true).build().analyze(module);
    souffle.derive(relations);
    for (String relation : relations) {
      assertThat(rows(souffle, relation))
          .as("seed %d: %s", SEED, relation)
          .isNotEmpty()
          .isEqualTo(rows(embedded, relation));
    }
  }

  /**
   * The lattice's own rules, with its flows and constants each appearing in a round of their own.
   */
  private static String delayedLattice(int order) throws IOException {
    String lattice = new String(RuleFiles.read("constants/lattice.dl"), UTF_8);
    String inputs =
        "closed_function|enters|branching_block|branch_gate|edge_gate|default_gate|among"
            + "|outside_gap|case_number|type_bounds|cell_limits|followed_cell|cell_operation"
            + "|variable_cell|select_flow|field_cell|cell_lookup|lookup_content|promised_bounds"
            + "|gep_cell|index_cell|object_extent|defined_cell|promised_intrinsic"
            + "|widest_bounds|widened_cell|threshold_step";
    return lattice
            .replaceAll("@\\[private] @\\[provided]\n.*", "")
            .replace("@[private]", "")
            .replaceAll("(?m)^///.*", "")
            .replaceAll("\\b(" + inputs + ")\\(", "philog.$1(")
        + """
        .decl tick(n: number)
        tick(0).
        tick(n + 1) :- tick(n), n < 127, known.bounds("i1 true", _, _, _).
        .decl constant_bounds(c: symbol, low: number, high: number)
        constant_bounds(c, l, h) :- philog.constant_bounds(c, l, h), tick((ord(c) * MIX) bshru 57).
        .decl block_flow(b: Block, from: symbol, to: symbol)
        block_flow(p, a, b) :- philog.block_flow(p, a, b), tick(((ord(a) * 31 + ord(b)) * MIX) bshru 57).
        .decl entry_flow(b: Block, next: Block, from: symbol, to: symbol)
        entry_flow(p, q, a, b) :- philog.entry_flow(p, q, a, b), tick(((ord(a) * 31 + ord(b)) * MIX) bshru 57).
        """
            .replace("MIX", Long.toString((new Random(order).nextLong() >>> 1) | 1));
  }

  private static List<String> rows(Analysis analysis, String relation) {
    return analysis.relation(relation).sorted().stream().map(Row::toString).toList();
  }

  /** Internal functions with a loop and a branch each, which call one another at random. */
  private static IrModule program() {
    RandomIntegers random = new RandomIntegers(SEED);
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < FUNCTIONS; i++) {
      // Functions whose numbers agree modulo 3 have one type.
      int width = List.of(8, 32, 64).get(i % 3);
      int callee = i % 3 + 3 * random.random.nextInt(FUNCTIONS / 3);
      List<String> values = new ArrayList<>(List.of("%x", "%i"));
      String body =
          """
          define internal T @fSELF(T %x) {
          entry:
            br label %head
          head:
            %i = phi T [ NUMBER, %entry ], [ %next, %join ]
          """
              + step(random, width, values, "%u")
              + step(random, width, values, "%v")
              + """
                %go = icmp PREDICATE T %v, NUMBER
                br i1 %go, label %then, label %join
              then:
                %w = call T @fCALLEE(T %v)
                br label %join
              join:
                %m = phi T [ %u, %head ], [ %w, %then ]
                %next = add T %i, 1
                %more = icmp PREDICATE T %next, NUMBER
                br i1 %more, label %head, label %done
              done:
                ret T %m
              }
              define T @gSELF() {
                %r = call T @fSELF(T NUMBER)
                ret T %r
              }
              """;
      while (body.contains("NUMBER") || body.contains("PREDICATE")) {
        body =
            body.replaceFirst("NUMBER", Long.toString(random.number(Math.min(width, 8))))
                .replaceFirst("PREDICATE", random.pick(RandomIntegers.PREDICATES));
      }
      text.append(
          body.replace("SELF", Integer.toString(i))
              .replace("CALLEE", Integer.toString(callee))
              .replace("T ", "i" + width + " "));
    }
    return IrReader.parse(text.toString());
  }

  private static String step(RandomIntegers random, int width, List<String> values, String name) {
    String right =
        random.random.nextInt(3) == 0 ? random.pick(values) : Long.toString(random.number(width));
    String line = name + " = " + random.binary() + " T " + random.pick(values) + ", " + right;
    values.add(name);
    return line + "\n";
  }
}
