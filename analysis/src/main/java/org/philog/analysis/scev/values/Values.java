package org.philog.analysis.scev.values;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.scev.bits.Bits;
import org.philog.analysis.scev.expr.Expr;
import org.philog.analysis.scev.expr.Kind;
import org.philog.analysis.scev.expr.Unknown;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.IntType;
import org.philog.ir.Phi;
import org.philog.ir.PointerType;
import org.philog.ir.Type;
import org.philog.ir.User;
import org.philog.ir.Value;

/**
 * The expression of each value, built on demand. A value equals its expression whenever it is not
 * poison. Entries made while something was still unsettled can be forgotten, to be built better.
 */
public final class Values {
  public static final int MAX_SIZE = 512;
  public static final int MAX_DEPTH = 32;
  public static final int MAX_WIDTH = 4096;

  private final ValueSession session;
  private final Translation translation;
  private final Phis phis;
  private final Map<Value, Expr> expressions = new HashMap<>();
  private final List<Value> journal = new ArrayList<>();
  private int generation;

  Values(ValueSession session) {
    this.session = session;
    translation = new Translation(session);
    phis = new Phis(session);
  }

  /** The width of a type's expressions; 0 where it has none. */
  int width(Type type) {
    if (type instanceof PointerType pointer) {
      return session.layout.indexBits(pointer.addressSpace());
    }
    return type instanceof IntType integer && integer.bits() <= MAX_WIDTH ? integer.bits() : 0;
  }

  public boolean isTracked(Value value) {
    return width(value.type()) > 0;
  }

  /** Whether a value is an integer, or a pointer whose expression holds all of its stable bits. */
  public boolean isNumeric(Value value) {
    if (value.type() instanceof PointerType pointer) {
      int space = pointer.addressSpace();
      return !session.layout.isNonIntegral(space)
          && session.layout.pointerBits(space) == session.layout.indexBits(space);
    }
    return isTracked(value);
  }

  public static Bits bits(IntConstant constant) {
    return constant.fitsLong()
        ? Bits.of(constant.bits(), constant.longValue())
        : Bits.of(constant.bits(), constant.signed());
  }

  public Unknown unknown(Value value) {
    return session.algebra.unknown(value, width(value.type()), session.flow.home(value));
  }

  public Expr of(Value value) {
    if (value instanceof IntConstant constant) {
      return session.algebra.constant(bits(constant));
    }
    Expr known = expressions.get(value);
    if (known != null) {
      return known;
    }
    if (!session.enter()) {
      return unknown(value);
    }
    buildOperandsFirst(value);
    session.leave();
    known = expressions.get(value);
    return known != null ? known : unknown(value);
  }

  private void buildOperandsFirst(Value root) {
    Deque<Value> stack = new ArrayDeque<>();
    Set<Value> open = new HashSet<>();
    stack.push(root);
    while (!stack.isEmpty()) {
      Value value = stack.peek();
      if (expressions.containsKey(value)) {
        stack.pop();
      } else if (!(value instanceof User user) || isUnreachable(user)) {
        put(value, unknown(value));
      } else if (open.add(value)) {
        pushInputs(user, stack, open);
      } else {
        Expr expr = user instanceof Phi phi ? phis.translate(phi) : translation.translate(user);
        put(value, expr == null || isTooLarge(expr) ? unknown(value) : expr);
        open.remove(value);
      }
    }
  }

  private void pushInputs(User user, Deque<Value> stack, Set<Value> open) {
    for (Value input : user instanceof Phi phi ? phis.inputs(phi) : Translation.inputs(user)) {
      if (input instanceof IntConstant || expressions.containsKey(input) || !isTracked(input)) {
        continue;
      }
      if (open.contains(input)) {
        // Only an irreducible cycle leads back here.
        put(input, unknown(input));
      } else {
        stack.push(input);
      }
    }
  }

  private boolean isUnreachable(User user) {
    return user instanceof Instruction && session.flow.home(user) == null;
  }

  public static boolean isTooLarge(Expr expr) {
    return expr.size() > MAX_SIZE || expr.depth() > MAX_DEPTH;
  }

  void put(Value value, Expr expr) {
    if (expressions.put(value, expr) == null) {
      journal.add(value);
    }
  }

  /** A point in time for {@link #forgetSince}. */
  public int mark() {
    return journal.size();
  }

  /**
   * Forgets entries made since {@code mark}: those that mention {@code placeholder} or, given null,
   * those that hold a recurrence which might now fold into its cast or division.
   */
  public void forgetSince(int mark, @Nullable Unknown placeholder) {
    int kept = mark;
    for (int i = mark; i < journal.size(); i++) {
      Value value = journal.get(i);
      Expr expr = expressions.get(value);
      if (expr != null && (placeholder != null ? expr.contains(placeholder) : isStuck(expr))) {
        expressions.remove(value);
        generation++;
      } else {
        journal.set(kept++, value);
      }
    }
    journal.subList(Math.min(kept, journal.size()), journal.size()).clear();
  }

  private static boolean isStuck(Expr expr) {
    if (!expr.contains(Kind.RECURRENCE)) {
      return false;
    }
    boolean stuck = expr.kind().isExtension() || expr.kind() == Kind.DIVIDE;
    for (int i = 0; !stuck && i < expr.operands().size(); i++) {
      stuck = isStuck(expr.operand(i));
    }
    return stuck;
  }

  /** Changes whenever an entry is forgotten. */
  int generation() {
    return generation;
  }
}
