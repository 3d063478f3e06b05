package org.philog.extractor.values;

import java.util.HashMap;
import java.util.Map;
import org.philog.ir.Opcode;
import org.philog.ir.Predicate;
import org.philog.ir.Type;

/** Spells integer operations, comparisons and choices in the operations that the rules know. */
final class Arithmetic {
  /** The mode that subtracts, or turns a comparison around. */
  private static final int FLIP = -1;

  private final Graph graph;
  private final Map<Node, Node> choices = new HashMap<>();

  Arithmetic(Graph graph) {
    this.graph = graph;
  }

  Node binary(Opcode opcode, int width, boolean nsw, Node a, Node b) {
    Operation add = nsw && width > 1 ? Operation.ADD_NSW : Operation.ADD;
    Operation multiply = nsw && width > 1 ? Operation.MUL_NSW : Operation.MUL;
    return switch (opcode) {
      case ADD -> graph.apply(add, width, 0, a, b);
      case SUB -> graph.apply(add, width, FLIP, a, b);
      case MUL -> graph.apply(multiply, width, 0, a, b);
      case SHL ->
          graph.apply(multiply, width, 0, a, graph.apply(Operation.POWER, 0, 0, amount(width, b)));
      case LSHR -> graph.apply(Operation.LSHR, width, 0, a, amount(width, b));
      case ASHR -> graph.apply(Operation.ASHR, 0, 0, a, amount(width, b));
      case UDIV -> graph.apply(Operation.UDIV, width, 0, a, b);
      case UREM -> graph.apply(Operation.UREM, width, 0, a, b);
      case SDIV -> graph.apply(Operation.SDIV, width, 0, a, b);
      case SREM -> graph.apply(Operation.SDIV, width, 1, a, b);
      case AND -> graph.apply(Operation.AND, 0, 0, block(width, a), block(width, b));
      case OR -> graph.apply(Operation.OR, 0, 0, block(width, a), block(width, b));
      case XOR ->
          b.isLiteral() && b.low == -1
              ? graph.apply(Operation.ADD, width, FLIP, b, a)
              : graph.apply(Operation.XOR, width, 0, block(width, a), block(width, b));
      default -> throw new IllegalArgumentException(opcode + " takes no integers");
    };
  }

  /** {@code trunc}, {@code zext} or {@code sext}. */
  Node resize(Opcode opcode, int from, int to, Node a) {
    return switch (opcode) {
      case TRUNC -> graph.apply(Operation.TRUNC, to, 0, a);
      case ZEXT -> graph.apply(Operation.ZEXT, from, 0, a);
      default -> a;
    };
  }

  Node compare(Predicate predicate, int width, Node a, Node b) {
    return switch (predicate) {
      case EQ -> graph.apply(Operation.EQ, 0, 0, a, b);
      case NE -> graph.apply(Operation.EQ, 0, FLIP, a, b);
      case SLT -> graph.apply(Operation.SLT, 0, 0, a, b);
      case SGE -> graph.apply(Operation.SLT, 0, FLIP, a, b);
      case ULT -> graph.apply(Operation.ULT, width, 0, a, b);
      case UGE -> graph.apply(Operation.ULT, width, FLIP, a, b);
      default -> compare(predicate.swapped(), width, b, a);
    };
  }

  Node compareAddresses(Predicate predicate, Node a, Node b) {
    return predicate.isEquality()
        ? graph.apply(Operation.SAME, 0, predicate == Predicate.NE ? FLIP : 0, a, b)
        : graph.unknown(1);
  }

  /** The values of {@code a} that stand in this relation to some value of {@code b}. */
  Node such(Node a, Predicate predicate, Node b) {
    if (predicate == Predicate.NE) {
      Node differing = graph.apply(Operation.DIFFER, 0, 0, a, b);
      differing.neverConstant = a.neverConstant;
      return differing;
    }
    return meet(
        a,
        switch (predicate) {
          case SLT -> graph.apply(Operation.BELOW, 0, 1, b);
          case SLE -> graph.apply(Operation.BELOW, 0, 0, b);
          case SGT -> graph.apply(Operation.ABOVE, 0, 1, b);
          case SGE -> graph.apply(Operation.ABOVE, 0, 0, b);
          case ULT -> graph.apply(Operation.UNSIGNED_BELOW, 0, 1, b);
          case ULE -> graph.apply(Operation.UNSIGNED_BELOW, 0, 0, b);
          case UGT -> graph.apply(Operation.UNSIGNED_ABOVE, 0, 1, b);
          case UGE -> graph.apply(Operation.UNSIGNED_ABOVE, 0, 0, b);
          default -> b;
        });
  }

  Node meet(Node a, Node b) {
    Node both = graph.apply(Operation.MEET, 0, 0, a, b);
    both.neverConstant = a.neverConstant && b.neverConstant;
    return both;
  }

  Node select(Type type, Node condition, Node ifTrue, Node ifFalse) {
    Node merge = graph.merge(type);
    graph.flow(graph.gate(Graph.ALWAYS, condition, true), ifTrue, merge);
    graph.flow(graph.gate(Graph.ALWAYS, condition, false), ifFalse, merge);
    return merge;
  }

  /** {@code a} where it stands in this relation to {@code b}, and else {@code b}: a min or max. */
  Node extreme(Predicate predicate, int width, Node a, Node b) {
    Node takesA = compare(predicate, width, a, b);
    Node key = new Node(Operation.FIELDS, width, predicate.ordinal(), a, b);
    Node merge = choices.get(key);
    if (merge == null) {
      merge = graph.merge(width);
      choices.put(key, merge);
      graph.flow(graph.gate(Graph.ALWAYS, takesA, true), such(a, predicate, b), merge);
      graph.flow(graph.gate(Graph.ALWAYS, takesA, false), such(b, predicate, a), merge);
    }
    return merge;
  }

  Node absolute(int width, boolean leastIsPoison, Node a) {
    Node zero = graph.literal(0);
    Node negative = such(a, Predicate.SLT, zero);
    Node merge = graph.merge(width);
    graph.flow(Graph.ALWAYS, such(a, Predicate.SGE, zero), merge);
    graph.flow(Graph.ALWAYS, binary(Opcode.SUB, width, leastIsPoison, zero, negative), merge);
    return merge;
  }

  /** Whether an {@code add}, {@code sub} or {@code mul} overflows, as an {@code i1}. */
  Node overflows(Opcode opcode, boolean signed, int width, Node a, Node b) {
    if (!signed && opcode != Opcode.MUL) {
      Node room = opcode == Opcode.SUB ? a : binary(Opcode.XOR, width, false, a, graph.literal(-1));
      return compare(Predicate.ULT, width, room, b);
    }
    if (width > Integer.SIZE) {
      return graph.unknown(1);
    }
    Node exact = exact(opcode, signed, width, a, b);
    Node fromLeast =
        binary(Opcode.ADD, Long.SIZE, false, exact, graph.literal(signed ? 1L << (width - 1) : 0));
    return compare(Predicate.UGE, Long.SIZE, fromLeast, graph.literal(1L << width));
  }

  /** A saturating {@code add} or {@code sub}. */
  Node saturate(Opcode opcode, boolean signed, int width, Node a, Node b) {
    if (width > Integer.SIZE) {
      return graph.unknown(width);
    }
    Node least = graph.literal(signed ? ~Graph.top(width) : 0);
    Node most = graph.literal(Graph.top(signed ? width : width + 1));
    Node raised = extreme(Predicate.SGE, Long.SIZE, exact(opcode, signed, width, a, b), least);
    return resize(Opcode.TRUNC, Long.SIZE, width, extreme(Predicate.SLE, Long.SIZE, raised, most));
  }

  /** The operation in 64 bits, on operands of at most 32. */
  private Node exact(Opcode opcode, boolean signed, int width, Node a, Node b) {
    Opcode extend = signed ? Opcode.SEXT : Opcode.ZEXT;
    Node left = resize(extend, width, Long.SIZE, a);
    return binary(opcode, Long.SIZE, false, left, resize(extend, width, Long.SIZE, b));
  }

  private Node amount(int width, Node b) {
    return b.isLiteral() && b.low >= 0 && b.low < width
        ? b
        : graph.apply(Operation.AMOUNT, width, 0, b);
  }

  private Node block(int width, Node a) {
    return width == 1 || a.isLiteral() ? a : graph.apply(Operation.BLOCK, 0, 0, a);
  }
}
