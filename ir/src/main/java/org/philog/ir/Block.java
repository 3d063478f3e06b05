package org.philog.ir;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** A basic block. Iterating over it allows erasing or moving the current instruction. */
public final class Block extends Value implements Iterable<Instruction> {
  private final Function function;
  private @Nullable Instruction first;
  private @Nullable Instruction last;
  private int size;
  private boolean indexed = true;

  /** The debug records of an erased terminator, which the next one inherits. */
  private List<DebugRecord> trailingRecords = List.of();

  @Nullable Block previous;
  @Nullable Block next;
  boolean placed;
  int index;

  /** A block that is not yet among its function's blocks; see {@link Function#insert}. */
  public Block(Function function) {
    super(function.type.table.label());
    this.function = function;
  }

  public Function function() {
    return function;
  }

  @Override
  public Function enclosingFunction() {
    return function;
  }

  /** Whether this is among its function's blocks: inserted, and not erased since. */
  public boolean isPlaced() {
    return placed;
  }

  /** The place in the function, from 0. The first call after a change walks the function. */
  public int index() {
    function.settleBlocks();
    return index;
  }

  /** The block that follows in the text. */
  public @Nullable Block next() {
    return next;
  }

  public boolean isEntry() {
    return placed && previous == null;
  }

  public int size() {
    return size;
  }

  public @Nullable Instruction first() {
    return first;
  }

  public @Nullable Instruction last() {
    return last;
  }

  public Instruction terminator() {
    return requireNonNull(last, "the block is empty");
  }

  public Instruction firstNonPhi() {
    Instruction at = first;
    while (at instanceof Phi) {
      at = at.next;
    }
    return requireNonNull(at, "the block has no terminator");
  }

  public boolean isExceptionPad() {
    return firstNonPhi().opcode().isExceptionPad();
  }

  /** The first instruction before which ordinary ones may go; null in a catchswitch's block. */
  public @Nullable Instruction insertionPoint() {
    Instruction at = firstNonPhi();
    return at.opcode().isExceptionPad() ? at.next : at;
  }

  /** A snapshot of the phis. */
  public List<Phi> phis() {
    List<Phi> phis = new ArrayList<>();
    for (Instruction at = first; at instanceof Phi phi; at = at.next) {
      phis.add(phi);
    }
    return phis;
  }

  /** A snapshot of the instructions. */
  public List<Instruction> instructions() {
    List<Instruction> all = new ArrayList<>(size);
    for (Instruction at = first; at != null; at = at.next) {
      all.add(at);
    }
    return all;
  }

  /** Once for each edge, in the terminator's order. */
  public List<Block> successors() {
    return last == null ? List.of() : last.successors();
  }

  /** Once for each edge, in no fixed order. */
  public List<Block> predecessors() {
    List<Block> predecessors = new ArrayList<>();
    for (Use use : uses()) {
      if (use.user() instanceof Instruction user && user.isTerminator() && use.isDirect()) {
        predecessors.add(user.block());
      }
    }
    return predecessors;
  }

  /** Whether a {@code blockaddress} names this block. */
  public boolean isAddressTaken() {
    if (!module().hasBlockAddresses) {
      return false;
    }
    module().trackUses();
    for (Use use = firstUse; use != null; use = use.next) {
      if (!use.isDirect()) {
        return true;
      }
    }
    return false;
  }

  public void append(Instruction instruction) {
    insert(instruction, null);
  }

  /** Puts an instruction, such as a new phi, before all others. */
  public void prepend(Instruction instruction) {
    if (instruction != first) {
      insert(instruction, first);
    }
  }

  void insert(Instruction instruction, @Nullable Instruction before) {
    if (instruction.block != null) {
      instruction.block.remove(instruction);
    }
    if (before == null && !trailingRecords.isEmpty()) {
      instruction.setDebugRecords(joined(trailingRecords, instruction.debugRecords()));
      trailingRecords = List.of();
    }
    splice(instruction, before);
    if (module().tracksUses) {
      instruction.linkUses();
    }
    // A terminator put before another is about to replace it, and so takes its debug records.
    if (before != null && instruction.isTerminator() && !before.debugRecords().isEmpty()) {
      List<DebugRecord> records = before.debugRecords();
      before.setDebugRecords(List.of());
      instruction.setDebugRecords(joined(records, instruction.debugRecords()));
    }
  }

  private void splice(Instruction instruction, @Nullable Instruction before) {
    Instruction after = before == null ? last : before.previous;
    instruction.block = this;
    instruction.previous = after;
    instruction.next = before;
    instruction.index = size++;
    if (after == null) {
      first = instruction;
    } else {
      after.next = instruction;
    }
    if (before == null) {
      last = instruction;
    } else {
      before.previous = instruction;
      indexed = false;
    }
    function.changed();
  }

  void remove(Instruction instruction) {
    Instruction follower = instruction.next;
    List<DebugRecord> records = instruction.debugRecords();
    instruction.unlinkUses();
    unsplice(instruction);
    if (!records.isEmpty()) {
      instruction.setDebugRecords(List.of());
      if (follower == null) {
        trailingRecords = joined(records, trailingRecords);
      } else {
        follower.setDebugRecords(joined(records, follower.debugRecords()));
      }
    }
  }

  private void unsplice(Instruction instruction) {
    if (instruction.previous == null) {
      first = instruction.next;
    } else {
      instruction.previous.next = instruction.next;
    }
    if (instruction.next == null) {
      last = instruction.previous;
    } else {
      instruction.next.previous = instruction.previous;
    }
    instruction.block = null;
    instruction.previous = null;
    instruction.next = null;
    size--;
    indexed = false;
    function.changed();
  }

  private static List<DebugRecord> joined(List<DebugRecord> earlier, List<DebugRecord> later) {
    List<DebugRecord> all = new ArrayList<>(earlier);
    all.addAll(later);
    return all;
  }

  /**
   * Moves {@code position}, which is no phi, and all after it to a new block, and branches there.
   * The successors' phis are kept right.
   */
  public Block splitBefore(Instruction position, String nameHint) {
    Block tail = function.addBlockAfter(this, nameHint);
    Instruction at = position;
    while (at != null) {
      Instruction follower = at.next;
      unsplice(at);
      tail.splice(at, null);
      at = follower;
    }
    for (Block successor : tail.successors()) {
      for (Phi phi : successor.phis()) {
        phi.replaceIncomingBlock(this, tail);
      }
    }
    Branch branch = new Branch(tail);
    branch.setMetadata("dbg", position.debugLocation());
    append(branch);
    return tail;
  }

  /**
   * Erases the block and its instructions. Branches to it and its successors' phis are the caller's
   * to mend. A {@code blockaddress} of it becomes an address that is not null.
   */
  public void erase() {
    while (last != null) {
      last.setDebugRecords(List.of());
      last.erase();
    }
    List<Use> uses = uses();
    uses.addAll(debugUses());
    for (Use use : uses) {
      if (!use.isDirect()) {
        use.set(IntConstant.of(type.table.integer(32), 1));
      }
    }
    function.remove(this);
  }

  void settleIndexes() {
    if (!indexed) {
      synchronized (this) {
        int count = 0;
        for (Instruction at = first; at != null; at = at.next) {
          at.index = count++;
        }
        indexed = true;
      }
    }
  }

  @Override
  public Iterator<Instruction> iterator() {
    return new Iterator<>() {
      private @Nullable Instruction upcoming = first;

      @Override
      public boolean hasNext() {
        return upcoming != null;
      }

      @Override
      public Instruction next() {
        Instruction current = upcoming;
        if (current == null) {
          throw new NoSuchElementException();
        }
        upcoming = current.next;
        return current;
      }
    };
  }
}
