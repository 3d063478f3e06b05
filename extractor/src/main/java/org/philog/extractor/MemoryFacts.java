package org.philog.extractor;

import java.util.List;
import org.philog.ir.Alloca;
import org.philog.ir.Call;
import org.philog.ir.DataLayout;
import org.philog.ir.Effects;
import org.philog.ir.Fence;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.Load;
import org.philog.ir.MemoryAccess;
import org.philog.ir.Opcode;
import org.philog.ir.Store;
import org.philog.ir.Value;

/** Stack slots, memory accesses and effects, from {@code schema/memory.dl}. */
final class MemoryFacts implements Topic {
  private static final String READ = "read";
  private static final String WRITE = "write";
  private static final long VARIES = -1;

  @Override
  public List<String> gives() {
    return List.of(
        "alloca",
        "alloca_size",
        "load",
        "store",
        "alignment",
        "atomic_ordering",
        "memory_access",
        "may_read_memory",
        "may_write_memory",
        "may_throw",
        "may_not_return");
  }

  @Override
  public void extract(String relation, Scope scope, Output out) {
    for (Instruction instruction : concerned(relation, scope)) {
      extract(relation, instruction, scope.module.dataLayout(), out);
    }
  }

  private static List<? extends Instruction> concerned(String relation, Scope scope) {
    return switch (relation) {
      case "alloca", "alloca_size" -> scope.instructions(Alloca.class);
      case "load" -> scope.instructions(Load.class);
      case "store" -> scope.instructions(Store.class);
      default -> scope.instructions();
    };
  }

  private static void extract(String relation, Instruction i, DataLayout layout, Output out) {
    switch (relation) {
      case "alloca" -> {
        if (i instanceof Alloca slot) {
          out.put(i).put(slot.allocatedType()).put(slot.count()).end();
        }
      }
      case "alloca_size" -> {
        long bytes = i instanceof Alloca slot ? size(slot, layout) : VARIES;
        if (bytes >= 0) {
          out.put(i).put(bytes).end();
        }
      }
      case "load" -> {
        if (i instanceof Load load) {
          out.put(i).put(load.pointer()).end();
        }
      }
      case "store" -> {
        if (i instanceof Store store) {
          out.put(i).put(store.value()).put(store.pointer()).end();
        }
      }
      case "alignment" -> alignment(i, out);
      case "atomic_ordering" -> ordering(i, out);
      case "memory_access" -> accesses(i, layout, out);
      case "may_read_memory" -> out.rowIf(Effects.mayReadMemory(i), i);
      case "may_write_memory" -> out.rowIf(Effects.mayWriteMemory(i), i);
      case "may_throw" -> out.rowIf(Effects.mayThrow(i) || isThrowingInvoke(i), i);
      case "may_not_return" -> out.rowIf(!Effects.willReturn(i), i);
      default -> throw new AssertionError(relation);
    }
  }

  private static boolean isThrowingInvoke(Instruction i) {
    return i.opcode() == Opcode.INVOKE && !((Call) i).hasAttribute("nounwind");
  }

  private static long size(Alloca slot, DataLayout layout) {
    long each = layout.allocSize(slot.allocatedType());
    long count = length(slot.count());
    boolean fits = each >= 0 && count >= 0 && (each == 0 || count <= Long.MAX_VALUE / each);
    return fits ? each * count : VARIES;
  }

  private static void alignment(Instruction i, Output out) {
    long bytes =
        i instanceof Alloca slot
            ? slot.alignment()
            : i instanceof MemoryAccess access ? access.alignment() : 0;
    if (bytes > 0) {
      out.put(i).put(bytes).end();
    }
  }

  private static void ordering(Instruction i, Output out) {
    String written =
        i instanceof Fence fence
            ? fence.ordering()
            : i instanceof MemoryAccess access ? access.ordering() : "";
    if (!written.isEmpty()) {
      String afterScope = written.substring(written.lastIndexOf(')') + 1).strip();
      out.put(i).put(afterScope.split(" ")[0]).end();
    }
  }

  private static void accesses(Instruction i, DataLayout layout, Output out) {
    if (i instanceof MemoryAccess access) {
      long bytes = layout.storeSize(access.accessedType());
      if (!(i instanceof Store)) {
        access(i, READ, access.pointer(), bytes, out);
      }
      if (!(i instanceof Load)) {
        access(i, WRITE, access.pointer(), bytes, out);
      }
    } else if (i.opcode() == Opcode.VA_ARG) {
      access(i, READ, i.operand(0), VARIES, out);
      access(i, WRITE, i.operand(0), VARIES, out);
    } else if (i instanceof Call call && call.intrinsicName().startsWith("llvm.m")) {
      intrinsicAccesses(call, out);
    }
  }

  private static void intrinsicAccesses(Call call, Output out) {
    if (call.argumentCount() < 3) {
      return;
    }
    if (call.isIntrinsic("llvm.memcpy") || call.isIntrinsic("llvm.memmove")) {
      access(call, WRITE, call.argument(0), length(call.argument(2)), out);
      access(call, READ, call.argument(1), length(call.argument(2)), out);
    } else if (call.isIntrinsic("llvm.memset")) {
      access(call, WRITE, call.argument(0), length(call.argument(2)), out);
    } else if (isMasked(call, "load", "gather", "expandload")) {
      access(call, READ, call.argument(0), VARIES, out);
    } else if (isMasked(call, "store", "scatter", "compressstore")) {
      access(call, WRITE, call.argument(1), VARIES, out);
    }
  }

  private static boolean isMasked(Call call, String... operations) {
    for (String operation : operations) {
      if (call.isIntrinsic("llvm.masked." + operation)) {
        return true;
      }
    }
    return false;
  }

  /** An unsigned count, where it is a constant that a number can hold. */
  private static long length(Value count) {
    return count instanceof IntConstant constant && constant.unsigned().bitLength() < Long.SIZE
        ? constant.unsignedLongValue()
        : VARIES;
  }

  private static void access(Instruction i, String kind, Value pointer, long bytes, Output out) {
    out.put(i).put(kind).put(pointer).put(bytes).end();
  }
}
