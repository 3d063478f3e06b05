package org.philog.proof.encode;

import static org.philog.proof.encode.MemoryEffects.READ;
import static org.philog.proof.encode.MemoryEffects.WRITE;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.philog.ir.Alloca;
import org.philog.ir.ArrayType;
import org.philog.ir.Constant;
import org.philog.ir.GlobalValue;
import org.philog.ir.StructType;
import org.philog.ir.Type;
import org.philog.proof.smt.Term;
import org.philog.proof.smt.Terms;
import org.philog.proof.smt.Undecided;

/**
 * One function's memory, as the list of its writes. Blocks are encoded in topological order, so the
 * last write that is reached and covers a byte gives its value.
 */
final class Memory {
  private static final int MOST_CONSTANT_BYTES = 1024;
  static final int CALL_BITS = 16;

  /** A byte. Those of a pointer keep its provenance. */
  record Cell(Lane lane, Term isUndef) {
    static Cell select(Term condition, Cell ifTrue, Cell ifFalse) {
      return new Cell(
          Lane.select(condition, ifTrue.lane, ifFalse.lane),
          condition.select(ifTrue.isUndef, ifFalse.isUndef));
    }
  }

  /** A byte's place. */
  record Place(Term object, Term address) {}

  /** A range that the function itself reads or writes. */
  record Access(Term isReached, Lane pointer, Term size, int kind) {}

  private record Write(Function<Place, Term> covers, Function<Place, Cell> value) {}

  private final Execution run;
  private final Terms terms;
  private final World world;
  private final Allocations allocations;
  private final Promises promises;
  private final List<Write> writes = new ArrayList<>();
  private final Map<List<Object>, Cell> cells = new HashMap<>();

  /** Each takes an object, and tells whether a step of the function leaves it dead. */
  private final List<UnaryOperator<Term>> frees = new ArrayList<>();

  /** The slots that have lifetime markers, and whether each is outside its lifetime. */
  private final Map<Term, Term> isEnded = new LinkedHashMap<>();

  final List<Access> accesses = new ArrayList<>();
  boolean hasCalls;
  boolean storesUndef;

  Memory(Execution run, Promises promises) {
    this.run = run;
    this.terms = run.terms;
    this.world = run.world;
    this.allocations = world.allocations;
    this.promises = promises;
  }

  /** Fills a constant global, if it is small enough. */
  void initialize(GlobalValue global, Constant contents, Function<Constant, List<Lane>> encode) {
    Lane pointer = allocations.address(global);
    boolean isSmall = world.layout.allocSize(contents.type()) <= MOST_CONSTANT_BYTES;
    if (isSmall) {
      write(pointer, split(contents.type(), encode.apply(contents), false));
    } else {
      run.doubt("the contents of " + global.reference());
    }
  }

  /** A name for memory as it is now, for {@link #read}. */
  int version() {
    return writes.size();
  }

  Cell read(int version, Place place) {
    List<Object> key = List.of(version, place);
    Cell cell = cells.get(key);
    if (cell != null) {
      return cell;
    }
    Deque<Map.Entry<Term, Cell>> later = new ArrayDeque<>();
    for (int i = version - 1; i >= 0 && cell == null; i--) {
      Term covers = writes.get(i).covers.apply(place);
      if (covers.isTrue()) {
        cell = writes.get(i).value.apply(place);
      } else if (!covers.isFalse()) {
        later.push(Map.entry(covers, writes.get(i).value.apply(place)));
      }
    }
    if (cell == null) {
      Cell given = unknown(terms.constant(CALL_BITS, -1), place, Allocations::outside);
      cell = Cell.select(Allocations.isSlot(place.object), undef(), given);
    }
    for (Map.Entry<Term, Cell> write : later) {
      cell = Cell.select(write.getKey(), write.getValue(), cell);
    }
    cells.put(key, cell);
    return cell;
  }

  private Cell unknown(Term call, Place place, UnaryOperator<Term> objects) {
    Term[] key = {call, place.object, place.address};
    Term object = objects.apply(terms.function("byte_object", Lane.OBJECT_BITS, key));
    Lane lane =
        new Lane(
            terms.function("byte", 8, key),
            terms.function("byte_poison", Term.BOOLEAN, key),
            terms.constant(Lane.ARGUMENT_BITS, 0).concat(object));
    return new Cell(lane, world.isUndef("byte_undef", key));
  }

  private Cell undef() {
    return new Cell(Lane.of(terms.constant(8, 0)), terms.truth(true));
  }

  List<Lane> load(Type type, Lane address, long alignment) {
    Lane pointer = access(address, size(address, type), alignment, READ);
    List<Lane> lanes = new ArrayList<>();
    for (Shapes.Part part : parts(type)) {
      int width = world.shapes.width(part.type());
      int count = (width + 7) / 8;
      Term undef = run.undef(8 * count, "memory");
      List<Lane> bytes = new ArrayList<>();
      for (int i = 0; i < count; i++) {
        long offset = part.offset() + (world.layout.isBigEndian() ? count - 1 - i : i);
        Cell cell = read(version(), new Place(pointer.object(), pointer.bits().add(offset)));
        Lane any = new Lane(undef.extract(8 * i, 8), cell.lane.poison());
        bytes.add(Lane.select(cell.isUndef, any, cell.lane));
      }
      lanes.add(join(bytes, part.type(), width));
    }
    return lanes;
  }

  private Lane join(List<Lane> bytes, Type type, int width) {
    Lane first = bytes.get(0);
    Lane whole = first;
    Term isOnePointer = terms.truth(true);
    for (Lane next : bytes.subList(1, bytes.size())) {
      whole = Integers.lift(next, whole, Term::concat);
      isOnePointer = isOnePointer.and(next.provenance().eq(first.provenance()));
    }
    Lane plain = new Lane(whole.bits().extract(0, width), whole.poison());
    if (!type.isPointer()) {
      if (run.isSource) {
        run.doubtIf(Allocations.isSlot(first.object()), "the address of a stack slot");
      }
      return plain;
    }
    Term provenance = isOnePointer.select(first.provenance(), plain.provenance());
    return new Lane(plain.bits(), plain.poison(), provenance);
  }

  void store(Type type, List<Lane> value, Lane address, long alignment) {
    Lane pointer = access(address, size(address, type), alignment, WRITE);
    storesUndef |= value.stream().anyMatch(lane -> lane.bits().isVolatile());
    write(pointer, split(type, value, true));
  }

  private Term size(Lane pointer, Type type) {
    return pointer.bits().constant(world.layout.storeSize(type));
  }

  private List<Shapes.Part> parts(Type type) {
    List<Shapes.Part> parts = world.shapes.parts(type);
    for (Shapes.Part part : parts) {
      if (world.shapes.width(part.type()) % 8 != 0) {
        if (hasVector(type)) {
          throw Undecided.notModelled(type + " in memory");
        }
        run.doubt(part.type() + " in memory");
      }
    }
    return parts;
  }

  private static boolean hasVector(Type type) {
    return type.isVector()
        || (type instanceof ArrayType array && hasVector(array.element()))
        || (type instanceof StructType struct
            && struct.fields().stream().anyMatch(Memory::hasVector));
  }

  private List<Cell> split(Type type, List<Lane> value, boolean isStore) {
    List<Shapes.Part> parts = parts(type);
    Cell padding = undef();
    List<Cell> bytes =
        new ArrayList<>(Collections.nCopies((int) world.layout.storeSize(type), padding));
    for (int n = 0; n < parts.size(); n++) {
      Lane lane = value.get(n);
      int spare = -lane.bits().width() & 7;
      Term bits = spare == 0 ? lane.bits() : run.undef(spare, "padding").concat(lane.bits());
      int count = bits.width() / 8;
      for (int i = 0; i < count; i++) {
        int offset = (int) parts.get(n).offset() + (world.layout.isBigEndian() ? count - 1 - i : i);
        bytes.set(offset, new Cell(lane.with(bits.extract(8 * i, 8)), terms.truth(false)));
      }
    }
    if (isStore && bytes.contains(padding)) {
      run.doubt("the padding of " + type);
    }
    return bytes;
  }

  private void write(Lane pointer, List<Cell> bytes) {
    if (bytes.isEmpty()) {
      return;
    }
    write(
        pointer,
        pointer.bits().constant(bytes.size()),
        offset -> {
          if (offset.isConstant()) {
            return bytes.get(offset.value().intValueExact());
          }
          Term low =
              offset.resize(Integer.SIZE - Integer.numberOfLeadingZeros(bytes.size()), false);
          Cell cell = bytes.get(0);
          for (int i = 1; i < bytes.size(); i++) {
            cell = Cell.select(low.eq(i), bytes.get(i), cell);
          }
          return cell;
        });
  }

  private void write(Lane pointer, Term size, Function<Term, Cell> byOffset) {
    Term reached = run.reached;
    writes.add(
        new Write(
            place ->
                reached
                    .and(place.object.eq(pointer.object()))
                    .and(place.address.subtract(pointer.bits()).ult(size)),
            place -> byOffset.apply(place.address.subtract(pointer.bits()))));
  }

  /** {@code llvm.memset}. */
  void fill(Lane address, Lane value, Lane length) {
    Term size = length(address, length);
    write(access(address, size, 1, WRITE), size, offset -> new Cell(value, terms.truth(false)));
  }

  /** {@code llvm.memcpy} or {@code llvm.memmove}. */
  void copy(Lane destination, Lane source, Lane length, boolean mayOverlap) {
    Term size = length(destination, length);
    Lane from = access(source, size, 1, READ);
    Lane to = access(destination, size, 1, WRITE);
    if (!mayOverlap) {
      run.undefinedIf(overlap(from, size, to, size).and(from.bits().ne(to.bits())));
    }
    int before = version();
    write(to, size, offset -> read(before, new Place(from.object(), from.bits().add(offset))));
  }

  private Term length(Lane pointer, Lane length) {
    Term size = run.wellDefined(length).bits();
    int width = pointer.bits().width();
    run.undefinedIf(size.fits(Math.min(width, size.width()), false).not());
    return size.resize(width, false);
  }

  private static Term overlap(Lane a, Term aSize, Lane b, Term bSize) {
    Term meets = a.bits().subtract(b.bits()).ult(bSize).or(b.bits().subtract(a.bits()).ult(aSize));
    return a.object().eq(b.object()).and(meets).and(aSize.eq(0).or(bSize.eq(0)).not());
  }

  /** Checks an access, and gives the pointer that it goes through. */
  private Lane access(Lane address, Term size, long alignment, int kind) {
    Term outer = run.reached;
    run.doubtIf(size.eq(0).and(address.poison()), "an access of no bytes through poison");
    run.reached = outer.and(size.eq(0).not());
    Lane pointer = run.wellDefined(address);
    Term object = pointer.object();
    Term isReadOnly = allocations.isReadOnly(object);
    run.undefinedIf(isDereferenceable(pointer, size).not().or(isMisaligned(pointer, alignment)));
    Term ended = terms.truth(false);
    for (Map.Entry<Term, Term> slot : isEnded.entrySet()) {
      ended = ended.or(object.eq(slot.getKey()).and(slot.getValue()));
    }
    Term isBroken = promises.forbids(pointer, kind).and(Allocations.isSlot(object).not());
    if (kind == WRITE) {
      run.undefinedIf(isReadOnly.or(ended));
    } else {
      run.perhapsUndefinedIf(ended, "a read of a slot outside its lifetime");
      isBroken = isBroken.and(allocations.isNamed(object).and(isReadOnly).not());
    }
    if (hasCalls || (kind == READ && run.isSource)) {
      // A pointer that a call gave may be based on an argument, and a read may be of an own write.
      run.perhapsUndefinedIf(isBroken, "a broken promise about memory");
    } else {
      run.undefinedIf(isBroken);
    }
    for (Access other : promises.anyArgumentHas("noalias") ? accesses : List.<Access>of()) {
      if (kind == WRITE || other.kind == WRITE) {
        run.undefinedIf(
            other
                .isReached
                .and(promises.isUnaliased(pointer).or(promises.isUnaliased(other.pointer)))
                .and(pointer.argument().ne(other.pointer.argument()))
                .and(overlap(pointer, size, other.pointer, other.size)));
      }
    }
    accesses.add(new Access(run.reached, pointer, size, kind));
    run.reached = outer;
    return pointer;
  }

  Term isDereferenceable(Lane pointer, Term size) {
    Term object = pointer.object();
    Term room = allocations.size(object);
    Term offset = pointer.bits().subtract(allocations.base(object));
    Term isLive = allocations.isLiveAtEntry(object);
    for (UnaryOperator<Term> free : frees) {
      isLive = isLive.and(free.apply(object).not());
    }
    return isLive.and(size.ule(room)).and(offset.ule(room.subtract(size)));
  }

  /** A slot may be at any address that its own alignment allows, so it has no more than that. */
  Term isMisaligned(Lane pointer, long alignment) {
    return isAligned(pointer.bits(), alignment)
        .not()
        .or(allocations.isSlotAlignedBelow(pointer.object(), alignment));
  }

  static Term isAligned(Term address, long alignment) {
    int zeros = Math.min(address.width(), Long.numberOfTrailingZeros(alignment));
    return zeros == 0 ? address.terms().truth(true) : address.extract(0, zeros).eq(0);
  }

  Lane allocate(Alloca slot) {
    Lane pointer = allocations.address(slot);
    if (Allocations.hasMarker(slot, "llvm.lifetime")) {
      isEnded.put(
          pointer.object(), terms.truth(Allocations.hasMarker(slot, "llvm.lifetime.start")));
    }
    return pointer;
  }

  /** {@code llvm.lifetime.start} or {@code llvm.lifetime.end}. */
  void mark(Alloca slot, boolean ends) {
    Lane pointer = allocations.address(slot);
    Term object = pointer.object();
    isEnded.computeIfPresent(object, (key, was) -> run.reached.select(terms.truth(ends), was));
    write(pointer, allocations.size(object), offset -> undef());
  }

  /** Lets the call with this number change all that it can reach. */
  void clobber(Term call) {
    Term reached = run.reached;
    writes.add(
        new Write(
            place ->
                reached.and(
                    Allocations.isHidden(place.object)
                        .or(allocations.isReadOnly(place.object))
                        .not()),
            place -> unknown(call, place, allocations::visible)));
  }

  /** Lets the call with this number free any object but globals and slots. */
  void mayFree(Term call) {
    Term reached = run.reached;
    allocations.mayFree = true;
    frees.add(
        object ->
            reached
                .and(allocations.isNamed(object).not())
                .and(terms.function("frees", Term.BOOLEAN, call, object)));
  }

  /** The slots with lifetime markers that other code can reach, and whether each is dead now. */
  Map<Term, Term> endedSlots() {
    Map<Term, Term> visible = new LinkedHashMap<>(isEnded);
    visible.keySet().removeIf(object -> Allocations.isHidden(object).isTrue());
    return visible;
  }
}
