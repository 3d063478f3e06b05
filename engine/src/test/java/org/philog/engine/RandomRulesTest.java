package org.philog.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.philog.engine.RandomRules.Spelling;
import org.philog.engine.eval.Database;
import org.philog.engine.eval.Options;
import org.philog.engine.eval.RowSource;
import org.philog.engine.value.Values;

/**
 * Neither demand nor the spelling of a random program changes its answers. {@code -Dseeds=N} tries
 * more programs.
 */
class RandomRulesTest {
  private static final int SEEDS = Integer.getInteger("seeds", 100);
  private static final String WHOLE = "magic-transform-exclude";
  private static final String ASKED = "magic-transform";

  private final StringBuilder profiles = new StringBuilder();

  /** Each answer is a question of its own to one database, so the later meet what is left. */
  private List<List<String>> answers(long seed, String text, String pragma, String relations) {
    CompiledProgram program =
        new ProgramCompiler().text("t.dl", text).pragma(pragma, relations).compile();
    Database database = new Database(new Values(), new Options(1, null, 0, true));
    List<RowSource> sources = List.of(new RandomParts(seed, database.values().symbols()));
    List<List<String>> answers = new ArrayList<>();
    for (int answer = 0; answer < RandomRules.ANSWERS; answer++) {
      try {
        answers.add(
            Programs.rows(
                program, program.relation("answer" + answer), database, sources, Backend.EMBEDDED));
      } catch (RuntimeException failure) {
        throw new AssertionError(
            "seed %d, %s %s%n%s".formatted(seed, pragma, relations, text), failure);
      }
    }
    profiles.append(profiles.length() < 20_000_000 ? database.profile() : "");
    return answers;
  }

  @Test
  void demandChangesNoAnswer() {
    for (long seed = 0; seed < SEEDS; seed++) {
      RandomRules rules = new RandomRules(seed, seed % 3 == 0 ? Spelling.RECORDS : Spelling.PLAIN);
      Random random = new Random(seed);
      String some =
          rules.derived().stream()
              .filter(name -> random.nextInt(4) > 0)
              .collect(Collectors.joining(","));
      List<List<String>> whole = answers(seed, rules.text(), WHOLE, "*");
      for (String asked : List.of("", "*", some)) {
        assertThat(answers(seed, rules.text(), ASKED, asked))
            .as("seed %d, -m '%s'%n%s", seed, asked, rules.text())
            .isEqualTo(whole);
      }
    }
    for (String copy :
        List.of(
            "[bf]",
            "[fb]",
            "[bb]",
            "[bfb]",
            "edge[slice]",
            "[slice by member 1]",
            "[slice by owner")) {
      assertThat(profiles.indexOf(copy)).as("a relation like '%s'", copy).isNotNegative();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"RECORDS", "COMPONENTS"})
  void spellingChangesNoAnswer(Spelling spelling) {
    int answered = 0;
    for (long seed = 0; seed < SEEDS / 2; seed++) {
      String text = new RandomRules(seed, spelling).text();
      List<List<String>> plain =
          answers(seed, new RandomRules(seed, Spelling.PLAIN).text(), WHOLE, "*");
      assertThat(answers(seed, text, WHOLE, "*")).as("seed %d%n%s", seed, text).isEqualTo(plain);
      answered += (int) plain.stream().filter(rows -> !rows.isEmpty()).count();
    }
    assertThat(answered).as("answers with rows").isGreaterThan(SEEDS / 2 * RandomRules.ANSWERS / 3);
  }
}
