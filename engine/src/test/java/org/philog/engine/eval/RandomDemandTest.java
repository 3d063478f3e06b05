package org.philog.engine.eval;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Program;
import org.philog.engine.core.Relation;
import org.philog.engine.core.Rule;
import org.philog.engine.core.Term;
import org.philog.engine.demand.Demand;
import org.philog.engine.demand.DemandSettings;
import org.philog.engine.value.Values;

/** Under magic sets, the rows that have a given value in one column are the naive evaluator's. */
class RandomDemandTest {
  @Test
  void aQuestionAboutOneValueHasTheNaiveRows() {
    int transformed = 0;
    for (int seed = 0; seed < Integer.getInteger("seeds", 120); seed++) {
      RandomProgram random = new RandomProgram(seed);
      Map<String, Set<List<Object>>> expected;
      try {
        expected = NaiveEvaluator.evaluate(random.program(), random.strata);
      } catch (NaiveEvaluator.TooSlow skipped) {
        continue;
      }
      for (Relation relation : random.strata.get(random.strata.size() - 1)) {
        Set<List<Object>> rows = requireNonNull(expected.get(relation.name()));
        for (int column = 0; column < relation.arity() && !rows.isEmpty(); column++) {
          if (rows.iterator().next().get(column) instanceof Long value) {
            int bound = column;
            long matches = rows.stream().filter(row -> row.get(bound).equals(value)).count();
            for (Set<String> asked : List.of(Set.<String>of(), Set.of("*"))) {
              Database database = new Database(new Values(), new Options(1, null, 0, false));
              Demand demand =
                  new Demand(
                          withQuestion(random.program(), relation, column, value),
                          List.of(),
                          List.of("q"),
                          new DemandSettings(asked, Set.of()),
                          database)
                      .whereItPays(
                          name -> {
                            throw new AssertionError("there are no sources");
                          });
              database.derive(demand.program(), List.of(), List.of("q"));
              Set<List<Object>> found = RandomProgramTest.rows(database, question(relation));
              assertThat(found.size() == matches && rows.containsAll(found))
                  .as("seed %d, column %d of %s, -m %s", seed, column, relation.name(), asked)
                  .isTrue();
              transformed += demand.temporaries().isEmpty() ? 0 : 1;
            }
          }
        }
      }
    }
    assertThat(transformed).isGreaterThan(100);
  }

  private static Relation question(Relation about) {
    return Relation.plain("q", about.columns(), about.location());
  }

  private static Program withQuestion(Program program, Relation about, int column, long value) {
    List<Term> terms = new ArrayList<>();
    for (int at = 0; at < about.arity(); at++) {
      terms.add(at == column ? new Term.Constant(value) : new Term.Variable("c" + at));
    }
    List<Relation> relations = new ArrayList<>(program.relations());
    relations.add(question(about));
    List<Rule> rules = new ArrayList<>(program.rules());
    rules.add(
        new Rule(
            new Literal.Atom("q", terms),
            List.of(new Literal.Atom(about.name(), terms)),
            about.location()));
    return new Program(relations, rules, program.subsumptions());
  }
}
