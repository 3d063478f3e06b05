package org.philog.ir.verify;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Function;
import org.philog.ir.GlobalAlias;
import org.philog.ir.GlobalValue;
import org.philog.ir.GlobalVariable;
import org.philog.ir.Instruction;
import org.philog.ir.IrModule;
import org.philog.ir.Linkage;
import org.philog.ir.ParallelLoop;

/** Checks types, terminators, phis, exception pads, calls, and that definitions dominate uses. */
public final class Verifier {
  private Verifier() {}

  /**
   * Checks a module as it was read.
   *
   * @throws IrException at the line of the first fault
   */
  public static void check(IrModule module) {
    Fault fault = module.isVerified() ? null : firstFault(module.globals());
    if (fault != null) {
      throw fault.asInputError();
    }
    module.markVerified();
  }

  /** The first fault among these functions and other globals; null if they have none. */
  public static @Nullable Fault firstFault(List<? extends GlobalValue> globals) {
    if (globals.isEmpty()) {
      return null;
    }
    Search search = new Search(globals);
    search.runFor(globals.get(0).module());
    for (Fault fault : search.faults) {
      if (fault != null) {
        return fault;
      }
    }
    return null;
  }

  /** Finds each global's first fault. */
  private static final class Search extends ParallelLoop implements ParallelLoop.Worker {
    private final List<? extends GlobalValue> globals;
    private final @Nullable Fault[] faults;

    Search(List<? extends GlobalValue> globals) {
      super(globals.size());
      this.globals = globals;
      faults = new Fault[globals.size()];
    }

    @Override
    protected Worker newWorker() {
      return this;
    }

    @Override
    public void work(int job) {
      GlobalValue global = globals.get(job);
      String reason = headerFault(global);
      if (reason != null) {
        faults[job] = new Fault(global, null, reason);
      } else if (global instanceof Function function && !function.isDeclaration()) {
        faults[job] = new BodyVerifier(function).firstFault();
      }
    }
  }

  private static @Nullable String headerFault(GlobalValue global) {
    Linkage linkage = global.linkage();
    if (global.isDeclaration()
        ? linkage != Linkage.EXTERNAL && linkage != Linkage.EXTERN_WEAK
        : linkage == Linkage.EXTERN_WEAK) {
      return (global.isDeclaration() ? "a declaration" : "a definition")
          + " cannot have "
          + linkage.keyword()
          + " linkage";
    }
    if (linkage.isLocal()
        && (global.qualifiers().has("hidden") || global.qualifiers().has("protected"))) {
      return "a global with " + linkage.keyword() + " linkage must have default visibility";
    }
    if (global instanceof GlobalVariable variable
        && !variable.isDeclaration()
        && variable.operand(0).type() != variable.valueType()) {
      return "the initializer is not a " + variable.valueType();
    }
    if (global instanceof GlobalAlias alias
        && alias.target().isUndefOrPoison()
        && alias.isChanged()) {
      return "the alias has lost its target";
    }
    if (global instanceof Function function
        && function.isIntrinsic()
        && !function.isDeclaration()) {
      return "an intrinsic cannot be defined";
    }
    return null;
  }

  /**
   * What is wrong with the types of an instruction, which need not be in a block; null if nothing
   * is.
   */
  public static @Nullable String typeFault(Instruction instruction) {
    return TypeRules.fault(instruction);
  }
}
