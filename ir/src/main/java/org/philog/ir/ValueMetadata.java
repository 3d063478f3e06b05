package org.philog.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value used as metadata, {@code i32 %x}, or a {@code !DIArgList} of values. Its uses follow
 * replacements but keep nothing alive.
 */
public final class ValueMetadata extends User implements Metadata {
  private final boolean list;
  @Nullable Instruction owner;

  public ValueMetadata(Value value) {
    super(value.type.table.metadata(), new Value[] {value});
    list = false;
  }

  /** A {@code !DIArgList}. */
  public ValueMetadata(Types types, List<Value> values) {
    super(types.metadata(), values.toArray(NO_OPERANDS));
    list = true;
  }

  public boolean isList() {
    return list;
  }

  /** The one value; null for a list. */
  public @Nullable Value value() {
    return list ? null : operands[0];
  }

  /** The call that takes this, or the instruction that follows its debug record. */
  public @Nullable Instruction owner() {
    return owner;
  }

  /** Metadata that can be used elsewhere: a fresh copy if it holds values, otherwise the same. */
  static Metadata copyOf(Metadata metadata) {
    if (!(metadata instanceof ValueMetadata original)) {
      return metadata;
    }
    return original.list
        ? new ValueMetadata(original.type.table, original.operands())
        : new ValueMetadata(original.operands[0]);
  }

  @Override
  void changed() {
    if (owner != null) {
      owner.changed();
    } else if (module().tracksUses) {
      module().invalidateText();
    }
  }

  @Override
  public void appendReference(StringBuilder text) {
    text.append(list ? "!DIArgList(" : "");
    for (int i = 0; i < operands.length; i++) {
      operands[i].appendTyped(text.append(i == 0 ? "" : ", "));
    }
    text.append(list ? ")" : "");
  }
}
