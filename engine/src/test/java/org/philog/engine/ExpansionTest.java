package org.philog.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.philog.engine.core.Location;
import org.philog.engine.source.Diagnostics;
import org.philog.engine.syntax.Expansion;
import org.philog.engine.syntax.FileSnapshot;
import org.philog.engine.syntax.RuleReader;

class ExpansionTest {
  private static final String RULES =
      """
      #define NEXT(n) n + 1
      .comp Box { .decl item(n: number, x: float, s: symbol) }
      .init box = Box
      box.item(NEXT(__LINE__), 1.5, "a \\"#\\"\\n"). // A comment.
      box.item(n, x, __FILE__) :- box.item(m, x, _), m = 5, n = 6.
      """;

  private final Expansion expansion =
      new RuleReader(new FileSnapshot(), List.of(), List.of(), new Diagnostics(null))
          .expand("t.dl", RULES.getBytes(UTF_8));

  @Test
  void givesTheRowsOfTheOriginal() {
    assertThat(expansion.text()).doesNotContain("NEXT", "__");
    assertThat(Programs.ask(expansion.text(), "box.item(n, x, s)"))
        .hasSize(2)
        .isEqualTo(Programs.ask(RULES, "box.item(n, x, s)"));
  }

  @Test
  void keepsQualifiedNamesWhole() {
    String rules =
        """
        .comp Box { .type T = One {n: number} | None {} .decl type(t: T) }
        .init box = Box
        box.type($box.One(1)).box.type($box.None()).
        """;
    String text =
        new RuleReader(new FileSnapshot(), List.of(), List.of(), new Diagnostics(null))
            .expand("t.dl", rules.getBytes(UTF_8))
            .text();
    assertThat(Programs.ask(text, "box.type(t)"))
        .hasSize(2)
        .isEqualTo(Programs.ask(rules, "box.type(t)"));
  }

  @Test
  void knowsWhereEachLineWasWritten() {
    List<String> lines = expansion.text().lines().toList();
    assertThat(expansion.origins()).hasSameSizeAs(lines);
    assertThat(expansion.origins().get(lines.indexOf(".init")))
        .isEqualTo(new Location("t.dl", 3, 1));
  }
}
