package org.philog.transforms.edits;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Call;
import org.philog.transforms.hints.InlineHints;
import org.philog.transforms.hints.LoopHints;

/**
 * {@code loop_hint} and {@code inline_hint}. The first that a loop gets under a name stands, as
 * does a call's.
 */
final class Hints {
  private Hints() {}

  static final class OnLoops implements Editor {
    private final Map<List<Object>, Edit> first = new HashMap<>();
    private @Nullable LoopHints hints;

    @Override
    public void judge(List<Edit> edits, Round round) {
      hints = new LoopHints(round.facts(), round.isTrusted);
      for (Edit edit : edits) {
        String name = edit.row.text(1);
        if (edit.survives(hints.refusal(edit.row.block(0), name, edit.row.number(2)))) {
          keepFirst(
              first, List.of(edit.row.block(0), name.replaceFirst("^llvm\\.loop\\.", "")), edit);
        }
      }
    }

    @Override
    public void make(List<Edit> edits, Round round) {
      for (Edit edit : edits) {
        settle(
            edit,
            Objects.requireNonNull(hints)
                .write(edit.row.block(0), edit.row.text(1), edit.row.number(2)));
      }
    }
  }

  static final class OnCalls implements Editor {
    private final Map<List<Object>, Edit> first = new HashMap<>();

    @Override
    public void judge(List<Edit> edits, Round round) {
      InlineHints hints = new InlineHints(round.facts(), round.isTrusted);
      for (Edit edit : edits) {
        if (edit.survives(hints.refusal(edit.instruction(), edit.row.text(1)))) {
          keepFirst(first, List.of(edit.instruction()), edit);
        }
      }
    }

    @Override
    public void make(List<Edit> edits, Round round) {
      for (Edit edit : edits) {
        settle(
            edit, InlineHints.write((Call) edit.instruction(), edit.row.text(1).equals("always")));
      }
    }
  }

  private static void keepFirst(Map<List<Object>, Edit> first, List<Object> key, Edit edit) {
    Edit earlier = first.putIfAbsent(key, edit);
    if (earlier != null) {
      edit.yieldTo(earlier);
    }
  }

  private static void settle(Edit edit, boolean changed) {
    if (changed) {
      edit.made();
    } else {
      edit.drop();
    }
  }
}
