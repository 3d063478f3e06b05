package org.philog.policy;

import java.util.ArrayList;
import java.util.List;

/** Internal. The choices of one round, and the rule that is firing on them. */
public final class Round {
  private final List<Choice> choices;
  private volatile String rule = "";

  /** The choices start undecided. */
  public Round(List<? extends Choice> offered) {
    choices = List.copyOf(offered);
    for (int place = 0; place < choices.size(); place++) {
      choices.get(place).join(this, place);
    }
  }

  /** The rule that fires now or fired last; empty before the first. */
  public String rule() {
    return rule;
  }

  public void firing(String name) {
    rule = name;
  }

  public List<Verdict> verdicts() {
    List<Verdict> verdicts = new ArrayList<>();
    for (Choice choice : choices) {
      verdicts.add(choice.verdict());
    }
    return verdicts;
  }
}
