package org.philog.extractor;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Argument;
import org.philog.ir.AttributeSet;
import org.philog.ir.Call;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.IntType;
import org.philog.ir.Load;
import org.philog.ir.MetadataNode;
import org.philog.ir.Value;

/** Reads the ranges that attributes and metadata give integers, for {@code stated_range}. */
final class StatedRanges {
  /** The numbers from {@code low} to {@code high}, less those from 0 to below {@code gap}. */
  record Bounds(long low, long high, long gap) {
    /** From {@code first} up to but without {@code end}, wrapping around if need be. */
    static Bounds of(IntConstant first, IntConstant end) {
      long low = first.longValue();
      long high = IntConstant.of(end.intType(), end.longValue() - 1).longValue();
      long top = ValueBits.greatest(first.bits());
      if (low <= high && first != end) {
        return new Bounds(low, high, 0);
      }
      return new Bounds(~top, top, high < 0 && low > 0 && first != end ? low : 0);
    }

    Bounds union(Bounds other) {
      return new Bounds(
          Math.min(low, other.low),
          Math.max(high, other.high),
          Math.min(widestGap(), other.widestGap()));
    }

    private long widestGap() {
      return high < 0 ? Long.MAX_VALUE : Math.max(gap, low);
    }
  }

  private StatedRanges() {}

  static void write(Scope scope, Output out) {
    for (Function function : scope.functions) {
      for (Argument argument : function.arguments()) {
        write(argument, out);
      }
    }
    for (Load load : scope.instructions(Load.class)) {
      write(load, out);
    }
    for (Call call : scope.calls()) {
      write(call, out);
    }
  }

  private static void write(Value value, Output out) {
    if (!(value.type() instanceof IntType type) || type.bits() > Long.SIZE) {
      return;
    }
    if (value instanceof Argument argument) {
      write(value, ofAttribute(argument.attributes(), type), out);
      return;
    }
    write(value, ofMetadata(((Instruction) value).metadata("range"), type), out);
    if (value instanceof Call call) {
      write(value, ofAttribute(call.resultAttributes(), type), out);
      Function callee = call.calledFunction();
      write(value, callee == null ? null : ofAttribute(callee.resultAttributes(), type), out);
      write(value, call.isIntrinsic("llvm.vscale") ? ofScale(call.function(), type) : null, out);
    }
  }

  private static void write(Value value, @Nullable Bounds bounds, Output out) {
    if (bounds != null) {
      out.put(value).put(bounds.low).put(bounds.high).put(bounds.gap).end();
    }
  }

  /** The argument reads {@code i32 0, 10}. */
  private static @Nullable Bounds ofAttribute(AttributeSet attributes, IntType type) {
    String range = attributes.argument("range");
    if (range == null) {
      return null;
    }
    int comma = range.indexOf(',');
    IntConstant first = parse(type, range.substring(range.indexOf(' '), comma));
    IntConstant end = parse(type, range.substring(comma + 1));
    return first == null || end == null ? null : Bounds.of(first, end);
  }

  private static @Nullable IntConstant parse(IntType type, String number) {
    try {
      return IntConstant.of(type, new BigInteger(number.strip()));
    } catch (NumberFormatException e) {
      return null;
    }
  }

  private static @Nullable Bounds ofMetadata(@Nullable MetadataNode ranges, IntType type) {
    Bounds union = null;
    for (int i = 0; ranges != null && i + 1 < ranges.operands().size(); i += 2) {
      if (!(ranges.constant(i) instanceof IntConstant first)
          || !(ranges.constant(i + 1) instanceof IntConstant end)
          || first.type() != type) {
        return null;
      }
      union = union == null ? Bounds.of(first, end) : union.union(Bounds.of(first, end));
    }
    return union;
  }

  private static @Nullable Bounds ofScale(Function function, IntType type) {
    String range = function.attributes().argument("vscale_range");
    if (range == null) {
      return null;
    }
    int comma = range.indexOf(',');
    long least = Long.parseLong((comma < 0 ? range : range.substring(0, comma)).strip());
    long most = Long.parseLong(range.substring(comma + 1).strip());
    return most < least || most == 0 || most > ValueBits.greatest(type.bits())
        ? null
        : new Bounds(least, most, 0);
  }
}
