package org.philog.proof.encode;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.philog.ir.Alloca;
import org.philog.ir.Call;
import org.philog.ir.Constant;
import org.philog.ir.Opcode;
import org.philog.ir.Type;
import org.philog.ir.Value;
import org.philog.proof.smt.Term;
import org.philog.proof.smt.Undecided;

/** Calls of LLVM's intrinsics. */
final class IntrinsicCalls {
  private final Execution run;
  private final Operations operations;
  private final Memory memory;
  private final Calls calls;

  IntrinsicCalls(Execution run, Operations operations, Memory memory, Calls calls) {
    this.run = run;
    this.operations = operations;
    this.memory = memory;
    this.calls = calls;
  }

  /** Such as {@code smax} for {@code llvm.smax.v2i8}. */
  static String nameOf(Call call) {
    return call.intrinsicName()
        .replaceFirst("^llvm\\.(experimental\\.(?=vector\\.reduce))?", "")
        .replaceFirst("(\\.(v\\d+)?(i\\d+|b?f\\d+|p\\d+\\w*))+$", "");
  }

  /** Gives the result. The operands are the arguments, then those of the bundles. */
  List<Lane> call(Call call, List<List<Lane>> in) {
    String name = nameOf(call);
    if (!call.bundles().isEmpty() && !name.equals("assume")) {
      throw Undecided.notModelled("an operand bundle");
    }
    if (call.hasAttribute("noreturn") && !name.equals("trap")) {
      throw Undecided.notModelled("noreturn on an intrinsic");
    }
    switch (name) {
      case "donothing" -> {}
      case "trap" -> calls.trap();
      case "assume" -> assume(call, in);
      case "lifetime.start", "lifetime.end" -> {
        Value pointer = call.argument(call.argumentCount() - 1);
        if (pointer instanceof Alloca slot) {
          memory.mark(slot, name.endsWith("end"));
        } else if (!pointer.equals(Constant.poison(pointer.type()))) {
          throw Undecided.notModelled("a lifetime marker on what is not an alloca");
        }
      }
      case "memset", "memset.inline", "memcpy", "memcpy.inline", "memmove" -> {
        if (in.size() != 4 || !in.get(3).get(0).bits().eq(0).isTrue()) {
          throw Undecided.notModelled("a volatile " + name);
        }
        MemoryEffects allowed = MemoryEffects.of(call.attributes());
        if (allowed.onArguments() != MemoryEffects.ANY) {
          run.perhapsUndefinedIf(run.terms.truth(true), "an attribute on " + name);
        }
        if (name.startsWith("memset")) {
          memory.fill(in.get(0).get(0), in.get(1).get(0), in.get(2).get(0));
        } else {
          memory.copy(in.get(0).get(0), in.get(1).get(0), in.get(2).get(0), name.equals("memmove"));
        }
      }
      case "ptrmask" -> {
        in.get(0).forEach(pointer -> operations.observeAddress(pointer, run.terms.truth(true)));
        return compute(call, name, in);
      }
      default -> {
        return compute(call, name, in);
      }
    }
    return List.of();
  }

  private void assume(Call call, List<List<Lane>> in) {
    run.undefinedIf(run.wellDefined(in.get(0).get(0)).bits().eq(0));
    for (Call.Bundle bundle : call.bundles()) {
      String tag = bundle.tag().replace("\"", "");
      if (tag.equals("ignore") || tag.equals("cold")) {
        continue;
      }
      List<Term> values = new ArrayList<>();
      for (List<Lane> operand : in.subList(bundle.start(), bundle.end())) {
        run.wellDefined(operand).forEach(lane -> values.add(lane.bits()));
      }
      if (tag.equals("nonnull") && values.size() == 1) {
        run.undefinedIf(values.get(0).eq(0));
      } else if (tag.equals("align") && values.size() > 1 && isPowerOfTwo(values.get(1))) {
        Term address = values.get(0);
        Term offset = values.size() > 2 ? values.get(2) : address.constant(0);
        Term start = address.subtract(offset.resize(address.width(), true));
        run.undefinedIf(Memory.isAligned(start, values.get(1).value().longValue()).not());
        Term object = in.get(bundle.start()).get(0).object();
        run.doubtIf(Allocations.isSlot(object), "the address of a stack slot");
      } else if (!tag.equals("noundef")) {
        throw Undecided.notModelled("the assumption " + tag);
      }
    }
  }

  private static boolean isPowerOfTwo(Term term) {
    return term.isConstant()
        && term.value().bitCount() == 1
        && term.value().bitLength() < Long.SIZE;
  }

  private List<Lane> compute(Call call, String name, List<List<Lane>> in) {
    if (in.isEmpty() || call.type().isVoid()) {
      throw Undecided.notModelled("@" + call.intrinsicName());
    }
    Type operand = call.argument(0).type();
    if (name.matches("[su](add|sub|mul)\\.with\\.overflow")) {
      Opcode opcode = Opcode.valueOf(name.substring(1, 4).toUpperCase(Locale.ROOT));
      List<Lane> a = in.get(0);
      List<Lane> b = in.get(1);
      List<Lane> both =
          new ArrayList<>(
              operations.each(operand, i -> Integers.binary(run, opcode, 0, a.get(i), b.get(i))));
      for (int i = 0; i < a.size(); i++) {
        boolean signed = name.startsWith("s");
        Term wraps = Integers.overflows(opcode, a.get(i).bits(), b.get(i).bits(), signed);
        both.add(both.get(i).with(wraps.toBit()));
      }
      return both;
    }
    if (name.matches("vector\\.reduce\\.(add|mul|and|or|xor|[su]m(in|ax))")) {
      String step = name.substring(name.lastIndexOf('.') + 1);
      return List.of(in.get(0).stream().reduce((a, b) -> reduce(step, a, b)).orElseThrow());
    }
    if (call.type().isAggregate()) {
      throw Undecided.notModelled("@" + call.intrinsicName());
    }
    int width = run.world.shapes.width(call.type().scalar());
    return operations.each(
        call.type(),
        i -> {
          Lane lane = null;
          if (name.startsWith("x86.")) {
            lane = in.size() == 2 ? X86Intrinsics.lane(name, in.get(0), in.get(1), i, width) : null;
          } else if (in.stream().allMatch(value -> value.size() == 1 || value.size() > i)) {
            List<Lane> lanes = in.stream().map(value -> Operations.at(value, i)).toList();
            lane =
                operand.scalar().isFloat()
                    ? new Floats(run, operand.scalar(), call.flags()).intrinsic(name, lanes, width)
                    : Integers.intrinsic(name, lanes, width);
          }
          if (lane == null) {
            throw Undecided.notModelled("@" + call.intrinsicName());
          }
          return lane;
        });
  }

  private static Lane reduce(String step, Lane a, Lane b) {
    Lane extreme = Integers.intrinsic(step, List.of(a, b), a.bits().width());
    return extreme != null ? extreme : Integers.lift(a, b, (x, y) -> x.apply("bv" + step, y));
  }
}
