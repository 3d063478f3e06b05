package org.philog.tests.edits;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.philog.tests.support.Outcome;
import org.philog.tests.support.Philog;
import org.philog.tests.support.Tools;
import org.philog.transforms.edits.RuleFile;

/**
 * The built-in passes run without a solver, because their rules are proved here. Each is run as a
 * user's file would be, and whole functions are proved too, which trusts no fact of the library.
 */
class BuiltInRulesTest {
  @TempDir Path folder;

  @BeforeEach
  void needsSolver() {
    Tools.require("z3");
  }

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  /**
   * Gives the rules that made an edit. None may have been refused, but for giving way to another.
   */
  private Set<String> checked(String pass, Path module) throws IOException {
    Path log = folder.resolve("decisions.tsv");
    Path rules = file(pass + ".dl", RuleFile.textOf(pass));
    String rewritten =
        Philog.run("opt", module, "-p", rules, "-o", "-", "--decisions", log).succeeded();
    Set<String> used = new HashSet<>();
    for (String line : Files.readAllLines(log).stream().skip(1).toList()) {
      String[] cells = line.split("\t");
      assertThat(cells[9]).as(line).matches("applied|.* comes first");
      if (cells[9].equals("applied")) {
        used.add(cells[7]);
      }
    }
    assertThat(Philog.run("opt", module, "-p", pass, "-o", "-").succeeded()).isEqualTo(rewritten);
    return used;
  }

  @ParameterizedTest
  @ValueSource(strings = {"simplify", "cse", "licm", "dce"})
  void everyRuleFiresOnItsFileTestAndPassesEveryCheck(String pass) throws IOException {
    long rules =
        RuleFile.textOf(pass)
            .lines()
            .filter(line -> line.matches("philog\\.(replace|erase|move_before).*"))
            .count();
    assertThat(checked(pass, Path.of("src/test/files/passes", pass + ".ll"))).hasSize((int) rules);
  }

  @Test
  void simplifyIsProvedOnEveryPairOfOperations() throws IOException {
    List<String> outer =
        new ArrayList<>(
            RandomFunctions.OPERATIONS.stream().filter(name -> !name.contains(" ")).toList());
    RandomFunctions.PREDICATES.forEach(predicate -> outer.add("icmp " + predicate));
    StringBuilder text = new StringBuilder();
    int functions = 0;
    for (String first : RandomFunctions.OPERATIONS) {
      for (String right : List.of("%y", "0", "1", "-1", "2")) {
        for (String second : outer) {
          text.append(
              "define void @f"
                  + functions++
                  + "(i4 %x, i4 %y) {\n%j = "
                  + first
                  + " i4 %x, "
                  + right
                  + "\n");
          for (String other : List.of("%x", "%y", "%j", "0", "1", "-1", "2")) {
            text.append(second + " i4 %j, " + other + "\n" + second + " i4 " + other + ", %j\n");
          }
          text.append("ret void\n}\n");
        }
      }
    }
    assertThat(checked("simplify", file("pairs.ll", text.toString()))).hasSizeGreaterThan(12);
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 8})
  void randomArithmeticIsRefined(int bits) throws IOException {
    assertProved(new RandomFunctions(bits).arithmetic(40, bits, 5), "simplify,cse,dce", 25);
  }

  @Test
  void randomAccessesAreRefined() throws IOException {
    assertProved(new RandomFunctions(1).accesses(25), "cse,dce", 12);
  }

  /** The library alone stands between these rules and a wrong program. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "philog.erase(i) :- instruction(i, _, _).",
        "philog.move_before(i, at) :- instruction_dominates(at, i).",
        "philog.move_before(i, at) :- instruction_dominates(i, at), instruction(at, _, 2).",
        "philog.replace(i, $Value(v)) :- load(i, _), (load(j, _), v = j ; store(j, v, _)), instruction_dominates(j, i)."
      })
  void ofEditsAskedAtRandomOnlyRightOnesAreMade(String rule) throws IOException {
    assertProved(
        new RandomFunctions(2).accesses(20),
        file("any.dl", rule + "philog.most_rounds(2).").toString(),
        6);
  }

  private void assertProved(String module, String passes, int fewestCorrect) throws IOException {
    Outcome outcome =
        Philog.run("opt", file("random.ll", module), "-p", passes, "--prove", "-o", "-");
    outcome.succeeded();
    String correct =
        outcome.err().replaceFirst("(?s).*changed functions: (\\d+) correct, 0 wrong.*", "$1");
    assertThat(Integer.parseInt(correct)).as(outcome.err()).isGreaterThanOrEqualTo(fewestCorrect);
  }
}
