package org.philog.analysis.cost;

import org.philog.ir.Alloca;
import org.philog.ir.Argument;
import org.philog.ir.Call;
import org.philog.ir.Constant;
import org.philog.ir.Instruction;
import org.philog.ir.Value;
import org.philog.ir.fold.Evaluator;

/** A call of a defined function, and what inlining it would do as its graph now stands. */
public final class InlineSite {
  /** The call and the return. */
  private static final int TRANSFERS = 2;

  /** In bytes. It is LLVM's own limit on what a recursive function takes over from a callee. */
  private static final int LARGE_FRAME = 1024;

  final Call call;
  final InlineNode caller;
  final InlineNode callee;
  final double callSize;
  final Binding binding;
  double chance;

  InlineSite(Call call, InlineNode caller, InlineNode callee) {
    this.call = call;
    this.caller = caller;
    this.callee = callee;
    callSize = caller.sizeOf(call);
    binding = passed(new Evaluator());
  }

  /** The arguments that are constant by what is known of the caller's values. */
  Binding passed(Evaluator known) {
    Binding constants = Binding.of(callee.function);
    for (Argument argument : callee.function.arguments()) {
      Constant constant = known.valueOf(call.argument(argument.index()));
      if (constant != null && !constant.isUndefOrPoison() && argument.hasUses()) {
        constants = constants.with(argument.index(), constant);
      }
    }
    return constants;
  }

  public Call call() {
    return call;
  }

  /** That the call is inlined: until a choice is made, by LLVM itself. */
  public double chance() {
    return chance;
  }

  /** Sizes count a body as inlined if that is more likely than not. */
  boolean isInlined() {
    return chance >= 0.5;
  }

  /** Of the callee's body as it would stand here. */
  public double size() {
    return weight().size();
  }

  /** Of one run of that body, its remaining callees aside. */
  public double work() {
    return weight().work();
  }

  /** The calls that it still makes. */
  public double calls() {
    return weight().calls();
  }

  /** Whether another choice can still make that body grow. */
  public boolean isOpen() {
    return callee.remainder(binding).isOpen();
  }

  /** The work that one run of the call would save. */
  public double savings() {
    double overhead = TRANSFERS + call.argumentCount() + 2 * callee.savedRegisters();
    return overhead + weight().folded() + slotAccesses();
  }

  /** What the body adds to the output in place of the call, in all copies of the caller. */
  public double growth() {
    return caller.copies() * (size() - callSize);
  }

  public double callerSize() {
    return caller.weight().size();
  }

  public int constants() {
    return binding.arguments().size();
  }

  public int depth() {
    return caller.body.depth(call.block());
  }

  /** The calls of the same callee, this one included. */
  public int siblings() {
    return callee.callers.size();
  }

  /** Whether the callee goes once they are all inlined. */
  public boolean isCalleeRemovable() {
    return callee.removable;
  }

  /** Whether the caller can reach itself by direct calls. */
  public boolean isInRecursion() {
    return caller.recursive;
  }

  /** Whether the body would add much to the caller's stack frame. */
  public boolean hasLargeFrame() {
    return callee.frame() > LARGE_FRAME;
  }

  Weight weight() {
    return weight(binding);
  }

  Weight weight(Binding passed) {
    Weight body = callee.remainder(passed).weight();
    double promoted = Math.min(body.size(), slotAccesses());
    return body.plus(new Weight(-promoted, 0, -Math.min(body.work(), promoted), 0));
  }

  /** The callee's accesses to the caller's stack slots, which can then become registers. */
  private double slotAccesses() {
    double size = 0;
    for (int i = 0; i < call.argumentCount(); i++) {
      Value pointer = call.argument(i);
      if (pointer instanceof Instruction address && InlineNode.isFixedOffset(address)) {
        pointer = address.operand(0);
      }
      size += pointer instanceof Alloca ? Math.max(0, callee.accesses(i)) : 0;
    }
    return size;
  }
}
