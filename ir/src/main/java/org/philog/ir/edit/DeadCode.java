package org.philog.ir.edit;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Block;
import org.philog.ir.Effects;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.Phi;
import org.philog.ir.Value;

/** Removes what cannot run or has no effect. Each method gives how much it removed. */
public final class DeadCode {
  private DeadCode() {}

  /** Erases the blocks that the entry does not reach. */
  public static int removeUnreachableBlocks(Function function) {
    List<Block> blocks = function.blocks();
    boolean[] reached = new boolean[blocks.size()];
    ArrayDeque<Block> pending = new ArrayDeque<>();
    pending.add(function.entry());
    reached[0] = true;
    while (!pending.isEmpty()) {
      for (Block successor : pending.remove().successors()) {
        if (!reached[successor.index()]) {
          reached[successor.index()] = true;
          pending.add(successor);
        }
      }
    }
    List<Block> dead = new ArrayList<>();
    Set<Block> joins = new LinkedHashSet<>();
    for (int i = 0; i < reached.length; i++) {
      if (!reached[i]) {
        dead.add(blocks.get(i));
        joins.addAll(blocks.get(i).successors());
      }
    }
    for (Block join : joins) {
      for (Phi phi : reached[join.index()] ? join.phis() : List.<Phi>of()) {
        keepEntries(phi, reached);
      }
    }
    for (Block block : dead) {
      block.erase();
    }
    return dead.size();
  }

  private static void keepEntries(Phi phi, boolean[] reached) {
    List<Value> values = new ArrayList<>();
    List<Block> blocks = new ArrayList<>();
    for (int i = 0; i < phi.incomingCount(); i++) {
      if (reached[phi.incomingBlock(i).index()]) {
        values.add(phi.incomingValue(i));
        blocks.add(phi.incomingBlock(i));
      }
    }
    phi.setIncoming(values, blocks);
  }

  /** Erases every instruction that nothing with an effect depends on, cycles of phis included. */
  public static int removeDeadInstructions(Function function) {
    boolean[] live = new boolean[function.instructionCount()];
    List<Instruction> removable = new ArrayList<>();
    ArrayDeque<Instruction> pending = new ArrayDeque<>();
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        live[at.ordinal()] = !Effects.isRemovable(at);
        (live[at.ordinal()] ? pending : removable).add(at);
      }
    }
    while (!pending.isEmpty()) {
      Instruction user = pending.removeLast();
      for (int i = 0; i < user.operandCount(); i++) {
        if (user.operand(i) instanceof Instruction needed && !live[needed.ordinal()]) {
          live[needed.ordinal()] = true;
          pending.add(needed);
        }
      }
    }
    List<Instruction> dead = new ArrayList<>();
    for (Instruction candidate : removable) {
      if (!live[candidate.ordinal()]) {
        dead.add(candidate);
      }
    }
    for (int i = dead.size() - 1; i >= 0; i--) {
      dead.get(i).erase();
    }
    return dead.size();
  }

  /**
   * Erases those of these values that are unused and removable, and then likewise their operands.
   */
  public static int removeIfUnused(Collection<? extends Value> values) {
    ArrayDeque<Value> pending = new ArrayDeque<>(values);
    int removed = 0;
    while (!pending.isEmpty()) {
      if (pending.remove() instanceof Instruction instruction
          && instruction.isPlaced()
          && !instruction.hasUses()
          && Effects.isRemovable(instruction)) {
        pending.addAll(instruction.operands());
        instruction.erase();
        removed++;
      }
    }
    return removed;
  }

  /**
   * Replaces each of these phis that merges only one value, and then likewise the phis that used
   * it.
   */
  public static int removeTrivialPhis(Collection<Phi> phis) {
    ArrayDeque<Phi> pending = new ArrayDeque<>(phis);
    int removed = 0;
    while (!pending.isEmpty()) {
      Phi phi = pending.remove();
      Value only = phi.isPlaced() ? onlyValue(phi) : null;
      if (only != null) {
        List<Instruction> users = phi.users();
        if (Substitution.replace(phi, only)) {
          removed++;
          for (Instruction user : users) {
            if (user instanceof Phi next) {
              pending.add(next);
            }
          }
        }
      }
    }
    return removed;
  }

  private static @Nullable Value onlyValue(Phi phi) {
    Value only = null;
    for (int i = 0; i < phi.incomingCount(); i++) {
      Value value = phi.incomingValue(i);
      if (value != phi && only != null && value != only) {
        return null;
      }
      only = value == phi ? only : value;
    }
    return only;
  }
}
