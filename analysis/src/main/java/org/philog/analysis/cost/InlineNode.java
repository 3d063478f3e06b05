package org.philog.analysis.cost;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.philog.ir.Alloca;
import org.philog.ir.Argument;
import org.philog.ir.Block;
import org.philog.ir.Branch;
import org.philog.ir.Call;
import org.philog.ir.Function;
import org.philog.ir.GetElementPtr;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.Linkage;
import org.philog.ir.MemoryAccess;
import org.philog.ir.Opcode;
import org.philog.ir.Store;
import org.philog.ir.Switch;
import org.philog.ir.Use;
import org.philog.ir.Value;

/** A function in an {@link InlineGraph}: what it weighs with the calls that are inlined into it. */
final class InlineNode {
  /** Stands for a pointer that is used otherwise than to load and store at fixed offsets. */
  static final double ESCAPES = -1;

  /** A function keeps about one more value across its calls for each so many units of size. */
  private static final double SIZE_PER_SAVED_REGISTER = 12;

  private static final double MOST_SAVED_REGISTERS = 6;

  /** The size of an entry in the unwind tables, without what each saved register adds. */
  private static final double UNWIND_ENTRY = 6;

  final CloneCosts costs;
  final Body body;
  final Function function;
  final Map<Instruction, InlineSite> calls = new LinkedHashMap<>();
  final List<InlineSite> callers = new ArrayList<>();

  /** Whether its body goes once all its calls are inlined. */
  final boolean removable;

  boolean recursive;

  /** The first function of its cycles of calls, or itself. */
  InlineNode leader = this;

  /** How many of its calls are surely inlined. */
  int sureCallers;

  /** By argument: the size of the accesses that go if it points to a stack slot. */
  private final double[] accesses;

  /** By index, for one run. */
  final Weight[] blocks;

  /** The size of the accesses to its own stack slots that become registers. */
  double slotAccesses;

  private final Map<Binding, Remainder> remainders = new HashMap<>();
  private long ownFrame;
  private double frame = -1;
  private double copies = -1;
  private double earlyCopies = -1;

  InlineNode(CloneCosts costs, Function function) {
    this.costs = costs;
    this.function = function;
    body = costs.structure.body(function);
    accesses = new double[function.arguments().size()];
    Arrays.fill(accesses, ESCAPES);
    blocks = new Weight[body.blockCount()];
    Linkage linkage = function.linkage();
    removable =
        (linkage.isLocal() || linkage == Linkage.LINKONCE_ODR) && !function.isAddressTaken();
    for (Block block : body.order()) {
      double size = 0;
      double real = 0;
      for (Instruction instruction : block) {
        size += sizeOf(instruction);
        real += instruction instanceof Call call && call.intrinsicName().isEmpty() ? 1 : 0;
        if (instruction instanceof Alloca slot) {
          ownFrame += bytes(slot);
        }
      }
      blocks[block.index()] = new Weight(size, real, size, 0);
    }
  }

  /** A slot of varying size counts as huge. */
  private static long bytes(Alloca slot) {
    double each = slot.module().dataLayout().allocSize(slot.allocatedType());
    return slot.block().isEntry() && slot.count() instanceof IntConstant count && count.fitsLong()
        ? (long) Math.min(Integer.MAX_VALUE, Math.abs(each * count.longValue()))
        : Integer.MAX_VALUE;
  }

  /** Jumps, returns and stack slots mostly leave no code of their own in a caller. */
  double sizeOf(Instruction instruction) {
    if (body.isWeightless(instruction)
        || (instruction instanceof Branch branch && !branch.isConditional())) {
      return 0;
    }
    return switch (instruction.opcode()) {
      case RET, UNREACHABLE, PHI, ALLOCA -> 0;
      case SWITCH -> 1 + ((Switch) instruction).caseCount();
      case CALL, INVOKE -> sizeOfCall((Call) instruction);
      default -> costs.target.cost(instruction).size();
    };
  }

  /** The target prices neither variable arguments nor the moves that a short copy turns into. */
  private double sizeOfCall(Call call) {
    boolean real = call.intrinsicName().isEmpty() || call.intrinsicName().startsWith("llvm.mem");
    return real ? 1 + call.argumentCount() : costs.target.cost(call).size();
  }

  /** Finds what becomes registers, once it is known which calls in the function are inlined. */
  void findAccesses() {
    for (Argument argument : function.arguments()) {
      accesses[argument.index()] =
          argument.type().isPointer() ? accessesThrough(argument, true) : ESCAPES;
    }
    for (Instruction instruction : function.entry()) {
      if (instruction instanceof Alloca) {
        slotAccesses += Math.max(0, accessesThrough(instruction, false));
      }
    }
    forgetWeights();
  }

  double accesses(int argument) {
    return argument < accesses.length ? accesses[argument] : ESCAPES;
  }

  /**
   * The size of the loads and stores through a pointer, if wanted with those of inlined callees.
   */
  private double accessesThrough(Value pointer, boolean withCallees) {
    double size = 0;
    for (Use use : pointer.uses()) {
      double more = ESCAPES;
      if (use.user() instanceof MemoryAccess access) {
        boolean stored = access instanceof Store store && store.value().equals(pointer);
        more = access.isSimple() && !stored ? sizeOf(access) : ESCAPES;
      } else if (use.user() instanceof Instruction address && isFixedOffset(address)) {
        more = accessesThrough(address, withCallees);
      } else if (use.user() instanceof Call call) {
        InlineSite site = calls.get(call);
        if (site != null && site.isInlined()) {
          more = Math.min(site.callee.accesses(use.index()), withCallees ? Frequencies.MOST : 0);
        } else if (call.isIntrinsic("llvm.lifetime") || isFixedCopy(call)) {
          more = sizeOf(call);
        }
      }
      if (more == ESCAPES) {
        return ESCAPES;
      }
      size += more;
    }
    return size;
  }

  static boolean isFixedOffset(Instruction address) {
    if (address instanceof GetElementPtr element) {
      for (Value index : element.indices()) {
        if (!(index instanceof IntConstant)) {
          return false;
        }
      }
      return true;
    }
    return address.opcode() == Opcode.BITCAST;
  }

  private static boolean isFixedCopy(Call call) {
    return (call.isIntrinsic("llvm.memcpy") || call.isIntrinsic("llvm.memset"))
        && call.argument(2) instanceof IntConstant;
  }

  /** What is left of the body where these arguments are constant. */
  Remainder remainder(Binding binding) {
    Remainder known = remainders.get(binding);
    if (known == null) {
      boolean affordable = binding.arguments().isEmpty() || costs.mayWalk(function);
      known = affordable ? new Remainder(this, binding) : remainder(Binding.of(function));
      remainders.put(binding, known);
    }
    return known;
  }

  Weight weight() {
    return remainder(Binding.of(function)).weight();
  }

  /** Whether any call in it stays a call, so that it must save registers. */
  double savedRegisters() {
    Weight weight = weight();
    return weight.calls() < 1
        ? 0
        : Math.min(MOST_SAVED_REGISTERS, 1 + weight.size() / SIZE_PER_SAVED_REGISTER);
  }

  /** Of the function on its own: body, prologue, epilogue and unwind tables. */
  double wholeSize() {
    boolean unwinds =
        function.attributes().has("uwtable") || !function.attributes().has("nounwind");
    double saved = savedRegisters();
    return weight().size() + 1 + saved + (unwinds ? UNWIND_ENTRY + saved : 0);
  }

  /** Bytes of stack, with the callees that may be inlined. Those can share theirs. */
  double frame() {
    if (frame < 0) {
      frame = ownFrame;
      for (InlineSite site : calls.values()) {
        frame = site.chance > 0 ? Math.max(frame, ownFrame + site.callee.frame()) : frame;
      }
    }
    return frame;
  }

  /** The chance that the output has the function on its own. */
  double emitted() {
    double chance = removable ? 0 : 1;
    for (int i = 0; chance < 1 && i < callers.size(); i++) {
      chance = Math.max(chance, 1 - callers.get(i).chance);
    }
    return function.linkage() == Linkage.AVAILABLE_EXTERNALLY ? 0 : chance;
  }

  /** How many copies of the body the output is expected to have. */
  double copies() {
    if (copies < 0) {
      double sum = emitted();
      for (InlineSite site : callers) {
        sum += site.chance > 0 ? site.chance * site.caller.copies() : 0;
      }
      copies = Math.min(Frequencies.MOST, recursive ? Math.max(sum, earlyCopies()) : sum);
    }
    return copies;
  }

  /**
   * Around a cycle of calls, LLVM may inline a function before the calls in it. Each copy then
   * takes their hints along, however large they make it.
   */
  double earlyCopies() {
    if (earlyCopies < 0) {
      earlyCopies = 1;
      double sum = emitted();
      for (InlineSite site : callers) {
        double chance = site.caller.leader == leader ? LlvmInliner.earlyChance(site) : site.chance;
        sum += chance > 0 ? chance * site.caller.earlyCopies() : 0;
      }
      earlyCopies = Math.min(Frequencies.MOST, sum);
    }
    return earlyCopies;
  }

  /** After a change to what is inlined into this function. */
  void forgetWeights() {
    boolean wasKnown = frame >= 0;
    frame = -1;
    for (Remainder remainder : remainders.values()) {
      wasKnown |= remainder.forget();
    }
    for (int i = 0; wasKnown && i < callers.size(); i++) {
      if (callers.get(i).chance > 0) {
        callers.get(i).caller.forgetWeights();
      }
    }
  }

  /** After a change to where this function is inlined. */
  void forgetCopies() {
    if (copies >= 0) {
      copies = -1;
      for (InlineSite site : calls.values()) {
        if (site.chance > 0) {
          site.callee.forgetCopies();
        }
      }
    }
  }
}
