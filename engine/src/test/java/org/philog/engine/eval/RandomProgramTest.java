package org.philog.engine.eval;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.philog.engine.core.Kind;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Program;
import org.philog.engine.core.Relation;
import org.philog.engine.core.Rule;
import org.philog.engine.value.Values;

/** Random programs give the naive evaluator's rows. {@code -Dseeds=N} tries more of them. */
class RandomProgramTest {
  /** Small tables change their layout, and every rule is shared among threads. */
  private static final Thresholds EAGER = new Thresholds(8, 1, -1, 0, 0, 0, 0);

  /** As that, and plans start in the interpreter and leave it in the middle of a run. */
  private static final Thresholds PROMOTING = new Thresholds(8, 1, -1, 0, 0, 0, 1500);

  @Test
  void everyPlanAndThreadCountGivesTheNaiveRows() {
    StringBuilder plans = new StringBuilder();
    for (int seed = 0; seed < Integer.getInteger("seeds", 120); seed++) {
      RandomProgram random = new RandomProgram(seed);
      Map<String, Set<List<Object>>> expected;
      try {
        expected = NaiveEvaluator.evaluate(random.program(), random.strata);
      } catch (NaiveEvaluator.TooSlow skipped) {
        continue;
      }
      plans.append(check(seed, random.program(), 1, Thresholds.MEASURED, expected));
      plans.append(check(seed, shuffled(random.program(), seed), 1, EAGER, expected));
      plans.append(check(seed, shuffled(random.program(), ~seed), 4, EAGER, expected));
      plans.append(check(seed, random.program(), 2, PROMOTING, expected));
    }
    for (String step : List.of("if any", "if none", "fold", "scan delta", "as sets")) {
      assertThat(plans.indexOf(step)).as("a plan with '%s'", step).isNotNegative();
    }
  }

  private static Program shuffled(Program program, long seed) {
    Random random = new Random(seed);
    List<Rule> rules = new ArrayList<>();
    for (Rule rule : program.rules()) {
      List<Literal> body = new ArrayList<>(rule.body());
      Collections.shuffle(body, random);
      rules.add(new Rule(rule.head(), body, rule.location()));
    }
    Collections.shuffle(rules, random);
    return new Program(program.relations(), rules, program.subsumptions());
  }

  private static String check(
      int seed,
      Program program,
      int threads,
      Thresholds thresholds,
      Map<String, Set<List<Object>>> expected) {
    Database database = new Database(new Values(), new Options(threads, null, 0, true), thresholds);
    try {
      database.derive(program, List.of(), expected.keySet());
    } catch (RuntimeException | LinkageError failure) {
      throw new AssertionError("seed " + seed, failure);
    }
    for (Relation relation : program.relations()) {
      Set<List<Object>> rows = rows(database, relation);
      Set<List<Object>> wanted = expected.get(relation.name());
      assertThat(rows.equals(wanted) && database.rows(relation.name()).size() == wanted.size())
          .as(
              () ->
                  "seed %d, %d threads: %s has %d rows, not %d%n%s"
                      .formatted(
                          seed,
                          threads,
                          relation.name(),
                          rows.size(),
                          wanted.size(),
                          database.profile()))
          .isTrue();
    }
    return database.profile();
  }

  static Set<List<Object>> rows(Database database, Relation relation) {
    Set<List<Object>> rows = new HashSet<>();
    database
        .rows(relation.name())
        .forEach(
            row -> {
              List<Object> values = new ArrayList<>();
              for (int column = 0; column < row.length; column++) {
                if (relation.columns().get(column) == Kind.RECORD) {
                  long[] fields = database.values().records().unpack(row[column], 2);
                  values.add(List.of(fields[0], fields[1]));
                } else {
                  values.add(row[column]);
                }
              }
              rows.add(values);
            });
    return rows;
  }
}
