package org.philog.transforms.choice;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.philog.policy.Choice;
import org.philog.policy.Row;
import org.philog.policy.Verdict;

/** Decides which legal rewrites are worth doing. It can make a program slow, but never wrong. */
public interface Policy {
  /** Accepts every candidate, in the order offered. */
  Policy EVERYTHING =
      new Policy() {
        @Override
        public List<Verdict> choose(List<? extends Choice> round, List<Row> rows) {
          return new ArrayList<>(Collections.nCopies(round.size(), new Verdict(true, 0, "all")));
        }
      };

  /** Accepts no candidate. */
  Policy NOTHING =
      new Policy() {
        @Override
        public List<Verdict> choose(List<? extends Choice> round, List<Row> rows) {
          return new ArrayList<>(Collections.nCopies(round.size(), Verdict.NONE));
        }
      };

  /**
   * Says that a choice is coming, so that loading can start while the module is analysed.
   *
   * @throws PolicyException if the policy has an error
   */
  default void prepare() {}

  /** The policy for one of a run's modules, which {@code name} is the path of. */
  default Policy forModule(String name) {
    return this;
  }

  /** What the user should know once a module is done, as {@code place: warning: cause}. */
  default List<String> warnings() {
    return List.of();
  }

  /**
   * Gives one verdict for each candidate of a round, in the same order.
   *
   * @throws PolicyException if the policy has an error, fails or does not end
   */
  List<Verdict> choose(List<? extends Choice> round, List<Row> rows);
}
