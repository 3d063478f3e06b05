package org.philog.policy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.philog.transforms.choice.Candidate;
import org.philog.transforms.choice.CloneCandidate;
import org.philog.transforms.choice.LoopCandidate;
import org.philog.transforms.choice.Verdict;

/** Internal. The candidates of one round as facts, and the rule that is firing on them. */
public final class Round {
  private final List<Choice> choices = new ArrayList<>();
  private volatile String rule = "";

  private Round() {}

  public static Round of(List<? extends Candidate> candidates) {
    Round round = new Round();
    for (Candidate candidate : candidates) {
      round.choices.add(
          candidate instanceof CloneCandidate clone
              ? new Specialization(round, clone)
              : new StrengthReduction(round, (LoopCandidate) candidate));
    }
    return round;
  }

  public List<Choice> choices() {
    return Collections.unmodifiableList(choices);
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
