package org.philog.ir.edit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Alloca;
import org.philog.ir.Block;
import org.philog.ir.Call;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.Load;
import org.philog.ir.MemoryAccess;
import org.philog.ir.Opcode;
import org.philog.ir.Phi;
import org.philog.ir.Store;
import org.philog.ir.Use;
import org.philog.ir.Value;

/**
 * Turns stack slots into SSA values.
 *
 * <pre>
 *   %x = alloca i32
 *   store i32 %a, ptr %x       becomes      %y = add i32 %a, 1
 *   %v = load i32, ptr %x
 *   %y = add i32 %v, 1
 * </pre>
 *
 * <p>This is legal where only plain loads and stores of the whole slot use its address, since then
 * nothing else can see the memory. A load before any store gives {@code undef}, as fresh stack
 * memory does. A declared source variable is described anew at each store and phi.
 */
public final class SlotPromotion implements SsaVariable.Definitions {
  /** Promoting a slot that holds another's address frees that one; this bounds such chains. */
  private static final int MAX_SWEEPS = 16;

  private final Function function;
  private final SsaVariable variable;
  private final Map<Block, Store> lastStores = new HashMap<>();
  private int promoted;
  private int split;
  private int phiCount;

  private SlotPromotion(Function function) {
    this.function = function;
    variable = new SsaVariable(function);
  }

  /** Whether a defined function has any slot that promotion looks at. */
  public static boolean hasSlots(Function function) {
    return !slots(function).isEmpty();
  }

  /** Whether a defined function keeps a variable in a slot that promotion would remove. */
  public static boolean hasPromotableSlot(Function function) {
    for (Alloca slot : slots(function)) {
      if (isPromotable(slot)) {
        for (Use use : slot.uses()) {
          if (use.user() instanceof Load) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** Promotes what it can. */
  public static SlotPromotion run(Function function) {
    SlotPromotion promotion = new SlotPromotion(function);
    for (int sweep = 0, before = -1; sweep < MAX_SWEEPS && before != function.revision(); sweep++) {
      before = function.revision();
      promotion.sweep();
    }
    return promotion;
  }

  public int promotedSlots() {
    return promoted;
  }

  public int splitSlots() {
    return split;
  }

  public int phis() {
    return phiCount;
  }

  private static List<Alloca> slots(Function function) {
    List<Alloca> slots = new ArrayList<>();
    for (Instruction instruction : function.entry()) {
      if (instruction instanceof Alloca slot && slot.isSingle() && slot.flags() == 0) {
        slots.add(slot);
      }
    }
    return slots;
  }

  private void sweep() {
    for (Alloca slot : slots(function)) {
      split += !isPromotable(slot) && SlotSplitting.split(slot) ? 1 : 0;
    }
    Map<Alloca, List<MemoryAccess>> accesses = new LinkedHashMap<>();
    for (Alloca slot : slots(function)) {
      if (isPromotable(slot)) {
        accesses.put(slot, new ArrayList<>());
      }
    }
    if (accesses.isEmpty()) {
      return;
    }
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at instanceof MemoryAccess access
            && access.pointer() instanceof Alloca slot
            && accesses.containsKey(slot)) {
          accesses.get(slot).add(access);
        }
      }
    }
    List<Phi> phis = new ArrayList<>();
    for (Map.Entry<Alloca, List<MemoryAccess>> slot : accesses.entrySet()) {
      phis.addAll(promote(slot.getKey(), slot.getValue()));
    }
    promoted += accesses.size();
    phiCount += phis.size();
    DeadCode.removeTrivialPhis(phis);
  }

  private static boolean isPromotable(Alloca slot) {
    for (Use use : slot.uses()) {
      boolean isPlain =
          use.user() instanceof Load || (use.user() instanceof Store && use.index() == 1);
      if (isPlain
          ? !isWhole((MemoryAccess) use.user(), slot)
          : !isLifetimeMarker((Instruction) use.user())) {
        return false;
      }
    }
    return true;
  }

  private static boolean isWhole(MemoryAccess access, Alloca slot) {
    return access.isSimple() && access.accessedType() == slot.allocatedType();
  }

  /** A marker, or the cast that only markers use where pointers are typed. */
  private static boolean isLifetimeMarker(Instruction user) {
    for (Instruction marker : user.opcode() == Opcode.BITCAST ? user.users() : List.of(user)) {
      if (marker.opcode() != Opcode.CALL || !((Call) marker).isIntrinsic("llvm.lifetime")) {
        return false;
      }
    }
    return true;
  }

  @Override
  public @Nullable Value atEnd(Block block) {
    Store store = lastStores.get(block);
    return store == null ? null : store.value();
  }

  /** The accesses are in the order of the text. */
  private List<Phi> promote(Alloca slot, List<MemoryAccess> accesses) {
    List<Block> assigning = new ArrayList<>();
    List<Block> readers = new ArrayList<>();
    for (MemoryAccess access : accesses) {
      if (access instanceof Store store) {
        if (lastStores.put(store.block(), store) == null) {
          assigning.add(store.block());
        }
      } else if (!lastStores.containsKey(access.block()) && variable.isReachable(access.block())) {
        readers.add(access.block());
      }
    }
    variable.begin(slot.allocatedType(), this, readers);
    List<Phi> phis = variable.placePhis(assigning, slot.name());
    replaceLoads(accesses);
    describe(slot, accesses, phis);
    for (Block block : assigning) {
      lastStores.remove(block);
    }
    for (Instruction user : slot.users()) {
      for (Instruction marker :
          user.opcode() == Opcode.BITCAST ? user.users() : List.<Instruction>of()) {
        marker.erase();
      }
      user.erase();
    }
    slot.erase();
    return phis;
  }

  private void replaceLoads(List<MemoryAccess> accesses) {
    // One load may stand for another, so all are tied to their values before any is replaced.
    Map<Value, Value> values = new LinkedHashMap<>();
    Store last = null;
    for (MemoryAccess access : accesses) {
      if (access instanceof Store store) {
        last = store;
      } else if (variable.isReachable(access.block())) {
        values.put(
            access,
            last != null && last.block() == access.block()
                ? last.value()
                : variable.valueAtStart(access.block()));
      }
    }
    for (Map.Entry<Value, Value> load : values.entrySet()) {
      Value value = load.getValue();
      while (values.containsKey(value)) {
        value = values.get(value);
      }
      load.setValue(value);
      load.getKey().replaceAllUsesWith(value);
    }
  }

  private static void describe(Alloca slot, List<MemoryAccess> accesses, List<Phi> phis) {
    for (DebugVariable source : DebugVariable.takeFrom(slot)) {
      for (MemoryAccess access : accesses) {
        if (access instanceof Store store) {
          source.describe("value", store.value(), store, true);
        }
      }
      for (Phi phi : phis) {
        Instruction position = phi.block().insertionPoint();
        if (position != null) {
          source.describe("value", phi, position, false);
        }
      }
    }
  }
}
