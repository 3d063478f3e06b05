package org.philog.ir;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function. Its operands are its prefix data, prologue data and personality, where written. */
public final class Function extends GlobalValue {
  private final List<Argument> arguments;
  private String callingConvention = "";
  private AttributeSet attributes = AttributeSet.EMPTY;
  private AttributeSet resultAttributes = AttributeSet.EMPTY;
  private List<String> operandKeywords = List.of();
  private @Nullable Block first;
  private @Nullable Block last;

  // Each of these is worked out on demand, and forgotten on a change.
  private volatile @Nullable List<Block> blocks;
  private volatile int instructionCount = -1;
  private volatile boolean namesSettled;

  /** The last tree that {@link DominatorTree#of} made. */
  @Nullable DominatorTree dominators;

  /** A declaration that is not yet in the module; see {@link IrModule#add}. */
  public Function(FunctionType type, int addressSpace) {
    super(type, addressSpace);
    Argument[] made = new Argument[type.parameters().size()];
    for (int i = 0; i < made.length; i++) {
      made[i] = new Argument(type.parameters().get(i), this, i);
    }
    arguments = List.of(made);
  }

  public FunctionType functionType() {
    return (FunctionType) valueType();
  }

  public Type resultType() {
    return functionType().result();
  }

  public List<Argument> arguments() {
    return arguments;
  }

  public Argument argument(int index) {
    return arguments.get(index);
  }

  @Override
  public boolean isDeclaration() {
    return first == null;
  }

  public boolean isIntrinsic() {
    return spelling != null && (spelling.startsWith("llvm.") || spelling.startsWith("\"llvm."));
  }

  /** Whether it has a use other than as the callee of a call of its own type. */
  public boolean isAddressTaken() {
    module().trackUses();
    for (Use use = firstUse; use != null; use = use.next) {
      if (!(use.user() instanceof Call call)
          || use.index != call.operandCount() - 1
          || call.calledFunction() != this) {
        return true;
      }
    }
    return false;
  }

  /** As written, such as {@code fastcc}; empty for the default. */
  public String callingConvention() {
    return callingConvention;
  }

  public void setCallingConvention(String convention) {
    callingConvention = convention;
    changed();
  }

  public AttributeSet attributes() {
    return attributes;
  }

  public void setAttributes(AttributeSet attributes) {
    this.attributes = attributes;
    changed();
  }

  public AttributeSet resultAttributes() {
    return resultAttributes;
  }

  public void setResultAttributes(AttributeSet attributes) {
    resultAttributes = attributes;
    changed();
  }

  /** For each operand: {@code prefix}, {@code prologue} or {@code personality}. */
  public List<String> operandKeywords() {
    return operandKeywords;
  }

  public void addOperand(String keyword, Constant value) {
    List<String> keywords = new ArrayList<>(operandKeywords);
    keywords.add(keyword);
    operandKeywords = List.copyOf(keywords);
    splice(operands.length, 0, value);
  }

  public @Nullable Constant personality() {
    int index = operandKeywords.indexOf("personality");
    return index < 0 ? null : (Constant) operands[index];
  }

  /** The DISubprogram, or null. */
  public @Nullable MetadataNode subprogram() {
    return metadata("dbg");
  }

  public Block entry() {
    return requireNonNull(first, "a declaration has no entry block");
  }

  /** The blocks in the order of the text: a snapshot, which is free until they next change. */
  public List<Block> blocks() {
    List<Block> known = blocks;
    if (known == null) {
      List<Block> all = new ArrayList<>();
      for (Block at = first; at != null; at = at.next) {
        at.index = all.size();
        all.add(at);
      }
      known = List.copyOf(all);
      blocks = known;
    }
    return known;
  }

  public int instructionCount() {
    settleOrder();
    return instructionCount;
  }

  public static long instructionsIn(List<Function> functions) {
    long instructions = 0;
    for (Function function : functions) {
      instructions += function.instructionCount();
    }
    return instructions;
  }

  /** False only if there is no loop: any cycle has an edge that leads up the text. */
  public boolean mayLoop() {
    for (Block block : blocks()) {
      for (Block successor : block.successors()) {
        if (successor.index() <= block.index()) {
          return true;
        }
      }
    }
    return false;
  }

  /** Adds an empty block at the end. */
  public Block addBlock(String nameHint) {
    return addBlockBefore(null, nameHint);
  }

  public Block addBlockAfter(Block position, String nameHint) {
    return addBlockBefore(position.next, nameHint);
  }

  /** Adds an empty block before {@code position}, or at the end if that is null. */
  public Block addBlockBefore(@Nullable Block position, String nameHint) {
    Block block = new Block(this);
    block.setName(nameHint);
    insert(block, position);
    return block;
  }

  /** Puts or moves one of this function's blocks before another, or at the end if that is null. */
  public void insert(Block block, @Nullable Block before) {
    if (block.placed) {
      remove(block);
    }
    block.previous = before == null ? last : before.previous;
    block.next = before;
    block.placed = true;
    join(block.previous, block);
    join(block, before);
  }

  void remove(Block block) {
    join(block.previous, block.next);
    block.previous = null;
    block.next = null;
    block.placed = false;
  }

  private void join(@Nullable Block earlier, @Nullable Block later) {
    if (earlier == null) {
      first = later;
    } else {
      earlier.next = later;
    }
    if (later == null) {
      last = earlier;
    } else {
      later.previous = earlier;
    }
    if (blocks != null) {
      blocks = null;
    }
    changed();
  }

  @Override
  public void markRead(int start, int end) {
    super.markRead(start, end);
    namesSettled = true;
  }

  @Override
  void changed() {
    super.changed();
    if (namesSettled || instructionCount >= 0) {
      namesSettled = false;
      instructionCount = -1;
    }
  }

  @Override
  public void erase() {
    for (Block block : blocks()) {
      block.erase();
    }
    super.erase();
  }

  @Override
  void linkUses() {
    super.linkUses();
    for (Block block = first; block != null; block = block.next) {
      for (Instruction at = block.first(); at != null; at = at.next) {
        at.linkUses();
      }
    }
  }

  void settleBlocks() {
    if (blocks == null) {
      blocks = blocks();
    }
  }

  void settleOrder() {
    if (instructionCount < 0) {
      int count = 0;
      for (Block block = first; block != null; block = block.next) {
        for (Instruction at = block.first(); at != null; at = at.next) {
          at.ordinal = count++;
        }
      }
      instructionCount = count;
    }
  }

  void settleNames() {
    if (!namesSettled) {
      synchronized (this) {
        if (!namesSettled) {
          LocalNames.settle(this);
          namesSettled = true;
        }
      }
    }
  }
}
