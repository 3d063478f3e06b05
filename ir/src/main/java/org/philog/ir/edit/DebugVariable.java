package org.philog.ir.edit;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Alloca;
import org.philog.ir.Builder;
import org.philog.ir.Call;
import org.philog.ir.DebugRecord;
import org.philog.ir.FunctionType;
import org.philog.ir.Instruction;
import org.philog.ir.Metadata;
import org.philog.ir.MetadataNode;
import org.philog.ir.MetadataOperand;
import org.philog.ir.Types;
import org.philog.ir.Use;
import org.philog.ir.Value;
import org.philog.ir.ValueMetadata;

/**
 * A source variable that debug information declares to live in a stack slot, by a record or, before
 * LLVM 19, by a call. It is described again in the same form.
 */
final class DebugVariable {
  private static final String FRAGMENT = "DW_OP_LLVM_fragment";
  private static final int MAX_TYPE_CHAIN = 64;

  private final Metadata variable;
  private final MetadataNode expression;
  private final @Nullable MetadataNode location;
  private final boolean isRecord;

  private DebugVariable(
      Metadata variable,
      MetadataNode expression,
      @Nullable MetadataNode location,
      boolean isRecord) {
    this.variable = variable;
    this.expression = expression;
    this.location = location;
    this.isRecord = isRecord;
  }

  /** Removes a slot's declarations, and gives those that can follow the slot's value. */
  static List<DebugVariable> takeFrom(Alloca slot) {
    List<DebugVariable> variables = new ArrayList<>();
    for (Use use : slot.debugUses()) {
      ValueMetadata mention = (ValueMetadata) use.user();
      Instruction owner = mention.owner();
      if (owner instanceof Call call
          && call.isIntrinsic("llvm.dbg.declare")
          && call.argumentCount() == 3
          && argument(call, 0) == mention) {
        add(variables, argument(call, 1), argument(call, 2), call.debugLocation(), false);
        call.erase();
      } else if (owner != null) {
        takeRecord(owner, mention, variables);
      }
    }
    return variables;
  }

  private static @Nullable Metadata argument(Call call, int index) {
    return call.argument(index) instanceof MetadataOperand operand ? operand.metadata() : null;
  }

  private static void takeRecord(
      Instruction owner, ValueMetadata mention, List<DebugVariable> variables) {
    List<DebugRecord> kept = new ArrayList<>();
    for (DebugRecord record : owner.debugRecords()) {
      List<Metadata> arguments = record.arguments();
      if (record.kind().equals("declare")
          && arguments.size() == 4
          && arguments.get(0) == mention
          && arguments.get(3) instanceof MetadataNode location) {
        add(variables, arguments.get(1), arguments.get(2), location, true);
      } else {
        kept.add(record);
      }
    }
    owner.setDebugRecords(kept);
  }

  /** Any other expression computes on the address, and means something else of the value. */
  private static void add(
      List<DebugVariable> variables,
      @Nullable Metadata variable,
      @Nullable Metadata expression,
      @Nullable MetadataNode location,
      boolean isRecord) {
    if (variable != null && expression instanceof MetadataNode steps) {
      int count = steps.operands().size();
      String first =
          count > 0 && steps.operands().get(0) instanceof Metadata.Literal step
              ? step.spelling()
              : "";
      if (count == 0
          || (count == 1 && first.equals("DW_OP_deref"))
          || (count == 3 && first.equals(FRAGMENT))) {
        variables.add(new DebugVariable(variable, steps, location, isRecord));
      }
    }
  }

  /** The part of this variable at some bits; null if that cannot be said. */
  @Nullable DebugVariable part(long offset, long size) {
    long whole = sizeInBits();
    if (!expression.operands().isEmpty() || offset + size > whole) {
      return null;
    }
    List<Metadata> steps =
        List.of(
            new Metadata.Literal(FRAGMENT),
            new Metadata.Literal(Long.toString(offset)),
            new Metadata.Literal(Long.toString(size)));
    MetadataNode fragment =
        MetadataNode.inline(
            new MetadataNode.Content("DIExpression", false, List.of("", "", ""), steps));
    return size == whole ? this : new DebugVariable(variable, fragment, location, isRecord);
  }

  private long sizeInBits() {
    MetadataNode type = variable instanceof MetadataNode node ? node.node("type") : null;
    for (int i = 0; type != null && i < MAX_TYPE_CHAIN; i++) {
      if (type.integer("size", 0) > 0) {
        return type.integer("size", 0);
      }
      type = type.node("baseType");
    }
    return 0;
  }

  /**
   * Says, just before {@code position}, that the variable has this value or, for the kind {@code
   * declare}, address. A record goes {@code last} or first among those there.
   */
  void describe(String kind, Value value, Instruction position, boolean last) {
    Metadata wrapped = new ValueMetadata(value);
    if (isRecord) {
      List<DebugRecord> records = new ArrayList<>(position.debugRecords());
      DebugRecord record =
          new DebugRecord(kind, List.of(wrapped, variable, expression, requireNonNull(location)));
      records.add(last ? records.size() : 0, record);
      position.setDebugRecords(records);
      return;
    }
    Types types = value.type().types();
    FunctionType type =
        types.function(types.voidType(), Collections.nCopies(3, types.metadata()), false);
    List<Value> arguments =
        List.of(
            new MetadataOperand(types, wrapped),
            new MetadataOperand(types, variable),
            new MetadataOperand(types, expression));
    Builder.before(position)
        .located(location)
        .call(value.module().declare("llvm.dbg." + kind, type), arguments, "");
  }
}
