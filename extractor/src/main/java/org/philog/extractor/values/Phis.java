package org.philog.extractor.values;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.ir.Block;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.Phi;
import org.philog.ir.Value;

/**
 * The merges of one function's phis.
 *
 * <p>An undef input makes a phi unknown to all that use it: were it "no value yet", a branch on it
 * would go nowhere. Each phi that undef may reach gets a second merge, of its other values. Nothing
 * depends on that one. It only shows a constant that the phi may be replaced by.
 */
final class Phis {
  private static final class Merges {
    final Node all;
    @Nullable Node defined;

    Merges(Node all) {
      this.all = all;
    }
  }

  /** One entry of a phi, and the entry before it that comes from the same block. */
  record Entry(Phi phi, Value value, @Nullable Entry next) {}

  private final Graph graph;
  private final Map<Value, Merges> merges = new HashMap<>();
  private final @Nullable Entry[] entriesFrom;

  Phis(Graph graph, Function function, List<Block> reachable) {
    this.graph = graph;
    entriesFrom = new Entry[function.blocks().size()];
    List<Value> undefined = new ArrayList<>();
    for (Block block : reachable) {
      for (Instruction at = block.first(); at instanceof Phi phi; at = at.next()) {
        merges.put(phi, new Merges(graph.merge(phi.type())));
        for (int i = 0; i < phi.incomingCount(); i++) {
          int from = phi.incomingBlock(i).index();
          entriesFrom[from] = new Entry(phi, phi.incomingValue(i), entriesFrom[from]);
          if (phi.incomingValue(i).isUndefOrPoison() && !Graph.hasFields(phi.type())) {
            undefined.add(phi);
          }
        }
      }
    }
    while (!undefined.isEmpty()) {
      Value value = undefined.remove(undefined.size() - 1);
      Merges phi = merges.get(value);
      if (phi != null && phi.defined == null) {
        phi.defined = graph.merge(value.type());
        undefined.addAll(value.users());
      }
    }
  }

  /** The entries of all phis that name this predecessor. */
  @Nullable Entry entriesFrom(Block block) {
    return entriesFrom[block.index()];
  }

  /** The node of a phi that runs at a point. */
  Node define(Phi phi, int point) {
    Merges own = mergesOf(phi);
    if (own.defined != null) {
      graph.definedNode.put(phi).put(own.defined).put(point).put(Graph.width(phi.type()));
    }
    return own.all;
  }

  /** Along the edge that is this point, the entry's value has this node. */
  void flow(Entry entry, int point, Node node) {
    Merges own = mergesOf(entry.phi);
    graph.flow(point, node, own.all);
    if (own.defined != null && !entry.value.isUndefOrPoison()) {
      Merges input = merges.get(entry.value);
      graph.flow(point, input == null || input.defined == null ? node : input.defined, own.defined);
    }
  }

  private Merges mergesOf(Phi phi) {
    return requireNonNull(merges.get(phi));
  }
}
