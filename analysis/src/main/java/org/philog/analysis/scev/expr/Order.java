package org.philog.analysis.scev.expr;

import java.util.Comparator;

/** The order of a commutative operation's operands. It does not depend on what was built first. */
final class Order implements Comparator<Expr> {
  static final Order CANONICAL = new Order();

  private Order() {}

  @Override
  public int compare(Expr a, Expr b) {
    if (a.id() == b.id()) {
      return 0;
    }
    if (a.kind() != b.kind()) {
      return a.kind().compareTo(b.kind());
    }
    if (a.width() != b.width()) {
      return Integer.compare(a.width(), b.width());
    }
    if (a instanceof Constant x && b instanceof Constant y) {
      return x.value().compare(y.value(), false);
    }
    if (a instanceof Unknown x && b instanceof Unknown y) {
      return x.compareTo(y);
    }
    if (a instanceof Recurrence x && b instanceof Recurrence y && x.loop() != y.loop()) {
      return Integer.compare(y.loop().header().order(), x.loop().header().order());
    }
    int order = Integer.compare(a.operands().size(), b.operands().size());
    for (int i = 0; order == 0 && i < a.operands().size(); i++) {
      order = compare(a.operand(i), b.operand(i));
    }
    return order;
  }
}
