package org.philog.transforms.edits;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Row;
import org.philog.ir.Instruction;
import org.philog.ir.Value;
import org.philog.transforms.terms.Code;

/** One row of an edit relation, from one rule, and what becomes of it. */
final class Edit {
  /** Each relation of {@code edits/edits.dl}, in the order in which a round carries them out. */
  enum Kind {
    INSERT_BEFORE("no code is inserted before %s", "insertions"),
    LOOP_HINT("the loop %s gets no hint", "loop hints"),
    INLINE_HINT("%s gets no hint", "inline hints"),
    REPLACE("%s is not replaced", "values replaced"),
    MOVE_BEFORE("%s is not moved", "instructions moved"),
    ERASE("%s is not erased", "instructions erased");

    final String relation = name().toLowerCase(Locale.ROOT);
    final String refusal;
    final String statistic;

    Kind(String refusal, String statistic) {
      this.refusal = refusal;
      this.statistic = statistic;
    }
  }

  enum Fate {
    /** Nothing speaks against it so far. */
    OPEN,
    MADE,
    /** It would change nothing, or waits for the next round. It is not reported. */
    DROPPED,
    REFUSED,
    /** Another edit of the same thing came first. */
    SUPERSEDED
  }

  final Kind kind;

  /** Where its rule stands. */
  final String rule;

  final Row row;

  /** What the first column names: an instruction, or a loop's header. */
  final @Nullable Value subject;

  @Nullable Code code;

  /** Where its code or instruction would go. */
  @Nullable Instruction place;

  private Fate fate = Fate.OPEN;
  private String reason = "";

  Edit(Kind kind, String rule, Row row) {
    this.kind = kind;
    this.rule = rule;
    this.row = row;
    subject = row.valueOrNull(0);
  }

  Instruction instruction() {
    return (Instruction) Objects.requireNonNull(subject);
  }

  Code code() {
    return Objects.requireNonNull(code);
  }

  Instruction place() {
    return Objects.requireNonNull(place);
  }

  Fate fate() {
    return fate;
  }

  boolean isOpen() {
    return fate == Fate.OPEN;
  }

  /** Why it was refused or superseded. */
  String reason() {
    return reason;
  }

  void made() {
    fate = Fate.MADE;
  }

  void drop() {
    fate = Fate.DROPPED;
  }

  /** Refuses the edit if there is an objection. Says whether it is still open. */
  boolean survives(@Nullable String objection) {
    if (objection != null) {
      refuse(objection);
    }
    return isOpen();
  }

  void refuse(String objection) {
    fate = Fate.REFUSED;
    reason = objection;
  }

  /** Gives way to an earlier edit of the same thing. */
  void yieldTo(Edit earlier) {
    if (rest().equals(earlier.rest())) {
      drop();
    } else {
      fate = Fate.SUPERSEDED;
      reason =
          earlier.rule.equals(rule)
              ? "another edit of this rule comes first"
              : "the rule at " + earlier.rule + " comes first";
    }
  }

  /** The columns after the first. */
  List<String> rest() {
    List<String> texts = row.texts();
    return texts.subList(1, texts.size());
  }

  /** The open ones. */
  static List<Edit> open(List<Edit> edits) {
    List<Edit> open = new ArrayList<>();
    for (Edit edit : edits) {
      if (edit.isOpen()) {
        open.add(edit);
      }
    }
    return open;
  }
}
