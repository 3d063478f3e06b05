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

  /**
   * A move that has passed its checks.
   *
   * @param operands those that it was judged with
   * @param rank where the instruction stood in a preorder of its dominator tree
   */
  private record Move(Edit edit, List<Value> operands, long rank, boolean isSpeculative) {}

  private final List<Move> passed = new ArrayList<>();

  @Override
  public void judge(List<Edit> edits, Round round) {
    Map<List<Value>, String> obstacles = round.obstacles("move_obstacle", 2);
    Set<List<Value>> unsure = new HashSet<>();
    for (Row row : round.facts().relation("speculative_move")) {
      unsure.add(List.of(row.value(0), row.value(1)));
    }
    passed.clear();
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
        long rank =
            (long) round.dominators(moved).enter(moved.block()) << Integer.SIZE | moved.index();
        passed.add(new Move(edit, moved.operands(), rank, unsure.contains(key)));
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
    return Substitution.faultBefore(at);
  }

  @Override
  public void make(List<Edit> edits, Round round) {
    Set<Instruction> gone = new HashSet<>();
    Map<Instruction, Instruction> firstBefore = new HashMap<>();
    // Operands are hoisted before their users.
    passed.sort(Comparator.comparingLong(Move::rank));
    for (Move move : passed) {
      Instruction place = move.edit.place();
      if (isAsJudged(move, gone) && dominanceFault(move.edit.instruction(), place, round) == null) {
        carryOut(move, place, gone);
        firstBefore.putIfAbsent(place, move.edit.instruction());
      }
    }
    // Then they sink after their users, and land in front of them.
    Collections.reverse(passed);
    for (Move move : passed) {
      Instruction place = firstBefore.getOrDefault(move.edit.place(), move.edit.place());
      if (isAsJudged(move, gone)
          && move.edit.survives(dominanceFault(move.edit.instruction(), place, round))) {
        carryOut(move, place, gone);
        firstBefore.put(move.edit.place(), move.edit.instruction());
      }
    }
    for (Edit waiting : Edit.open(edits)) {
      waiting.drop();
    }
  }

  private static boolean isAsJudged(Move move, Set<Instruction> gone) {
    Instruction moved = move.edit.instruction();
    Instruction place = move.edit.place();
    return move.edit.isOpen()
        && moved.isPlaced()
        && place != moved
        && place.isPlaced()
        && !gone.contains(place)
        && moved.operands().equals(move.operands);
  }

  private void carryOut(Move move, Instruction place, Set<Instruction> gone) {
    Instruction moved = move.edit.instruction();
    moved.insertBefore(place);
    if (move.isSpeculative) {
      Promises.admitSpeculation(moved);
    }
    gone.add(moved);
    done.add(List.of(moved, move.edit.row.value(1)));
    move.edit.made();
  }

  private static @Nullable String dominanceFault(
      Instruction moved, Instruction place, Round round) {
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
    return null;
  }
}
