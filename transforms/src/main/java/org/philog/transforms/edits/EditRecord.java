package org.philog.transforms.edits;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Value;
import org.philog.transforms.PassContext;
import org.philog.transforms.choice.Chooser;
import org.philog.transforms.choice.RuleEdit;
import org.philog.transforms.edits.Edit.Fate;

/**
 * Tells the user what became of a pass's edits: each in the decisions, and those not made in
 * warnings.
 */
final class EditRecord {
  /** How many refusals of one rule are spelt out. */
  private static final int MOST_SHOWN = 3;

  /** An edit, with the names that things had before its round changed them. */
  private record Described(Edit edit, String subject, String detail) {}

  private final RuleFile file;
  private final PassContext context;
  private final List<Described> current = new ArrayList<>();

  /** An edit that is not made comes again in each round, and is recorded once. */
  private final Map<List<Object>, Described> unmade = new LinkedHashMap<>();

  private @Nullable String stop;

  EditRecord(RuleFile file, PassContext context) {
    this.file = file;
    this.context = context;
  }

  /** Takes a round's edits, once they are judged and before any is made. */
  void describe(Collection<List<Edit>> edits) {
    Chooser names = context.chooser();
    boolean isRead = !file.isBuiltIn || names.keepsEdits();
    for (List<Edit> alike : edits) {
      for (Edit edit : alike) {
        if (edit.fate() != Fate.DROPPED && isRead) {
          Value at = edit.kind == Edit.Kind.MOVE_BEFORE ? edit.row.valueOrNull(1) : null;
          String subject =
              edit.subject == null ? edit.row.text(0) : names.nameInEdits(edit.subject);
          current.add(
              new Described(
                  edit,
                  subject,
                  at == null ? String.join(" ", edit.rest()) : names.nameInEdits(at)));
        }
      }
    }
  }

  /** Refuses the edits that are still open, since a bound is reached. */
  void stop(Collection<List<Edit>> edits, String when) {
    for (List<Edit> alike : edits) {
      for (Edit edit : Edit.open(alike)) {
        edit.refuse("the rules do not settle");
        stop = "the rules still ask for edits " + when + ", so they are stopped";
      }
    }
  }

  void endRound() {
    Map<List<Object>, Integer> repeats = new HashMap<>();
    for (Described each : current) {
      Edit edit = each.edit;
      Object subject = edit.subject == null ? each.subject : edit.subject;
      int repeat = repeats.merge(List.of(edit.kind, edit.rule, subject), 1, Integer::sum);
      List<Object> key = List.of(edit.kind, edit.rule, subject, repeat);
      if (edit.fate() == Fate.MADE) {
        unmade.remove(key);
        log(each, null);
      } else if (edit.fate() != Fate.DROPPED && unmade.putIfAbsent(key, each) == null) {
        log(each, edit.reason());
      }
    }
    current.clear();
  }

  private void log(Described each, @Nullable String obstacle) {
    RuleEdit edit = new RuleEdit(each.edit.kind.relation, each.subject, each.detail);
    context.chooser().record(file.name, edit, context.round() + 1, each.edit.rule, obstacle);
  }

  void report() {
    if (file.isBuiltIn) {
      return;
    }
    Map<String, List<Described>> byRule = new LinkedHashMap<>();
    for (Fate fate : List.of(Fate.REFUSED, Fate.SUPERSEDED)) {
      for (Described each : unmade.values()) {
        if (each.edit.fate() == fate) {
          byRule.computeIfAbsent(each.edit.rule, rule -> new ArrayList<>()).add(each);
        }
      }
    }
    String module = context.module().source().name() + ": ";
    for (Map.Entry<String, List<Described>> rule : byRule.entrySet()) {
      List<Described> refused = rule.getValue();
      for (Described each : refused.subList(0, Math.min(MOST_SHOWN, refused.size()))) {
        context.warn(
            rule.getKey(),
            module
                + each.edit.kind.refusal.replace("%s", each.subject)
                + ": "
                + each.edit.reason());
      }
      if (refused.size() > MOST_SHOWN) {
        context.warn(
            rule.getKey(),
            module
                + refused.size()
                + " edits of this rule are not made in all; --decisions lists them");
      }
    }
    if (stop != null) {
      context.warn(file.name, module + stop);
    }
  }
}
