package org.philog.extractor.values;

import org.jspecify.annotations.Nullable;

/** The values of one computation. Nodes are equal if they are computed alike. */
final class Node {
  static final Node[] NONE = {};

  final Operation operation;

  /** As in the rules. For a merge or a lookup, its integers' bits, or 0 for anything else. */
  final long width;

  /** As in the rules. For a lookup its kind, and for given bounds their gap. */
  final long mode;

  /** The operands; for a lookup the pointer and the unknown result; for a struct its fields. */
  final Node[] inputs;

  final long low;
  final long high;

  /** The place in {@link Graph#nodes}, which is after all inputs. */
  int id;

  /** Whether any row needs this node. */
  boolean used;

  /** Whether this is a pointer of which no more can be learnt than that it is not null. */
  boolean neverConstant;

  /** Whether this comes from a condition that equates it with something. */
  boolean equated;

  Node(Operation operation, long width, long mode, Node... inputs) {
    this(operation, width, mode, inputs, 0, 0);
  }

  Node(long low, long high, long gap) {
    this(Operation.GIVEN, 0, gap, NONE, low, high);
    neverConstant = low != high;
  }

  private Node(Operation operation, long width, long mode, Node[] inputs, long low, long high) {
    this.operation = operation;
    this.width = width;
    this.mode = mode;
    this.inputs = inputs;
    this.low = low;
    this.high = high;
  }

  boolean isLiteral() {
    return operation == Operation.GIVEN && low == high;
  }

  boolean isStruct() {
    return operation == Operation.FIELDS;
  }

  /** How many nodes the rules see for this one. */
  int partCount() {
    return isStruct() ? inputs.length : 1;
  }

  Node part(int index) {
    return isStruct() ? inputs[index] : this;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Node node)
        || operation != node.operation
        || width != node.width
        || mode != node.mode
        || low != node.low
        || high != node.high
        || inputs.length != node.inputs.length) {
      return false;
    }
    for (int i = 0; i < inputs.length; i++) {
      if (inputs[i].id != node.inputs[i].id) {
        return false;
      }
    }
    return operation != Operation.MERGE || id == node.id;
  }

  @Override
  public int hashCode() {
    long hash = ((operation.ordinal() * 67L + width) * 8191 + mode) * 8191 + low * 31 + high;
    for (Node input : inputs) {
      hash = hash * 1_000_003 + input.id;
    }
    return (int) ((hash * 0x9E3779B97F4A7C15L) >>> 32);
  }
}
