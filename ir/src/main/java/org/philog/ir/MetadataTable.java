package org.philog.ir;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A module's numbered and named metadata. */
public final class MetadataTable {
  /** Numbers below this are looked up in an array. */
  private static final int DENSE_LIMIT = 1 << 24;

  private @Nullable MetadataNode[] dense = new MetadataNode[256];
  private final Map<Integer, MetadataNode> sparse = new HashMap<>();
  private final Map<String, List<MetadataNode>> named = new LinkedHashMap<>();
  private final List<MetadataNode> added = new ArrayList<>();
  final List<ValueMetadata> globalMentions = new ArrayList<>();
  private int next;

  MetadataTable() {}

  /** The node {@code !number}, or null. */
  public @Nullable MetadataNode find(int number) {
    return number < dense.length ? dense[number] : sparse.get(number);
  }

  /** For readers: the node {@code !number}, made empty if it is new. */
  public MetadataNode declare(int number) {
    MetadataNode node = find(number);
    if (node == null) {
      node = new MetadataNode(number);
      next = Math.max(next, number + 1);
      if (number >= DENSE_LIMIT) {
        sparse.put(number, node);
        return node;
      }
      if (number >= dense.length) {
        dense = Arrays.copyOf(dense, Integer.highestOneBit(number) * 2);
      }
      dense[number] = node;
    }
    return node;
  }

  /** A node with a fresh number, to be filled by {@link MetadataNode#define}. */
  public MetadataNode newNode() {
    MetadataNode node = declare(next);
    added.add(node);
    return node;
  }

  public MetadataNode newNode(MetadataNode.Content content) {
    MetadataNode node = newNode();
    node.define(content);
    return node;
  }

  /** The nodes made since the module was read. */
  public List<MetadataNode> added() {
    return Collections.unmodifiableList(added);
  }

  /** The operands of named metadata such as {@code llvm.module.flags}; empty if it is absent. */
  public List<MetadataNode> named(String name) {
    return named.getOrDefault(name, List.of());
  }

  /** For readers: adds to named metadata. */
  public void addNamed(String name, List<MetadataNode> nodes) {
    List<MetadataNode> all = new ArrayList<>(named(name));
    all.addAll(nodes);
    named.put(name, List.copyOf(all));
  }

  /** For readers: keeps a mention of a global inside a node up to date when the global goes. */
  public synchronized void watch(ValueMetadata mention) {
    globalMentions.add(mention);
  }

  /** The value of a module flag, or null. */
  public @Nullable Constant moduleFlag(String name) {
    for (MetadataNode flag : named("llvm.module.flags")) {
      if (flag.operands().size() == 3
          && flag.operands().get(1) instanceof Metadata.Text key
          && key.value().equals(name)) {
        return flag.constant(2);
      }
    }
    return null;
  }
}
