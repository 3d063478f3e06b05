package org.philog.ir;

import java.util.Arrays;
import java.util.List;

/** {@code phi}, with one entry for each edge into its block. Only the values are operands. */
public final class Phi extends Instruction {
  private Block[] blocks;

  public Phi(Type type) {
    this(type, NO_OPERANDS, new Block[0]);
  }

  /** Takes over both arrays. */
  public Phi(Type type, Value[] values, Block[] blocks) {
    super(Opcode.PHI, type, values);
    this.blocks = blocks;
  }

  public int incomingCount() {
    return blocks.length;
  }

  public Value incomingValue(int index) {
    return operands[index];
  }

  public Block incomingBlock(int index) {
    return blocks[index];
  }

  /** The first entry for a predecessor, or -1. */
  public int indexOf(Block predecessor) {
    for (int i = 0; i < blocks.length; i++) {
      if (blocks[i] == predecessor) {
        return i;
      }
    }
    return -1;
  }

  /** The value that comes from a block, which must be a predecessor. */
  public Value valueFrom(Block predecessor) {
    return operands[indexOf(predecessor)];
  }

  public void addIncoming(Value value, Block predecessor) {
    splice(operands.length, 0, value);
    blocks = Arrays.copyOf(blocks, blocks.length + 1);
    blocks[blocks.length - 1] = predecessor;
  }

  public void removeIncoming(int index) {
    splice(index, 1);
    Block[] rest = Arrays.copyOf(blocks, blocks.length - 1);
    System.arraycopy(blocks, index + 1, rest, index, rest.length - index);
    blocks = rest;
  }

  /** Replaces all entries at once. */
  public void setIncoming(List<? extends Value> values, List<Block> predecessors) {
    splice(0, operands.length, values.toArray(NO_OPERANDS));
    blocks = predecessors.toArray(new Block[0]);
  }

  public void setIncomingBlock(int index, Block predecessor) {
    blocks[index] = predecessor;
    changed();
  }

  /** Makes every entry for {@code old} one for {@code replacement}. */
  public void replaceIncomingBlock(Block old, Block replacement) {
    for (int i = 0; i < blocks.length; i++) {
      if (blocks[i] == old) {
        setIncomingBlock(i, replacement);
      }
    }
  }

  @Override
  Instruction withOperands(Value[] copied) {
    return new Phi(type, copied, blocks.clone());
  }
}
