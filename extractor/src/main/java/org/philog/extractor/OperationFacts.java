package org.philog.extractor;

import java.util.List;
import org.philog.ir.Alloca;
import org.philog.ir.Block;
import org.philog.ir.Call;
import org.philog.ir.DataLayout;
import org.philog.ir.Effects;
import org.philog.ir.Flag;
import org.philog.ir.Function;
import org.philog.ir.GlobalValue;
import org.philog.ir.GlobalVariable;
import org.philog.ir.Instruction;
import org.philog.ir.Linkage;
import org.philog.ir.Store;
import org.philog.ir.Value;

/** What instructions compute, and from which state of memory: {@code schema/operations.dl}. */
final class OperationFacts implements Topic {
  @Override
  public List<String> gives() {
    return List.of(
        "operation_form",
        "swapped_form",
        "stored_form",
        "local_memory_state",
        "last_writer",
        "object_storage");
  }

  @Override
  public void extract(String relation, Scope scope, Output out) {
    switch (relation) {
      case "operation_form" -> OperationForms.of(scope).writeOperations(out);
      case "swapped_form" -> OperationForms.of(scope).writeSwaps(out);
      case "stored_form" -> {
        OperationForms forms = OperationForms.of(scope);
        for (Store store : scope.instructions(Store.class)) {
          if (store.isSimple()) {
            out.put(store).put(forms.ofLoad(store.accessedType()));
            out.put(store.pointer()).put(store.value()).end();
          }
        }
      }
      case "object_storage" -> extents(scope, out);
      default -> {
        for (Function function : scope.functions) {
          for (Block block : function.blocks()) {
            memoryStates(block, relation.equals("last_writer"), out);
          }
        }
      }
    }
  }

  private static void memoryStates(Block block, boolean onlyAtEnd, Output out) {
    Value state = block;
    for (Instruction at = block.first(); at != null; at = at.next()) {
      if (Effects.mayWriteMemory(at)) {
        state = isPromise(at) ? state : at;
      } else if (!onlyAtEnd && Effects.mayReadMemory(at)) {
        out.put(at).put(state).end();
      }
    }
    if (onlyAtEnd && state != block) {
      out.put(block).put(state).end();
    }
  }

  /** These claim to write memory only so that they keep their places. */
  private static boolean isPromise(Instruction instruction) {
    return instruction instanceof Call call
        && (call.isIntrinsic("llvm.assume")
            || call.isIntrinsic("llvm.experimental.noalias.scope.decl"));
  }

  private static void extents(Scope scope, Output out) {
    DataLayout layout = scope.module.dataLayout();
    for (Alloca slot : scope.instructions(Alloca.class)) {
      // Only a slot of the entry block is safe from llvm.stackrestore.
      if (slot.isSingle() && slot.block().isEntry() && !slot.has(Flag.INALLOCA)) {
        extent(slot, layout.allocSize(slot.allocatedType()), slot.alignment(), out);
      }
    }
    for (GlobalValue global : scope.globals) {
      if (global instanceof GlobalVariable && global.linkage() != Linkage.EXTERN_WEAK) {
        extent(global, layout.allocSize(global.valueType()), global.alignment(), out);
      }
    }
  }

  private static void extent(Value object, long bytes, long alignment, Output out) {
    if (bytes > 0) {
      out.put(object).put(bytes).put(Math.max(1, alignment)).end();
    }
  }
}
