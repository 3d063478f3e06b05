package org.philog.ir;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * A copy of a function, with internal linkage and debug information of its own. It stays in the
 * original's comdat, whose local members it may name, so only that group may name it.
 */
public final class FunctionClone {
  private final Function copy;
  private final IdentityHashMap<Value, Value> twins = new IdentityHashMap<>();

  private FunctionClone(Function copy) {
    this.copy = copy;
  }

  /**
   * Adds a copy of a defined function to its module. Recursive calls still call the original. A
   * function with a block whose address is taken cannot be copied.
   */
  public static FunctionClone of(Function original, String nameHint) {
    FunctionClone clone =
        new FunctionClone(new Function(original.functionType(), original.addressSpace()));
    original.settleNames();
    clone.copyHeader(original);
    clone.copyBody(original, new MetadataClone(original));
    original.module().add(clone.copy, nameHint);
    return clone;
  }

  public Function function() {
    return copy;
  }

  /**
   * The copy of one of the original's arguments, blocks or instructions; any other value itself.
   */
  public Value twin(Value original) {
    return twins.getOrDefault(original, original);
  }

  private void copyHeader(Function original) {
    copy.setLinkage(Linkage.INTERNAL);
    copy.setQualifiers(
        original
            .qualifiers()
            .without(
                "dso_local",
                "dso_preemptable",
                "default",
                "hidden",
                "protected",
                "dllimport",
                "dllexport"));
    copy.setProperties(properties(original));
    copy.setCallingConvention(original.callingConvention());
    copy.setAttributes(original.attributes());
    copy.setResultAttributes(original.resultAttributes());
    for (int i = 0; i < original.operandCount(); i++) {
      copy.addOperand(original.operandKeywords().get(i), (Constant) original.operand(i));
    }
    for (Argument argument : original.arguments()) {
      Argument twin = copy.argument(argument.index());
      twin.setAttributes(argument.attributes());
      twin.spelling = argument.spelling;
      twins.put(argument, twin);
    }
  }

  /** A bare {@code comdat} names the group after its function, so the copy must spell it out. */
  private static AttributeSet properties(Function original) {
    List<Attribute> kept = new ArrayList<>();
    for (Attribute property : original.properties().without("partition").all()) {
      String group = "$" + original.comdat();
      kept.add(
          property.name().equals("comdat")
              ? new Attribute("comdat", group, null, "comdat(" + group + ")")
              : property);
    }
    return new AttributeSet(kept, List.of());
  }

  private void copyBody(Function original, MetadataClone metadata) {
    copy.setAttachments(metadata.map(original.attachments()));
    for (Block block : original.blocks()) {
      Block twin = copy.addBlock("");
      twin.spelling = block.spelling;
      twins.put(block, twin);
      for (Instruction instruction : block) {
        twins.put(instruction, instruction.copy());
      }
    }
    for (Block block : original.blocks()) {
      for (Instruction instruction : block) {
        Instruction twin = (Instruction) twin(instruction);
        twin.nameIsHint = false;
        redirect(twin, metadata);
        List<DebugRecord> records = new ArrayList<>();
        for (DebugRecord record : instruction.debugRecords()) {
          List<Metadata> arguments = new ArrayList<>();
          for (Metadata argument : record.copy().arguments()) {
            arguments.add(redirect(argument, metadata));
          }
          records.add(new DebugRecord(record.kind(), arguments));
        }
        twin.setDebugRecords(records);
        ((Block) twin(block)).append(twin);
      }
    }
  }

  private void redirect(Instruction twin, MetadataClone metadata) {
    twin.setAttachments(metadata.map(twin.attachments()));
    for (int i = 0; i < twin.operands.length; i++) {
      twin.operands[i] =
          twin.operands[i] instanceof MetadataOperand argument
              ? new MetadataOperand(twin.type.table, redirect(argument.metadata(), metadata))
              : twin(twin.operands[i]);
    }
    if (twin instanceof Phi phi) {
      for (int i = 0; i < phi.incomingCount(); i++) {
        phi.setIncomingBlock(i, (Block) twin(phi.incomingBlock(i)));
      }
    }
  }

  private Metadata redirect(Metadata copied, MetadataClone metadata) {
    if (copied instanceof ValueMetadata values) {
      for (int i = 0; i < values.operands.length; i++) {
        values.operands[i] = twin(values.operands[i]);
      }
    }
    return metadata.map(copied);
  }
}
