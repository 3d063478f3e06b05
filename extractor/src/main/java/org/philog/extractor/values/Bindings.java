package org.philog.extractor.values;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Argument;
import org.philog.ir.Constant;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.Value;

/** The node of each of a function's values at one place, which conditions narrow for a while. */
final class Bindings {
  /** A value, and a node that it has or had. */
  record Binding(Value value, Node node) {}

  private final Literals literals;
  private final Graph graph;
  private final int argumentCount;
  private final @Nullable Node[] nodes;
  private final List<Binding> replaced = new ArrayList<>();

  Bindings(Graph graph, Literals literals, Function function) {
    this.graph = graph;
    this.literals = literals;
    argumentCount = function.arguments().size();
    nodes = new Node[argumentCount + function.instructionCount()];
  }

  static boolean isLocal(Value value) {
    return value instanceof Instruction || value instanceof Argument;
  }

  Node get(Value value) {
    if (value instanceof Constant constant) {
      return literals.node(constant);
    }
    // Only in IR that does not verify is a value used before it is defined.
    Node node = isLocal(value) ? nodes[slot(value)] : null;
    return node != null ? node : graph.unknown(value.type());
  }

  void define(Value value, Node node) {
    nodes[slot(value)] = node;
  }

  /** Gives a value another node until {@link #restore}. */
  void narrow(Value value, Node node) {
    replaced.add(new Binding(value, get(value)));
    define(value, node);
  }

  int mark() {
    return replaced.size();
  }

  /** What has been narrowed since a mark, as it is now. */
  List<Binding> since(int mark) {
    List<Binding> narrowed = new ArrayList<>(replaced.size() - mark);
    for (int i = mark; i < replaced.size(); i++) {
      Value value = replaced.get(i).value;
      narrowed.add(new Binding(value, requireNonNull(nodes[slot(value)])));
    }
    return narrowed;
  }

  void restore(int mark) {
    while (replaced.size() > mark) {
      Binding old = replaced.remove(replaced.size() - 1);
      define(old.value, old.node);
    }
  }

  private int slot(Value value) {
    return value instanceof Instruction instruction
        ? argumentCount + instruction.ordinal()
        : ((Argument) value).index();
  }
}
