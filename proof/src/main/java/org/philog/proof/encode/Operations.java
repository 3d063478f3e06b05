package org.philog.proof.encode;

import static org.philog.proof.encode.Integers.has;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.philog.ir.AggregateAccess;
import org.philog.ir.Compare;
import org.philog.ir.Constant;
import org.philog.ir.ConstantExpression;
import org.philog.ir.DataLayout;
import org.philog.ir.Flag;
import org.philog.ir.GetElementPtr;
import org.philog.ir.IntConstant;
import org.philog.ir.Opcode;
import org.philog.ir.Predicate;
import org.philog.ir.StructType;
import org.philog.ir.Type;
import org.philog.ir.User;
import org.philog.proof.smt.Term;
import org.philog.proof.smt.Undecided;

/** Instructions and constant expressions that compute a value from their operands alone. */
final class Operations {
  private final Execution run;
  private final Shapes shapes;
  private final Allocations allocations;
  private final Promises promises;

  Operations(Execution run, Promises promises) {
    this.run = run;
    this.shapes = run.world.shapes;
    this.allocations = run.world.allocations;
    this.promises = promises;
  }

  /** Lane {@code i} of a vector, or a scalar that stands beside vectors. */
  static Lane at(List<Lane> value, int i) {
    return value.get(value.size() == 1 ? 0 : i);
  }

  List<Lane> each(Type type, IntFunction<Lane> lane) {
    return IntStream.range(0, shapes.parts(type).size()).mapToObj(lane).toList();
  }

  List<Lane> poison(Type type) {
    return shapes.parts(type).stream()
        .map(
            part ->
                new Lane(run.terms.constant(shapes.width(part.type()), 0), run.terms.truth(true)))
        .toList();
  }

  List<Lane> compute(User user, Opcode opcode, int flags, List<List<Lane>> in) {
    Type type = user.type();
    Type scalar = type.scalar();
    Type from = user.operand(0).type();
    List<Lane> a = in.get(0);
    List<Lane> b = in.get(Math.min(1, in.size() - 1));
    if (opcode.isIntegerBinary()) {
      return each(type, i -> Integers.binary(run, opcode, flags, a.get(i), b.get(i)));
    }
    if (opcode.isBinary()) {
      return each(type, i -> new Floats(run, scalar, flags).binary(opcode, a.get(i), b.get(i)));
    }
    return switch (opcode) {
      case FNEG -> each(type, i -> new Floats(run, scalar, flags).negate(a.get(i)));
      case ICMP, FCMP -> each(type, i -> compare(user, flags, a.get(i), b.get(i)));
      case FREEZE -> {
        if (shapes.parts(type).stream().anyMatch(part -> part.type().isPointer())) {
          a.forEach(lane -> run.doubtIf(lane.poison(), "the object of a frozen pointer"));
        }
        yield run.freeze(a);
      }
      case SELECT ->
          flagged(
              type,
              flags,
              each(
                  type,
                  i ->
                      Lane.select(at(a, i).bits().eq(1), b.get(i), in.get(2).get(i))
                          .poisonIf(at(a, i).poison())));
      case BITCAST -> scalar.isPointer() ? a : bitcast(a, type);
      case GETELEMENTPTR -> each(type, i -> address(user, flags, in, i));
      case EXTRACTELEMENT -> {
        Lane picked = poison(type).get(0);
        for (int i = 0; i < a.size(); i++) {
          picked = Lane.select(isIndex(b.get(0), i), a.get(i), picked);
        }
        yield List.of(picked.poisonIf(b.get(0).poison()));
      }
      case INSERTELEMENT -> {
        Lane index = in.get(2).get(0);
        Term wide = index.bits().resize(index.bits().width() + Integer.SIZE, false);
        Term isBad = index.poison().or(wide.constant(a.size()).ule(wide));
        yield each(type, i -> Lane.select(isIndex(index, i), b.get(0), a.get(i)).poisonIf(isBad));
      }
      case SHUFFLEVECTOR -> each(type, i -> shuffled(user, a, b, i));
      case EXTRACTVALUE, INSERTVALUE -> {
        if (!(user instanceof AggregateAccess access)) {
          throw Undecided.notModelled("the constant expression " + opcode.keyword());
        }
        int start = shapes.start(from, access.indices());
        yield opcode == Opcode.EXTRACTVALUE
            ? each(type, i -> a.get(start + i))
            : each(type, i -> i >= start && i < start + b.size() ? b.get(i - start) : a.get(i));
      }
      default -> each(type, i -> cast(opcode, flags, a.get(i), from.scalar(), scalar));
    };
  }

  /** Applies the fast-math flags of a {@code phi} or a {@code select}. */
  List<Lane> flagged(Type type, int flags, List<Lane> value) {
    if ((flags & Flag.FAST) == 0) {
      return value;
    }
    List<Shapes.Part> parts = shapes.parts(type);
    return each(type, i -> new Floats(run, parts.get(i).type(), flags).flagged(value.get(i)));
  }

  private static Term isIndex(Lane index, int i) {
    Term bits = index.bits();
    boolean fits = BigInteger.valueOf(i).bitLength() <= bits.width();
    return fits ? bits.eq(i) : bits.terms().truth(false);
  }

  private Lane shuffled(User user, List<Lane> a, List<Lane> b, int i) {
    Constant index = ((Constant) user.operand(2)).element(i);
    if (index instanceof IntConstant number) {
      int place = (int) number.longValue();
      // Each lane is a use of its own: LLVM folds a splat of undef to a vector of undef.
      return run.use(List.of(place < a.size() ? a.get(place) : b.get(place - a.size()))).get(0);
    }
    // Before LLVM 17, a mask of undef gave undef.
    if (index != null && !index.equals(Constant.poison(index.type()))) {
      run.doubt("undef in the mask of a shufflevector");
    }
    return a.get(0).poisonIf(run.terms.truth(true));
  }

  private Lane compare(User user, int flags, Lane a, Lane b) {
    Predicate predicate =
        user instanceof Compare compare
            ? compare.predicate()
            : Objects.requireNonNull(((ConstantExpression) user).details().predicate());
    Type type = user.operand(0).type().scalar();
    if (type.isFloat()) {
      return new Floats(run, type, flags).compare(predicate, a, b);
    }
    if (type.isPointer()) {
      Term differ = a.object().ne(b.object());
      observeAddress(a, differ);
      observeAddress(b, differ);
    }
    return Integers.compare(predicate, flags, a, b);
  }

  void observeAddress(Lane pointer, Term when) {
    allocations.areAddressesCompared |= !when.isFalse();
    if (run.isSource) {
      run.doubtIf(when.and(Allocations.isSlot(pointer.object())), "the address of a stack slot");
    }
  }

  private Lane cast(Opcode opcode, int flags, Lane source, Type from, Type to) {
    int width = shapes.width(to);
    return switch (opcode) {
      case TRUNC, ZEXT, SEXT -> Integers.resize(opcode, flags, source, width);
      case FPEXT, FPTRUNC ->
          new Floats(run, to, flags).convert(new Floats(run, from, flags), source);
      case SITOFP, UITOFP ->
          new Floats(run, to, flags).fromInteger(source, opcode == Opcode.SITOFP);
      case FPTOSI, FPTOUI ->
          new Floats(run, from, 0).toInteger(source, width, opcode == Opcode.FPTOSI, false);
      case PTRTOINT, PTRTOADDR -> {
        observeAddress(source, run.terms.truth(true));
        run.perhapsUndefinedIf(promises.isUncaptured(source), "capturing an argument");
        yield Integers.resize(opcode, 0, source, width);
      }
      default -> throw Undecided.notModelled(opcode.keyword());
    };
  }

  private List<Lane> bitcast(List<Lane> source, Type type) {
    boolean isBigEndian = run.world.layout.isBigEndian();
    int from = source.get(0).bits().width();
    int to = shapes.width(type.scalar());
    Term whole = source.get(0).bits();
    for (Lane lane : source.subList(1, source.size())) {
      whole = isBigEndian ? whole.concat(lane.bits()) : lane.bits().concat(whole);
    }
    List<Lane> result = new ArrayList<>();
    for (int low = 0; low < whole.width(); low += to) {
      Lane lane = Lane.of(whole.extract(isBigEndian ? whole.width() - low - to : low, to));
      for (int i = low / from; i * from < low + to; i++) {
        lane = lane.poisonIf(source.get(i).poison());
      }
      result.add(lane);
    }
    return result;
  }

  /** One lane of a {@code getelementptr}. */
  private Lane address(User user, int flags, List<List<Lane>> in, int lane) {
    DataLayout layout = run.world.layout;
    if (user instanceof ConstantExpression constant && !constant.details().inRange().isEmpty()) {
      throw Undecided.notModelled("inrange");
    }
    Type type =
        user instanceof GetElementPtr instruction
            ? instruction.sourceType()
            : ((ConstantExpression) user).sourceType();
    boolean isInBounds = has(flags, Flag.INBOUNDS);
    Lane pointer = at(in.get(0), lane);
    Term address = pointer.bits();
    int width = address.width();
    Term total = address.constant(0);
    Term poison = pointer.poison();
    Term moves = run.terms.truth(false);
    Term stays = isWithin(pointer, address);
    for (int n = 1; n < in.size(); n++) {
      Lane index = at(in.get(n), lane);
      Term count = index.bits().resize(width, true);
      Term scale = count.constant(1);
      if (n > 1 && type instanceof StructType struct) {
        int field = (int) GetElementPtr.fieldNumber(user.operand(n));
        count = count.constant(layout.fieldOffset(struct, field));
        type = struct.fields().get(field);
      } else {
        long bytes = n == 1 ? layout.allocSize(type) : layout.stride(type);
        if (bytes < 0) {
          throw Undecided.notModelled("an index into " + type);
        }
        type = n == 1 ? type : Objects.requireNonNull(type.member(0));
        scale = count.constant(bytes);
      }
      Term offset = count.multiply(scale);
      for (boolean signed : new boolean[] {true, false}) {
        if (signed ? isInBounds || has(flags, Flag.NUSW) : has(flags, Flag.NUW)) {
          Term next = address.add(offset);
          Term down = signed ? offset.isNegative() : run.terms.truth(false);
          poison =
              poison
                  .or(index.bits().fits(Math.min(width, index.bits().width()), signed).not())
                  .or(Integers.overflows(Opcode.MUL, count, scale, signed))
                  .or(Integers.overflows(Opcode.ADD, total, offset, signed));
          // No object wraps around the address space, so an address that stays in one cannot.
          if (!(isInBounds && signed)) {
            poison = poison.or(down.select(address.ult(next), next.ult(address)));
          }
        }
      }
      total = total.add(offset);
      address = address.add(offset);
      poison = poison.or(index.poison());
      moves = moves.or(offset.eq(0).not());
      stays = stays.and(isWithin(pointer, address));
    }
    poison = isInBounds ? poison.or(moves.and(stays.not())) : poison;
    return new Lane(address, poison, pointer.provenance());
  }

  private Term isWithin(Lane pointer, Term address) {
    Term object = pointer.object();
    return address.subtract(allocations.base(object)).ule(allocations.size(object));
  }
}
