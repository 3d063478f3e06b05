package org.philog.ir;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Copies the metadata that belongs to one function alone: its DISubprogram, its assignment ids, and
 * every location, scope, variable, label or loop id from which those can be reached.
 */
final class MetadataClone {
  private static final Set<String> LOCAL_KINDS =
      Set.of(
          "",
          "DILocation",
          "DILexicalBlock",
          "DILexicalBlockFile",
          "DILocalVariable",
          "DILabel",
          "DIImportedEntity",
          "DIAssignID");

  private final @Nullable MetadataNode subprogram;

  /** Each node that the function reaches, in the order found, with the nodes that mention it. */
  private final Map<MetadataNode, List<MetadataNode>> mentions = new LinkedHashMap<>();

  private final ArrayDeque<MetadataNode> pending = new ArrayDeque<>();
  private final Map<MetadataNode, MetadataNode> copies = new LinkedHashMap<>();

  MetadataClone(Function function) {
    subprogram = function.subprogram();
    if (subprogram != null) {
      reach(subprogram, null);
      for (Block block : function.blocks()) {
        for (Instruction instruction : block) {
          reachFrom(instruction);
        }
      }
      while (!pending.isEmpty()) {
        MetadataNode node = pending.remove();
        for (Metadata operand : node.operands()) {
          reach(operand, node);
        }
      }
      copyOwned(function.module().metadata());
    }
  }

  private void reachFrom(Instruction instruction) {
    for (Attachment at = instruction.attachments(); at != null; at = at.next()) {
      reach(at.node(), null);
    }
    for (Value operand : instruction.operands) {
      if (operand instanceof MetadataOperand argument) {
        reach(argument.metadata(), null);
      }
    }
    for (DebugRecord record : instruction.debugRecords()) {
      for (Metadata argument : record.arguments()) {
        reach(argument, null);
      }
    }
  }

  private void reach(Metadata metadata, @Nullable MetadataNode from) {
    if (metadata instanceof MetadataNode node
        && (node == subprogram || LOCAL_KINDS.contains(node.kind()))) {
      List<MetadataNode> users = mentions.get(node);
      if (users == null) {
        users = new ArrayList<>();
        mentions.put(node, users);
        pending.add(node);
      }
      if (from != null) {
        users.add(from);
      }
    }
  }

  private void copyOwned(MetadataTable table) {
    for (MetadataNode node : mentions.keySet()) {
      if (node == subprogram || node.kind().equals("DIAssignID")) {
        pending.add(node);
      }
    }
    while (!pending.isEmpty()) {
      MetadataNode node = pending.remove();
      if (!copies.containsKey(node)) {
        copies.put(node, table.newNode());
        pending.addAll(requireNonNull(mentions.get(node)));
      }
    }
    for (Map.Entry<MetadataNode, MetadataNode> entry : copies.entrySet()) {
      MetadataNode.Content content = entry.getKey().content();
      List<Metadata> operands = new ArrayList<>();
      for (Metadata operand : content.operands()) {
        operands.add(map(operand));
      }
      entry
          .getValue()
          .define(
              new MetadataNode.Content(
                  content.kind(), content.distinct(), content.fields(), operands));
    }
  }

  Metadata map(Metadata metadata) {
    return metadata instanceof MetadataNode node ? copies.getOrDefault(node, node) : metadata;
  }

  @Nullable Attachment map(@Nullable Attachment list) {
    return list == null || copies.isEmpty()
        ? list
        : new Attachment(list.kind(), (MetadataNode) map(list.node()), map(list.next()));
  }
}
