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
      fits("amount", id) :- shape(id, l, h, 0), l >= 0, h < 3.
      fits("block", id) :- shape(id, l, h, 0), n = range(0, 3), m = (1 bshl n) - 1,
          (l band m = 0, h = l + m; l = bnot m, h = m).
      fits("none", id) :- shape(id, 0, 0, 0).
      .decl operation(n: number, name: symbol, mode: number, a: symbol, b: symbol)
      .decl asked(key: number, n: number, a: number, b: number)
      asked((n * 256 + a) * 256 + b, n, a, b) :- operation(n, _, _, x, y), fits(x, a), fits(y, b).
      all.question(k, name, 3, mode, al, ah, ag, bl, bh, bg) :-
          asked(k, n, a, b), operation(n, name, mode, _, _), shape(a, al, ah, ag), shape(b, bl, bh, bg).
      .decl wider(a: number, b: number)
      wider(a, b) :- shape(a, l, h, g), shape(b, l2, h2, g2), l2 <= l, h <= h2, g2 <= g.
      .decl grows(key: number, more: number)
      grows(k, more) :- asked(k, n, a, b), wider(a, c), asked(more, n, c, b).
      grows(k, more) :- asked(k, n, a, b), wider(b, c), asked(more, n, a, c).
      .decl shrinks(name: symbol, key: number, more: number)
      shrinks(name, k, more) :- grows(k, more), all.bounds(k, l, h, g), asked(k, n, _, _),
          operation(n, name, _, _, _),
          0 = count : { all.bounds(more, l2, h2, g2), l2 <= l, h <= h2, g2 <= g }.
      .decl unanswered(name: symbol, key: number)
      unanswered(name, k) :- asked(k, n, _, _), operation(n, name, _, _, _),
          name != "meet", name != "differ", !all.bounds(k, _, _, _).
      """;

  private static final List<String> OPERATIONS =
      List.of(
          "add,0,any,any",
          "add,-1,any,any",
          "add nsw,0,any,any",
          "add nsw,-1,any,any",
          "mul,0,any,any",
          "mul nsw,0,any,any",
          "amount,0,any,none",
          "power,0,amount,none",
          "ashr,0,any,amount",
          "lshr,0,any,amount",
          "udiv,0,any,any",
          "urem,0,any,any",
          "sdiv,0,any,any",
          "sdiv,1,any,any",
          "block,0,any,none",
          "and,0,block,block",
          "or,0,block,block",
          "xor,0,block,block",
          "trunc,0,any,none",
          "zext,0,any,none",
          "slt,0,any,any",
          "ult,-1,any,any",
          "eq,0,any,any",
          "below,1,any,none",
          "above,1,any,none",
          "unsigned below,1,any,none",
          "unsigned above,1,any,none",
          "meet,0,any,any",
          "differ,0,any,any");

  @Test
  void everyOperationIsTotalAndMonotone() {
    StringBuilder rules = new StringBuilder(MONOTONY);
    for (int n = 0; n < OPERATIONS.size(); n++) {
      String[] parts = OPERATIONS.get(n).split(",", -1);
      rules.append(
          "operation(%d, \"%s\", %s, \"%s\", \"%s\").\n"
              .formatted(n, parts[0], parts[1], parts[2], parts[3]));
    }
    Analysis analysis =
        Analyzer.builder().rules("monotony.dl", rules.toString()).build().analyze(new IrModule());
    assertThat(analysis.relation("asked").size()).isGreaterThan(10_000);
    assertThat(analysis.relation("unanswered")).isEmpty();
    assertThat(analysis.query("shrinks(name, _, _)")).isEmpty();
  }

  @Test
  void factsThatArriveInAnyOrderGiveTheSameBounds() throws IOException {
    IrModule module = program();
    List<String> expected = rows(Analysis.of(module), "philog.solved.bounds");
    assertThat(expected.size()).isGreaterThan(10 * FUNCTIONS);
    for (int order = 0; order < ORDERS; order++) {
      Analyzer delayed = Analyzer.builder().rules("delayed.dl", delayedLattice(order)).build();
      assertThat(rows(delayed.analyze(module), "solved.bounds"))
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

  /** The lattice's own rules, over a graph whose rows each appear in a round of their own. */
  private static String delayedLattice(int order) throws IOException {
    String lattice = new String(RuleFiles.read("constants/lattice.dl"), UTF_8);
    return lattice
            .replace("@[private]", "")
            .replaceAll(
                "\\b(function_point|point_leads|point_gate|node_operation|node_lookup|node_ladder"
                    + "|ladder_step|parameter_node|result_node|variable_node|object_content)\\(",
                "philog.$1(")
        + """
        .decl tick(n: number)
        tick(0).
        tick(n + 1) :- tick(n), n < 127, live_point(0).
        .decl node_given(node: number, low: number, high: number, gap: number)
        node_given(n, l, h, g) :- philog.node_given(n, l, h, g), tick((n * MIX) bshru 57).
        .decl node_flow(point: number, from: number, to: number)
        node_flow(p, a, b) :- philog.node_flow(p, a, b), tick(((a * 31 + b) * MIX) bshru 57).
        live_point(0) :- tick(127).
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
