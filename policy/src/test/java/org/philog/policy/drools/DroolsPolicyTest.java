package org.philog.policy.drools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.philog.policy.Row;
import org.philog.policy.Specialization;
import org.philog.policy.Verdict;
import org.philog.transforms.choice.PolicyException;

class DroolsPolicyTest {
  private static final String PAYS =
      """
      import org.philog.policy.*;
      rule "clone what pays"
      when
          Parameter(name == "margin", $margin : number)
          $candidate : Specialization(bonus > cost + $margin)
      then
          $candidate.accept();
      end
      """;
  private static final List<Specialization> TWO =
      List.of(Offers.clone("@a", 61, 10), Offers.clone("@b", 60, 10));

  @TempDir Path folder;

  private DroolsPolicy policy(String text, Map<String, String> parameters) throws IOException {
    return policy(text, parameters, Duration.ofMinutes(2));
  }

  private DroolsPolicy policy(String text, Map<String, String> parameters, Duration patience)
      throws IOException {
    Path file = Files.writeString(folder.resolve("p.drl"), text);
    return new DroolsPolicy(
        PolicySource.find(file.toString()), parameters, folder.resolve("cache"), patience);
  }

  private List<Path> cached() throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve("cache"))) {
      return files.toList();
    }
  }

  @Test
  void anActionReadsFieldsAsAConditionDoes() throws IOException {
    String text =
        """
        declare Tally
            sum : long
        end
        rule "start" when then insert(new Tally(5)); end
        rule "weigh"
        when
            $tally : Tally()
            $margin : Parameter(name == "margin")
            $candidate : Specialization()
        then
            if (!$candidate.small && "$candidate.bonus".length() == 16) {
                $candidate.accept($candidate.bonus - $candidate.getCost() + $margin.number + $tally.sum);
            }
        end
        """;
    assertThat(policy(text, Map.of("margin", "0.5")).choose(TWO, List.of()))
        .extracting(Verdict::priority)
        .containsExactly(16.5, 15.5);
  }

  @Test
  void joinsAFieldWithAParameterAndIsCachedByItsText() throws IOException {
    assertThat(policy(PAYS, Map.of("margin", "10.5")).choose(TWO, List.of()))
        .containsExactly(new Verdict(true, 0, "clone what pays"), Verdict.NONE);
    Path archive = cached().get(0);
    var written = Files.getLastModifiedTime(archive);

    String savedOnWindows = "\uFEFF" + PAYS.replace("\n", "\r\n");
    assertThat(policy(savedOnWindows, Map.of("margin", "9.5")).choose(TWO, List.of()))
        .allMatch(Verdict::accepted);
    assertThat(cached()).containsExactly(archive);
    assertThat(Files.getLastModifiedTime(archive)).isEqualTo(written);

    Files.writeString(archive, "damaged");
    assertThat(policy(PAYS, Map.of()).choose(TWO, List.of())).containsOnly(Verdict.NONE);
  }

  @Test
  void seesRowsAndKeepsTheFirstVerdict() throws IOException {
    String text =
        """
        package my.policies;
        declare Hot name : String end
        function double twice(double n) { return 2 * n; }
        rule "cold" salience 2 when
            $c : Specialization()
            Row(relation == "cold", values[0] == $c.function)
        then $c.reject(); end
        rule "hot" salience 1 when $row : Row(relation == "hot", values[1] > 5)
        then insert(new Hot($row.text(0))); end
        rule "rest" when Hot($name : name) $c : Specialization(function == $name)
        then $c.accept(twice($c.getBonus())); end
        """;
    List<Row> rows =
        List.of(
            new Row("cold", List.of("@a")),
            new Row("hot", List.of("@a", 7L)),
            new Row("hot", List.of("@b", 7L)));
    assertThat(policy(text, Map.of()).choose(TWO, rows))
        .containsExactly(new Verdict(false, 0, "cold"), new Verdict(true, 120, "rest"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "bonus >          | bonsu >          | 5 | bonsu",
        "Specialization(  | Specialisation(  | 5 | Specialisation",
        "+ $margin        | + $margn         | 5 | $margn",
        "$candidate.accept| $candidate.acept | 7 | acept",
        "$candidate.accept| $other.accept    | 7 | $other",
        ": number)        | : number         | 5 | $candidate",
        "accept();        | accept()         | 7 | expected",
        "then             | than             | 7 | $candidate",
        "policy.*         | policy.Nothing   | 1 | Nothing",
      })
  void namesTheLineAndCauseOfAnError(String good, String bad, int line, String cause) {
    assertThatThrownBy(() -> policy(PAYS.replace(good, bad), Map.of()).prepare())
        .isInstanceOf(PolicyException.class)
        .hasMessageStartingWith(folder.resolve("p.drl") + ":" + line + ":")
        .hasMessageContaining(cause);
  }

  @Test
  void stopsAndNamesARuleThatFiresWithoutEnd() {
    String text = "\nrule \"again\" when $c : Specialization() then update($c); end";
    assertThatThrownBy(() -> policy(text, Map.of()).choose(TWO, List.of()))
        .hasMessageContaining("p.drl:2:1: error: rule \"again\" fires without end");
  }

  @Test
  void stopsAndNamesAnActionThatDoesNotReturn() {
    String text = "rule \"nap\" when Specialization() then Thread.sleep(1000000); end";
    assertThatThrownBy(() -> policy(text, Map.of(), Duration.ofSeconds(2)).choose(TWO, List.of()))
        .hasMessageContaining("p.drl:1:1: error: rule \"nap\" runs without end");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Specialization() then $c.accept(1 / $c.getClones());",
        "Specialization(1 / clones > 0) then $c.accept();"
      })
  void namesARuleThatThrows(String body) {
    String text = "\n\nrule \"divide\" when $c : " + body + " end";
    assertThatThrownBy(() -> policy(text, Map.of()).choose(TWO, List.of()))
        .hasMessageContaining("p.drl:3:1: error: rule \"divide\" failed")
        .hasMessageContaining("by zero");
  }
}
