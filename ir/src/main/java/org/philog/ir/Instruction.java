package org.philog.ir;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An instruction. The common ones have subclasses with named operands; the others have their
 * operands in the order of their text. An instruction is in use lists only while it is in a block.
 */
public sealed class Instruction extends User
    permits Binary,
        Cast,
        Compare,
        Select,
        Phi,
        Call,
        Branch,
        Switch,
        Return,
        Alloca,
        MemoryAccess,
        GetElementPtr,
        AggregateAccess,
        Fence,
        UnknownInstruction {
  private final Opcode opcode;
  private int flags;
  private int sourceOffset = -1;
  private @Nullable Attachment attachments;
  private List<DebugRecord> debugRecords = List.of();
  @Nullable Block block;
  @Nullable Instruction previous;
  @Nullable Instruction next;
  int index;
  int ordinal;

  Instruction(Opcode opcode, Type type, Value[] operands) {
    super(type, operands);
    this.opcode = opcode;
  }

  /** An instruction that has no class of its own, such as fneg, freeze or unreachable. */
  public static Instruction of(Opcode opcode, Type type, Value... operands) {
    return new Instruction(opcode, type, operands);
  }

  public final Opcode opcode() {
    return opcode;
  }

  public final boolean hasResult() {
    return !type.isVoid();
  }

  public boolean isTerminator() {
    return opcode.isTerminator();
  }

  public final boolean has(Flag flag) {
    return (flags & flag.mask()) != 0;
  }

  /** The union of the {@link Flag#mask}s. */
  public final int flags() {
    return flags;
  }

  public final void setFlags(int flags) {
    if (this.flags != flags) {
      this.flags = flags;
      changed();
    }
  }

  public final void set(Flag flag, boolean on) {
    setFlags(on ? flags | flag.mask() : flags & ~flag.mask());
  }

  /** Whether this is in a block: inserted, and not erased since. */
  public final boolean isPlaced() {
    return block != null;
  }

  public final Block block() {
    return requireNonNull(block, "the instruction is in no block");
  }

  public final Function function() {
    return block().function();
  }

  @Override
  public final @Nullable Function enclosingFunction() {
    return block == null ? null : block.function();
  }

  public final @Nullable Instruction previous() {
    return previous;
  }

  public final @Nullable Instruction next() {
    return next;
  }

  /** The place in the block, from 0. The first call after a change walks the block. */
  public final int index() {
    block().settleIndexes();
    return index;
  }

  /** The place in the function, from 0. The first call after a change walks the function. */
  public final int ordinal() {
    function().settleOrder();
    return ordinal;
  }

  /** The blocks that a terminator may go to, once for each edge. */
  public final List<Block> successors() {
    List<Block> successors = new ArrayList<>(2);
    for (Value operand : operands) {
      if (operand instanceof Block target && isTerminator()) {
        successors.add(target);
      }
    }
    return successors;
  }

  /** Where this begins in the module's text; -1 if it was not read. */
  public final int sourceOffset() {
    return sourceOffset;
  }

  public final void setSourceOffset(int offset) {
    sourceOffset = offset;
  }

  public final @Nullable Attachment attachments() {
    return attachments;
  }

  public final void setAttachments(@Nullable Attachment attachments) {
    this.attachments = attachments;
    changed();
  }

  /** The node attached as {@code !kind}, or null. */
  public final @Nullable MetadataNode metadata(String kind) {
    return Attachment.find(attachments, kind);
  }

  /** Attaches a node or, given null, removes the attachment. */
  public final void setMetadata(String kind, @Nullable MetadataNode node) {
    if (metadata(kind) != node) {
      setAttachments(Attachment.with(attachments, kind, node));
    }
  }

  /** The DILocation, or null. */
  public final @Nullable MetadataNode debugLocation() {
    return metadata("dbg");
  }

  /** The debug records just before this instruction. */
  public final List<DebugRecord> debugRecords() {
    return debugRecords;
  }

  /** A record may be in one place only, so take it from its old place first. */
  public final void setDebugRecords(List<DebugRecord> records) {
    boolean linked = block != null && module().tracksUses;
    if (linked) {
      linkRecords(false);
    }
    debugRecords = List.copyOf(records);
    if (linked) {
      linkRecords(true);
    }
    changed();
  }

  /** Puts this before {@code position} and its debug records. If placed, this moves. */
  public final void insertBefore(Instruction position) {
    if (position != this) {
      position.block().insert(this, position);
    }
  }

  /** Puts this after {@code position}. If placed, this moves. */
  public final void insertAfter(Instruction position) {
    if (position != this && position.next != this) {
      position.block().insert(this, position.next);
    }
  }

  /**
   * Takes this out of its block for good. Whatever still uses it gets poison, and its debug records
   * pass to the next instruction. The phis of a terminator's successors are left as they are.
   */
  public final void erase() {
    if (hasResult()) {
      module().trackUses();
      if (firstUse != null || firstDebugUse != null) {
        replaceAllUsesWith(
            type == type.table.token() ? Constant.zero(type) : Constant.poison(type));
      }
    }
    block().remove(this);
  }

  /** Gives this instruction's uses to {@code replacement}, and erases it. */
  public final void replaceWith(Value replacement) {
    replaceAllUsesWith(replacement);
    erase();
  }

  /**
   * An unplaced twin with the same operands, flags, metadata and name hint, but no debug records.
   */
  public final Instruction copy() {
    Value[] copied = operands.clone();
    for (int i = 0; i < copied.length; i++) {
      if (copied[i] instanceof MetadataOperand argument) {
        copied[i] = new MetadataOperand(type.table, ValueMetadata.copyOf(argument.metadata()));
      }
    }
    Instruction copy = withOperands(copied);
    copy.flags = flags;
    copy.attachments = attachments;
    copy.spelling = spelling;
    copy.nameIsHint = true;
    return copy;
  }

  Instruction withOperands(Value[] copied) {
    return new Instruction(opcode, type, copied);
  }

  @Override
  final void changed() {
    if (block != null) {
      block.function().changed();
    }
  }

  @Override
  void linkUses() {
    super.linkUses();
    linkRecords(true);
  }

  @Override
  void unlinkUses() {
    super.unlinkUses();
    linkRecords(false);
  }

  private void linkRecords(boolean on) {
    for (int i = 0; i < debugRecords.size(); i++) {
      List<Metadata> arguments = debugRecords.get(i).arguments();
      for (int j = 0; j < arguments.size(); j++) {
        linkMetadata(arguments.get(j), on);
      }
    }
  }

  final void linkMetadata(Metadata metadata, boolean on) {
    if (metadata instanceof ValueMetadata values) {
      values.owner = on ? this : null;
      if (on) {
        values.linkUses();
      } else {
        values.unlinkUses();
      }
    }
  }

  @Override
  public final String identifier() {
    if (block == null) {
      return "unplaced " + opcode.keyword();
    }
    return hasResult() ? super.identifier() : block.identifier() + "#" + index();
  }
}
