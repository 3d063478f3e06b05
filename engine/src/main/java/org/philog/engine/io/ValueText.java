package org.philog.engine.io;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.philog.engine.core.Kind;
import org.philog.engine.schema.Branches;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Names;
import org.philog.engine.schema.Type;
import org.philog.engine.value.NumberText;
import org.philog.engine.value.Values;

/** Writes values as Soufflé does: {@code 1.5}, {@code text}, {@code [1, nil]}, {@code $Leaf(2)}. */
public final class ValueText {
  private record Pending(Type type, long value) {}

  private ValueText() {}

  public static String render(Type type, long value, Values values) {
    return type.isCompound()
        ? compound(type, value, values, false)
        : primitive(type, value, values);
  }

  /**
   * Renders a record or branch, with its symbols bare or quoted. It keeps its own stack, because a
   * list is as deep as it is long.
   */
  static String compound(Type type, long value, Values values, boolean quoted) {
    StringBuilder text = new StringBuilder();
    Deque<Object> work = new ArrayDeque<>();
    work.push(new Pending(type, value));
    while (!work.isEmpty()) {
      Object next = work.pop();
      if (!(next instanceof Pending pending)) {
        text.append(next);
      } else if (pending.type.shape() == Type.Shape.ALGEBRAIC) {
        Type.Branch branch = Branches.of(pending.type, pending.value, values);
        text.append('$').append(Names.shortName(branch.name()));
        if (!branch.fields().isEmpty()) {
          text.append('(');
          push(work, branch.fields(), Branches.fields(branch, pending.value, values), ")");
        }
      } else if (pending.type.kind() == Kind.RECORD && pending.value == 0) {
        text.append("nil");
      } else if (pending.type.kind() == Kind.RECORD) {
        List<Column> fields = pending.type.fields();
        text.append('[');
        push(work, fields, values.records().unpack(pending.value, fields.size()), "]");
      } else if (quoted && pending.type.kind() == Kind.SYMBOL) {
        String symbol = values.symbols().text(pending.value);
        text.append('"').append(symbol.replace("\\", "\\\\").replace("\"", "\\\"")).append('"');
      } else {
        text.append(primitive(pending.type, pending.value, values));
      }
    }
    return text.toString();
  }

  private static void push(Deque<Object> work, List<Column> fields, long[] parts, String closer) {
    work.push(closer);
    for (int field = parts.length - 1; field >= 0; field--) {
      work.push(new Pending(fields.get(field).type(), parts[field]));
      if (field > 0) {
        work.push(", ");
      }
    }
  }

  private static String primitive(Type type, long value, Values values) {
    Kind kind = type.kind();
    if (kind == Kind.SYMBOL) {
      return values.symbols().text(value);
    }
    if (kind == Kind.FLOAT) {
      return NumberText.exact(Double.longBitsToDouble(value));
    }
    return kind == Kind.UNSIGNED ? Long.toUnsignedString(value) : Long.toString(value);
  }
}
