package org.philog.extractor;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Attachment;
import org.philog.ir.Block;
import org.philog.ir.Call;
import org.philog.ir.Function;
import org.philog.ir.GlobalVariable;
import org.philog.ir.Instruction;
import org.philog.ir.IntConstant;
import org.philog.ir.Metadata;
import org.philog.ir.MetadataNode;
import org.philog.ir.MetadataOperand;
import org.philog.ir.Value;

/** Metadata other than debug information, from {@code schema/metadata.dl}. */
final class MetadataFacts implements Topic {
  @Override
  public List<String> gives() {
    return List.of(
        "metadata",
        "metadata_argument",
        "metadata_operand",
        "metadata_string",
        "metadata_number",
        "metadata_location",
        "branch_weight");
  }

  @Override
  public void extract(String relation, Scope scope, Output out) {
    switch (relation) {
      case "metadata" ->
          attachments(scope, (v, at) -> out.put(v).put(at.kind()).put(name(at.node())).end());
      case "metadata_argument" -> {
        for (Call call : scope.instructions(Call.class)) {
          for (int n = 0; n < call.argumentCount(); n++) {
            MetadataNode node = argument(call, n);
            if (node != null) {
              out.put(call).put(n).put(name(node)).end();
            }
          }
        }
      }
      case "branch_weight" -> {
        for (Instruction instruction : scope.instructions()) {
          weights(instruction, out);
        }
      }
      default -> {
        for (MetadataNode node : tuples(scope)) {
          for (int n = 0; n < node.operands().size(); n++) {
            operand(relation, node, n, out);
          }
        }
      }
    }
  }

  private static String name(MetadataNode node) {
    return node.toString();
  }

  private static void attachments(Scope scope, BiConsumer<Value, Attachment> action) {
    for (Instruction instruction : scope.instructions()) {
      attachments(instruction, instruction.attachments(), action);
    }
    for (Function function : scope.module.functions()) {
      attachments(function, function.attachments(), action);
    }
    for (GlobalVariable global : scope.module.variables()) {
      attachments(global, global.attachments(), action);
    }
  }

  private static void attachments(
      Value holder, @Nullable Attachment first, BiConsumer<Value, Attachment> action) {
    for (Attachment at = first; at != null; at = at.next()) {
      if (!at.kind().equals("dbg") && at.node().kind().isEmpty()) {
        action.accept(holder, at);
      }
    }
  }

  private static @Nullable MetadataNode argument(Call call, int n) {
    return call.argument(n) instanceof MetadataOperand operand
            && !call.isIntrinsic("llvm.dbg")
            && operand.metadata() instanceof MetadataNode node
            && node.kind().isEmpty()
        ? node
        : null;
  }

  /** The tuples that are attached or passed, and those that they mention. */
  private static List<MetadataNode> tuples(Scope scope) {
    Set<MetadataNode> seen = new LinkedHashSet<>();
    attachments(scope, (holder, at) -> seen.add(at.node()));
    for (Call call : scope.instructions(Call.class)) {
      for (int n = 0; n < call.argumentCount(); n++) {
        MetadataNode node = argument(call, n);
        if (node != null) {
          seen.add(node);
        }
      }
    }
    List<MetadataNode> tuples = new ArrayList<>(seen);
    for (int i = 0; i < tuples.size(); i++) {
      for (Metadata operand : tuples.get(i).operands()) {
        if (operand instanceof MetadataNode node && node.kind().isEmpty() && seen.add(node)) {
          tuples.add(node);
        }
      }
    }
    return tuples;
  }

  private static void operand(String relation, MetadataNode node, int n, Output out) {
    Metadata operand = node.operands().get(n);
    switch (relation) {
      case "metadata_operand" -> {
        if (operand instanceof MetadataNode part && part.kind().isEmpty()) {
          out.put(name(node)).put(n).put(name(part)).end();
        }
      }
      case "metadata_string" -> {
        if (operand instanceof Metadata.Text text) {
          out.put(name(node)).put(n).put(text.value()).end();
        }
      }
      case "metadata_number" -> {
        if (node.constant(n) instanceof IntConstant number && number.fitsLong()) {
          long value = number.bits() == 1 ? number.unsignedLongValue() : number.longValue();
          out.put(name(node)).put(n).put(value).end();
        }
      }
      case "metadata_location" -> {
        if (operand instanceof MetadataNode place && place.kind().equals("DILocation")) {
          MetadataNode scope = place.node("scope");
          MetadataNode file = scope == null ? null : scope.node("file");
          String path = file == null ? null : file.text("filename");
          if (path != null && place.integer("line", 0) > 0) {
            out.put(name(node)).put(n).put(path);
            out.put(place.integer("line", 0)).put(place.integer("column", 0)).end();
          }
        }
      }
      default -> throw new AssertionError(relation);
    }
  }

  private static void weights(Instruction instruction, Output out) {
    MetadataNode profile = instruction.isTerminator() ? instruction.metadata("prof") : null;
    if (profile == null
        || profile.operands().isEmpty()
        || !(profile.operands().get(0) instanceof Metadata.Text label)
        || !label.value().equals("branch_weights")) {
      return;
    }
    List<Long> weights = new ArrayList<>();
    for (int n = 1; n < profile.operands().size(); n++) {
      if (profile.constant(n) instanceof IntConstant weight && weight.fitsLong()) {
        weights.add(weight.unsignedLongValue());
      }
    }
    List<Block> targets = instruction.successors();
    Map<Block, Long> sums = new LinkedHashMap<>();
    for (int n = 0; weights.size() == targets.size() && n < targets.size(); n++) {
      sums.merge(targets.get(n), weights.get(n), Long::sum);
    }
    sums.forEach((target, sum) -> out.put(instruction.block()).put(target).put(sum).end());
  }
}
