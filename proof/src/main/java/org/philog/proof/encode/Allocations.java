package org.philog.proof.encode;

import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Alloca;
import org.philog.ir.Block;
import org.philog.ir.Call;
import org.philog.ir.Constant;
import org.philog.ir.DataLayout;
import org.philog.ir.Function;
import org.philog.ir.GlobalAlias;
import org.philog.ir.GlobalValue;
import org.philog.ir.GlobalVariable;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.Store;
import org.philog.ir.StructType;
import org.philog.ir.Type;
import org.philog.ir.Value;
import org.philog.ir.VectorType;
import org.philog.proof.smt.Term;
import org.philog.proof.smt.Terms;
import org.philog.proof.smt.Undecided;

/**
 * The objects of memory. Each has a number, and an address and a size that are functions of it.
 *
 * <p>Number 0 is no object. Numbers that begin with the bit 0 are globals and the caller's objects;
 * with 10, stack slots whose address escapes; with 11, slots that no other code can reach. Slots of
 * the two functions that are alike share a number: the source may place its slot as the target
 * does.
 */
final class Allocations {
  private static final int ESCAPED = 0x8000;
  private static final int HIDDEN = 0xC000;
  private static final int MOST_OBJECTS = 1000;

  /** An object that the IR names. One that is not {@code isDistinct} may share its address. */
  private record Known(
      Term object,
      long size,
      boolean isExact,
      long alignment,
      boolean isReadOnly,
      boolean isDistinct) {}

  private final Terms terms;
  private final DataLayout layout;
  private final int width;
  private final Map<String, Known> known = new LinkedHashMap<>();
  private final Map<String, GlobalValue> globals = new LinkedHashMap<>();
  private final Map<Alloca, Known> slots = new HashMap<>();
  private final Set<Constant> seen = new HashSet<>();

  boolean hasEscapedSlots;

  /** Whether it matters that objects do not overlap. */
  boolean areAddressesCompared;

  /** Whether a call may free an object, after which another may take its place. */
  boolean mayFree;

  Allocations(Terms terms, DataLayout layout, Function source, Function target) {
    this.terms = terms;
    this.layout = layout;
    this.width = layout.pointerBits(0);
    for (Function function : List.of(source, target)) {
      Map<String, Integer> alike = new HashMap<>();
      for (Block block : function.blocks()) {
        for (Instruction instruction : block) {
          instruction.operands().forEach(this::findGlobals);
          if (instruction instanceof Alloca slot && slot.hasUses()) {
            addSlot(slot, alike);
          }
        }
      }
    }
  }

  private void findGlobals(Value value) {
    if (!(value instanceof Constant constant) || !seen.add(constant)) {
      return;
    }
    if (!(constant instanceof GlobalValue global)) {
      constant.operands().forEach(this::findGlobals);
      return;
    }
    GlobalValue namesake = globals.putIfAbsent(global.reference(), global);
    if (namesake != null && !describe(namesake).equals(describe(global))) {
      throw new Undecided(global.reference() + " differs between the modules");
    }
    if (global instanceof GlobalAlias || global.linkage().keyword().equals("extern_weak")) {
      throw Undecided.notModelled("the alias or weak reference " + global.reference());
    }
    boolean isDistinct = !global.qualifiers().has("unnamed_addr");
    if (global instanceof GlobalVariable variable) {
      Type type = variable.valueType();
      boolean isOpaque = type instanceof StructType struct && struct.isOpaque();
      long alignment =
          variable.alignment() > 0 ? variable.alignment() : isOpaque ? 1 : layout.alignment(type);
      boolean isExact = !variable.isDeclaration() && !variable.isInterposable();
      long size = isOpaque ? 0 : layout.allocSize(type);
      add(global.reference(), 0, size, isExact, alignment, variable.isConstant(), isDistinct);
      Constant contents = contents(variable);
      if (contents != null) {
        findGlobals(contents);
      }
    } else if (!(global instanceof Function function && function.isIntrinsic())) {
      add(global.reference(), 0, 1, false, Math.max(1, global.alignment()), true, isDistinct);
    }
  }

  private String describe(GlobalValue global) {
    if (!(global instanceof GlobalVariable variable)) {
      return "code";
    }
    Constant contents = contents(variable);
    Type type = variable.valueType();
    boolean isOpaque = type instanceof StructType struct && struct.isOpaque();
    return List.of(
            isOpaque ? 0 : layout.allocSize(type),
            variable.alignment(),
            variable.isConstant(),
            contents == null ? "" : contents.typedReference())
        .toString();
  }

  /** What a global is known to hold at all times, or null. */
  static @Nullable Constant contents(GlobalValue global) {
    return global instanceof GlobalVariable variable
            && variable.isConstant()
            && variable.hasDefinitiveInitializer()
        ? variable.initializer()
        : null;
  }

  private void addSlot(Alloca slot, Map<String, Integer> alike) {
    Type type = slot.allocatedType();
    if (!(slot.count() instanceof IntConstant count)
        || (type instanceof VectorType vector && vector.isScalable())) {
      throw Undecided.notModelled("an alloca of variable size");
    }
    BigInteger size = count.unsigned().multiply(BigInteger.valueOf(layout.allocSize(type)));
    if (size.bitLength() > Math.min(width, Long.SIZE) - 2) {
      throw Undecided.notModelled("an alloca of " + size + " bytes");
    }
    long alignment = slot.alignment() > 0 ? slot.alignment() : layout.alignment(type);
    boolean escapes = escapes(slot);
    hasEscapedSlots |= escapes;
    boolean isDistinct = !hasMarker(slot, "llvm.lifetime");
    String kind = List.of(size, alignment, escapes, isDistinct).toString();
    String key = kind + alike.merge(kind, 1, Integer::sum);
    int range = escapes ? ESCAPED : HIDDEN;
    slots.put(slot, add(key, range, size.longValue(), true, alignment, false, isDistinct));
  }

  private Known add(
      String key,
      int range,
      long size,
      boolean isExact,
      long alignment,
      boolean isReadOnly,
      boolean isDistinct) {
    if (known.size() == MOST_OBJECTS) {
      throw Undecided.notModelled("a function with more than " + MOST_OBJECTS + " objects");
    }
    Term object = terms.constant(Lane.OBJECT_BITS, range + known.size() + 1L);
    return known.computeIfAbsent(
        key, unused -> new Known(object, size, isExact, alignment, isReadOnly, isDistinct));
  }

  static boolean hasMarker(Alloca slot, String intrinsic) {
    return slot.users().stream()
        .anyMatch(user -> user instanceof Call call && call.isIntrinsic(intrinsic));
  }

  private static boolean escapes(Alloca slot) {
    Set<Value> found = new HashSet<>(List.of(slot));
    Deque<Value> work = new ArrayDeque<>(found);
    while (!work.isEmpty()) {
      Value pointer = work.pop();
      for (Instruction user : pointer.users()) {
        switch (user.opcode()) {
          case GETELEMENTPTR, BITCAST, PHI, SELECT, FREEZE -> {
            if (found.add(user)) {
              work.push(user);
            }
          }
          case LOAD, ICMP, RET -> {}
          default -> {
            boolean keeps =
                user instanceof Store store
                    ? !store.value().equals(pointer)
                    : user instanceof Call call
                        && call.intrinsicName().matches("llvm\\.(mem|lifetime|assume).*");
            if (!keeps) {
              return true;
            }
          }
        }
      }
    }
    return false;
  }

  Collection<GlobalValue> globals() {
    return globals.values();
  }

  Lane address(GlobalValue global) {
    Known object = known.get(global.reference());
    if (object == null) {
      throw Undecided.notModelled("the address of " + global.reference());
    }
    return address(object);
  }

  Lane address(Alloca slot) {
    return address(Objects.requireNonNull(slots.get(slot)));
  }

  private Lane address(Known object) {
    Term provenance = terms.constant(Lane.ARGUMENT_BITS, 0).concat(object.object);
    return new Lane(base(object.object), terms.truth(false), provenance);
  }

  /** Any object that exists before the function is called. */
  static Term outside(Term number) {
    return number.extract(0, Lane.OBJECT_BITS - 1).resize(Lane.OBJECT_BITS, false);
  }

  /** Any object that a callee can reach. */
  Term visible(Term number) {
    return hasEscapedSlots ? isHidden(number).select(number.constant(0), number) : outside(number);
  }

  static Term isSlot(Term object) {
    return object.isNegative();
  }

  static Term isHidden(Term object) {
    return isSlot(object).and(object.bit(Lane.OBJECT_BITS - 2));
  }

  Term base(Term object) {
    return terms.function("base", width, object);
  }

  Term size(Term object) {
    Known named = find(object);
    return named != null && named.isExact
        ? terms.constant(width, named.size)
        : terms.function("size", width, object);
  }

  Term isReadOnly(Term object) {
    Known named = find(object);
    return named != null
        ? terms.truth(named.isReadOnly)
        : terms.function("readonly", Term.BOOLEAN, object);
  }

  /** Whether it is a global or a slot, which nothing can free. */
  Term isNamed(Term object) {
    Term named = isSlot(object);
    for (Known each : known.values()) {
      named = named.or(object.eq(each.object));
    }
    return named;
  }

  Term isLiveAtEntry(Term object) {
    return isNamed(object).or(terms.function("live", Term.BOOLEAN, object));
  }

  /** Whether it is a slot that is not sure to have this alignment. */
  Term isSlotAlignedBelow(Term object, long alignment) {
    Term below = terms.truth(false);
    for (Known each : known.values()) {
      if (each.alignment < alignment) {
        below = below.or(isSlot(each.object).and(object.eq(each.object)));
      }
    }
    return below;
  }

  private @Nullable Known find(Term object) {
    return known.values().stream()
        .filter(each -> each.object.equals(object))
        .findFirst()
        .orElse(null);
  }

  /**
   * What holds of the objects that a formula speaks of.
   *
   * @param isStrict whether to rule out overlaps that are possible but that a counterexample should
   *     not rest on, such as that of a freed object with a live one
   */
  Term axioms(Term formula, boolean isStrict) {
    Set<Term> objects = new LinkedHashSet<>();
    for (Term term : Terms.within(List.of(formula))) {
      String function = term.function();
      if (function != null && List.of("base", "size", "readonly").contains(function)) {
        objects.add(term.arguments().get(0));
      }
    }
    Term all = terms.truth(true);
    if (objects.stream().anyMatch(object -> find(object) == null)) {
      known.values().forEach(each -> objects.add(each.object));
    }
    List<Term> earlier = new ArrayList<>();
    for (Term object : objects) {
      all = all.and(axioms(object));
      for (Term other : areAddressesCompared ? earlier : List.<Term>of()) {
        Term apart = end(object).ule(base(other)).or(end(other).ule(base(object)));
        Term must = isStrict ? terms.truth(true) : isDistinct(object).and(isDistinct(other));
        all = all.and(must.and(object.ne(other)).implies(apart));
      }
      earlier.add(object);
    }
    return all;
  }

  private Term axioms(Term object) {
    Term base = base(object);
    Term size = terms.function("size", width, object);
    Term placed = base.eq(0).not().and(base.ule(end(object))).and(size.isNegative().not());
    Term facts = object.eq(0).select(base.eq(0).and(size.eq(0)), placed);
    Known named = find(object);
    if (named == null) {
      return facts;
    }
    Term least = size.constant(named.size);
    return facts
        .and(named.isExact ? size.eq(least) : least.ule(size))
        .and(Memory.isAligned(base, named.alignment))
        .and(terms.function("readonly", Term.BOOLEAN, object).eq(terms.truth(named.isReadOnly)));
  }

  private Term end(Term object) {
    return base(object).add(size(object));
  }

  private Term isDistinct(Term object) {
    Term distinct = mayFree ? isNamed(object) : isLiveAtEntry(object);
    for (Known each : known.values()) {
      distinct = each.isDistinct ? distinct : distinct.and(object.ne(each.object));
    }
    return distinct.and(size(object).eq(0).not());
  }
}
