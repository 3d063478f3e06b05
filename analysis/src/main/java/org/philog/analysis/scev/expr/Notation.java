package org.philog.analysis.scev.expr;

/** Prints expressions as LLVM's scalar evolution does. */
final class Notation {
  private final StringBuilder text = new StringBuilder();

  private final boolean withFlags;

  private Notation(boolean withFlags) {
    this.withFlags = withFlags;
  }

  static String of(Expr expr, boolean withFlags) {
    Notation notation = new Notation(withFlags);
    notation.print(expr);
    return notation.text.toString();
  }

  private void print(Expr expr) {
    if (expr instanceof Constant constant) {
      text.append(constant.value());
    } else if (expr instanceof Unknown unknown) {
      text.append(unknown.name());
    } else if (expr instanceof Recurrence recurrence) {
      series(expr, '{', ",+,", '}');
      text.append('<').append(recurrence.loop().name()).append('>');
    } else if (expr.kind() == Kind.VSCALE) {
      text.append("vscale");
    } else if (expr.kind().isCast()) {
      Expr source = expr.operand(0);
      text.append('(').append(expr.kind().label()).append(' ');
      text.append(
          source instanceof Unknown unknown ? unknown.value().type() : "i" + source.width());
      text.append(' ');
      print(source);
      text.append(" to i").append(expr.width()).append(')');
    } else {
      series(expr, '(', separator(expr.kind()), ')');
    }
  }

  private static String separator(Kind kind) {
    return switch (kind) {
      case ADD -> " + ";
      case MULTIPLY -> " * ";
      case DIVIDE -> " /u ";
      default -> " " + kind.label() + " ";
    };
  }

  private void series(Expr expr, char open, String separator, char close) {
    text.append(open);
    for (int i = 0; i < expr.operands().size(); i++) {
      text.append(i == 0 ? "" : separator);
      print(expr.operand(i));
    }
    text.append(close);
    int flags = withFlags ? expr.knownFlags() : NoWrap.NONE;
    text.append(NoWrap.has(flags, NoWrap.UNSIGNED) ? "<nuw>" : "");
    text.append(NoWrap.has(flags, NoWrap.SIGNED) ? "<nsw>" : "");
    if (NoWrap.has(flags, NoWrap.SELF) && !NoWrap.has(flags, NoWrap.UNSIGNED | NoWrap.SIGNED)) {
      text.append("<nw>");
    }
  }
}
