package org.philog.proof.encode;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.philog.ir.AttributeSet;
import org.philog.ir.Call;
import org.philog.ir.Function;
import org.philog.ir.Type;
import org.philog.proof.smt.Term;

/** Functions of the C library that only compute, and so are not calls that others can see. */
final class LibraryCalls {
  private static final int MOST_COMPARED_BYTES = 32;

  private final Execution run;
  private final Memory memory;

  LibraryCalls(Execution run, Memory memory) {
    this.run = run;
    this.memory = memory;
  }

  /** The result, or null if this is an ordinary call. */
  @Nullable List<Lane> call(Call call, List<List<Lane>> arguments) {
    Function callee = call.calledFunction();
    if (callee == null || !isBuiltIn(call, callee)) {
      return null;
    }
    String types =
        Stream.concat(Stream.of(call), call.arguments().stream())
            .map(value -> value.type().isPointer() ? "ptr" : value.type().toString())
            .collect(Collectors.joining(" "));
    List<Lane> in = arguments.stream().flatMap(List::stream).toList();
    Lane result =
        switch (callee.name() + " " + types) {
          case "ffs i32 i32", "ffsl i32 i32", "ffsl i32 i64", "ffsll i32 i64" ->
              firstSet(in.get(0));
          case "fabs double double", "fabsf float float" ->
              new Floats(run, call.type(), call.flags()).intrinsic("fabs", in, 0);
          case "memcmp i32 ptr ptr i32", "memcmp i32 ptr ptr i64" -> compare(call, in, true);
          case "bcmp i32 ptr ptr i32", "bcmp i32 ptr ptr i64" -> compare(call, in, false);
          default -> null;
        };
    return result == null ? null : List.of(result);
  }

  private static boolean isBuiltIn(Call call, Function callee) {
    AttributeSet caller = call.function().attributes();
    return callee.isDeclaration()
        && callee.functionType().equals(call.functionType())
        && callee.callingConvention().equals(call.callingConvention())
        && call.bundles().isEmpty()
        && !call.hasAttribute("nobuiltin")
        && !call.hasAttribute("noreturn")
        && !caller.has("no-builtins")
        && !caller.has("no-builtin-" + callee.name());
  }

  private Lane firstSet(Lane value) {
    Term place = run.terms.constant(Integer.SIZE, 0);
    for (int i = value.bits().width() - 1; i >= 0; i--) {
      place = value.bits().bit(i).select(place.constant(i + 1L), place);
    }
    return value.with(place);
  }

  /** C fixes only the sign of {@code memcmp}'s result, and only whether {@code bcmp}'s is zero. */
  private @Nullable Lane compare(Call call, List<Lane> in, boolean isOrdered) {
    Lane length = in.get(2);
    Term size = length.bits();
    if (!size.isConstant()
        || !length.poison().isFalse()
        || !size.ule(size.constant(MOST_COMPARED_BYTES)).isTrue()
        || (MemoryEffects.of(call.attributes()).onArguments() & MemoryEffects.READ) == 0) {
      return null;
    }
    Type byteType = call.type().types().integer(8);
    Term no = run.terms.truth(false);
    Term differ = no;
    Term isLess = no;
    Term poison = no;
    List<Lane> bytes = new ArrayList<>();
    for (int i = 0; i < size.value().intValue(); i++) {
      Lane a = memory.load(byteType, in.get(0).with(in.get(0).bits().add(i)), 1).get(0);
      Lane b = memory.load(byteType, in.get(1).with(in.get(1).bits().add(i)), 1).get(0);
      bytes.addAll(List.of(a, b));
      Term isPoison = a.poison().or(b.poison());
      // Whether poison after the first difference reaches the result is left open.
      run.doubtIf(differ.and(isPoison), "poison in the operands of memcmp");
      poison = poison.or(run.isSource ? differ.not().and(isPoison) : isPoison);
      isLess = differ.select(isLess, a.bits().ult(b.bits()));
      differ = differ.or(a.bits().ne(b.bits()));
    }
    Term any = run.choose(Integer.SIZE, "memcmp", bytes);
    Term fits = any.eq(0).not().and(isOrdered ? any.isNegative().eq(isLess) : no.not());
    Term unequal = fits.select(any, isLess.select(any.constant(-1), any.constant(1)));
    return new Lane(differ.select(unequal, any.constant(0)), poison);
  }
}
