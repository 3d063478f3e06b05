package org.philog.transforms.edits;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Row;
import org.philog.ir.DominatorTree;
import org.philog.ir.Instruction;
import org.philog.ir.Phi;
import org.philog.ir.Use;
import org.philog.ir.Value;
import org.philog.ir.edit.Promises;
import org.philog.ir.edit.Substitution;

/**
 * {@code move_before}. The library judges effects, undefined behaviour and memory. That definitions
 * still dominate their uses depends on the round's other moves, and is checked as each is made.
 */
final class Moves implements Editor {
  /** A move is made once, or two instructions that go to one place would swap for ever. */
  private final Set<List<Value>> done = new HashSet<>();

  private final Set<Edit> speculative = new HashSet<>();

  /** The operands that each move was judged with. */
  private final Map<Edit, List<Value>> operands = new HashMap<>();

  /** Where each instruction stood in a preorder of its dominator tree. */
  private final Map<Edit, Long> ranks = new HashMap<>();

  @Override
  public void judge(List<Edit> edits, Round round) {
    Map<List<Value>, String> obstacles = round.obstacles("move_obstacle", 2);
    Set<List<Value>> unsure = new HashSet<>();
    for (Row row : round.facts().relation("speculative_move")) {
      unsure.add(List.of(row.value(0), row.value(1)));
    }
    Map<Instruction, Edit> winners = new HashMap<>();
    for (Edit edit : edits) {
      Instruction moved = edit.instruction();
      if (!(edit.row.valueOrNull(1) instanceof Instruction at)) {
        edit.refuse("'" + edit.row.text(1) + "' names no instruction");
        continue;
      }
      List<Value> key = List.of(moved, at);
      Edit winner = winners.get(moved);
      if (winner != null) {
        edit.yieldTo(winner);
      } else if (done.contains(key)
          || at == moved
          || at == moved.next()
          || !round.isReachable(moved)) {
        edit.drop();
      } else if (edit.survives(obstacles.get(key))
          && edit.survives(fault(moved, at, round))
          && round.findPlace(edit, at)) {
        winners.put(moved, edit);
        operands.put(edit, moved.operands());
        ranks.put(
            edit,
            (long) round.dominators(moved).enter(moved.block()) << Integer.SIZE | moved.index());
        if (unsure.contains(key)) {
          speculative.add(edit);
        }
      }
    }
  }

  private static @Nullable String fault(Instruction moved, Instruction at, Round round) {
    if (moved instanceof Phi
        || moved.isTerminator()
        || moved.opcode().isExceptionPad()
        || Substitution.leadsToReturn(moved)) {
      return "LLVM demands that it stays where it is";
    } else if (at.function() != moved.function() || !round.isReachable(at)) {
      return at.identifier() + " is not a reachable place in its function";
    }
    Instruction before = at.previous();
    return before != null && Substitution.leadsToReturn(before)
        ? "nothing may come between a musttail call and its ret"
        : null;
  }

  @Override
  public void make(List<Edit> edits, Round round) {
    List<Edit> ordered = new ArrayList<>(edits);
    ordered.sort(Comparator.comparing(ranks::get));
    Set<Instruction> gone = new HashSet<>();
    // Operands are hoisted before their users, and users sunk before their operands.
    Map<Instruction, Instruction> fronts = new HashMap<>();
    for (Edit edit : ordered) {
      if (move(edit, edit.place(), gone, round) == null && edit.fate() == Edit.Fate.MADE) {
        fronts.putIfAbsent(edit.place(), edit.instruction());
      }
    }
    Collections.reverse(ordered);
    for (Edit edit : Edit.open(ordered)) {
      String objection = move(edit, fronts.getOrDefault(edit.place(), edit.place()), gone, round);
      if (objection != null) {
        edit.refuse(objection);
      } else if (edit.fate() == Edit.Fate.MADE) {
        fronts.put(edit.place(), edit.instruction());
      }
    }
    operands.clear();
    ranks.clear();
    speculative.clear();
  }

  /** Makes or drops the edit, or else says what keeps it open. */
  private @Nullable String move(Edit edit, Instruction place, Set<Instruction> gone, Round round) {
    Instruction moved = edit.instruction();
    boolean isAsJudged =
        moved.isPlaced()
            && edit.place().isPlaced()
            && !gone.contains(edit.place())
            && moved.operands().equals(operands.get(edit));
    if (!isAsJudged || place == moved) {
      edit.drop();
      return null;
    }
    DominatorTree dominators = round.dominators(moved);
    for (Value operand : moved.operands()) {
      if (!dominators.isAvailableAt(operand, place)) {
        return "its operand " + operand.reference() + " is not defined on every path to there";
      }
    }
    for (Use use : moved.uses()) {
      Instruction user = (Instruction) use.user();
      Instruction reader =
          user instanceof Phi phi ? phi.incomingBlock(use.index()).terminator() : user;
      boolean follows =
          reader.block() == place.block()
              ? place.index() <= reader.index()
              : dominators.dominates(place.block(), reader.block());
      if (!follows && dominators.contains(reader.block())) {
        return "it would not be defined on every path to one of its uses";
      }
    }
    moved.insertBefore(place);
    if (speculative.contains(edit)) {
      Promises.admitSpeculation(moved);
    }
    gone.add(moved);
    done.add(List.of(moved, edit.row.value(1)));
    edit.made();
    return null;
  }
}
