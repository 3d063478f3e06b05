package org.philog.extractor.values;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;
import org.philog.ir.AttributeSet;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.IntType;
import org.philog.ir.MetadataNode;
import org.philog.ir.PointerType;
import org.philog.ir.Type;

/** What attributes and metadata promise of a value. One that breaks the promise is poison. */
final class Promises {
  private final Graph graph;
  private final Arithmetic arithmetic;
  private final Function function;
  private final boolean nullIsValid;

  Promises(Graph graph, Arithmetic arithmetic, Function function) {
    this.graph = graph;
    this.arithmetic = arithmetic;
    this.function = function;
    nullIsValid = function.attributes().has("null_pointer_is_valid");
  }

  /** Whether no object can be at this type's null pointer. */
  boolean excludesNull(Type type) {
    return !nullIsValid && type instanceof PointerType pointer && pointer.addressSpace() == 0;
  }

  /** Narrows a parameter or a call's result by its attributes. */
  Node apply(Node node, Type type, AttributeSet attributes) {
    if (attributes.isEmpty()) {
      return node;
    }
    if (type.isPointer()) {
      boolean isObject = attributes.has("dereferenceable") || attributes.has("byval");
      return attributes.has("nonnull") || (isObject && excludesNull(type))
          ? arithmetic.meet(node, graph.nonNull())
          : node;
    }
    String range = Graph.width(type) > 0 ? attributes.argument("range") : null;
    if (range == null) {
      return node;
    }
    // The argument reads "i32 0, 10".
    int comma = range.indexOf(',');
    IntConstant first = parse(type, range.substring(range.indexOf(' '), comma));
    return within(node, first, parse(type, range.substring(comma + 1)));
  }

  /** Narrows a load or a call by its metadata. */
  Node apply(Node node, Instruction instruction) {
    if (instruction.attachments() == null) {
      return node;
    }
    if (instruction.type().isPointer()) {
      return instruction.metadata("nonnull") == null
          ? node
          : arithmetic.meet(node, graph.nonNull());
    }
    int width = Graph.width(instruction.type());
    MetadataNode ranges = width > 0 ? instruction.metadata("range") : null;
    if (ranges == null) {
      return node;
    }
    int count = ranges.operands().size() / 2;
    Node union = count == 1 ? node : graph.merge(width);
    for (int i = 0; i < count; i++) {
      if (!(ranges.constant(2 * i) instanceof IntConstant first)
          || !(ranges.constant(2 * i + 1) instanceof IntConstant end)
          || first.type() != instruction.type()) {
        return node;
      }
      if (count == 1) {
        return within(node, first, end);
      }
      graph.flow(Graph.ALWAYS, within(node, first, end), union);
    }
    return count == 0 ? node : union;
  }

  /** The result of {@code llvm.vscale}. */
  Node vectorScale(int width) {
    String range = function.attributes().argument("vscale_range");
    if (range == null) {
      return graph.unknown(width);
    }
    int comma = range.indexOf(',');
    long least = Long.parseLong((comma < 0 ? range : range.substring(0, comma)).strip());
    long most = Long.parseLong(range.substring(comma + 1).strip());
    return most < least || most == 0 || most > Graph.top(width)
        ? graph.unknown(width)
        : graph.given(least, most, 0);
  }

  /** From {@code first} up to but without {@code end}, wrapping around if need be. */
  private Node within(Node node, @Nullable IntConstant first, @Nullable IntConstant end) {
    if (first == null || end == null || first == end) {
      return node;
    }
    long low = first.longValue();
    long high = IntConstant.of(end.intType(), end.longValue() - 1).longValue();
    long top = Graph.top(first.bits());
    if (low <= high) {
      return arithmetic.meet(node, graph.given(low, high, 0));
    }
    return high < 0 && low > 0 ? arithmetic.meet(node, graph.given(~top, top, low)) : node;
  }

  private static @Nullable IntConstant parse(Type type, String number) {
    try {
      return IntConstant.of((IntType) type, new BigInteger(number.strip()));
    } catch (NumberFormatException e) {
      return null;
    }
  }
}
