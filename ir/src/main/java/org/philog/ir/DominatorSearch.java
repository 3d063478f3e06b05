package org.philog.ir;

import java.util.Arrays;
import java.util.List;

/**
 * Finds immediate dominators for {@link DominatorTree}. Vertices are numbered in depth-first order.
 */
final class DominatorSearch {
  private final int root;
  private final Edges forward;
  private final Edges backward;
  private final int[] vertexOfNode;
  private final int[] nodeOfVertex;
  private final int[] searchParent;
  private final int[] semi;
  private final int[] ancestor;
  private final int[] best;
  private final int[] stack;

  /** Adjacency lists, chained through arrays. Edge 0 ends a list. */
  private static final class Edges {
    final int[] first;
    int[] next;
    int[] target;
    int count = 1;

    Edges(int nodes) {
      first = new int[nodes];
      next = new int[2 * nodes];
      target = new int[2 * nodes];
    }

    void add(int from, int to) {
      if (count == next.length) {
        next = Arrays.copyOf(next, 2 * count);
        target = Arrays.copyOf(target, 2 * count);
      }
      next[count] = first[from];
      target[count] = to;
      first[from] = count++;
    }
  }

  /** Searches the edges that leave {@code blocks}, of {@code count} in all, from the roots. */
  DominatorSearch(int count, List<Block> blocks, List<Block> roots, boolean reversed) {
    root = count;
    int nodes = root + 1;
    forward = new Edges(nodes);
    backward = new Edges(nodes);
    vertexOfNode = new int[nodes];
    nodeOfVertex = new int[nodes];
    searchParent = new int[nodes];
    semi = new int[nodes];
    ancestor = new int[nodes];
    best = new int[nodes];
    stack = new int[nodes];
    for (int i = blocks.size() - 1; i >= 0; i--) {
      addEdges(blocks.get(i), reversed);
    }
    for (int i = roots.size() - 1; i >= 0; i--) {
      connect(root, roots.get(i).index);
    }
  }

  private void addEdges(Block block, boolean reversed) {
    Instruction last = block.last();
    Value[] operands = last == null ? User.NO_OPERANDS : last.operands;
    for (int i = operands.length - 1; i >= 0; i--) {
      if (operands[i] instanceof Block target && target.placed) {
        connect(reversed ? target.index : block.index, reversed ? block.index : target.index);
      }
    }
  }

  private void connect(int from, int to) {
    forward.add(from, to);
    backward.add(to, from);
  }

  /** Fills in each reached node's immediate dominator, and gives those nodes, the root first. */
  int[] solve(int[] dominatorOfNode) {
    int count = search();
    int[] dominator = new int[count];
    // Vertices that share a semidominator are chained; vertex 0, the root, ends a chain.
    int[] bucket = new int[count];
    int[] nextInBucket = new int[count];
    for (int vertex = count - 1; vertex > 0; vertex--) {
      findSemidominator(vertex);
      nextInBucket[vertex] = bucket[semi[vertex]];
      bucket[semi[vertex]] = vertex;
      int parent = searchParent[vertex];
      ancestor[vertex] = parent;
      for (int waiting = bucket[parent]; waiting != 0; waiting = nextInBucket[waiting]) {
        int least = leastOnPath(waiting);
        dominator[waiting] = semi[least] < semi[waiting] ? least : parent;
      }
      bucket[parent] = 0;
    }
    for (int vertex = 1; vertex < count; vertex++) {
      if (dominator[vertex] != semi[vertex]) {
        dominator[vertex] = dominator[dominator[vertex]];
      }
      dominatorOfNode[nodeOfVertex[vertex]] = nodeOfVertex[dominator[vertex]];
    }
    return Arrays.copyOf(nodeOfVertex, count);
  }

  private int search() {
    Arrays.fill(vertexOfNode, -1);
    Arrays.fill(ancestor, -1);
    int[] cursor = forward.first;
    vertexOfNode[root] = 0;
    nodeOfVertex[0] = root;
    int count = 1;
    int vertex = 0;
    while (vertex != 0 || cursor[root] != 0) {
      int node = nodeOfVertex[vertex];
      int edge = cursor[node];
      if (edge == 0) {
        vertex = searchParent[vertex];
        continue;
      }
      cursor[node] = forward.next[edge];
      int target = forward.target[edge];
      if (vertexOfNode[target] < 0) {
        vertexOfNode[target] = count;
        nodeOfVertex[count] = target;
        searchParent[count] = vertex;
        semi[count] = count;
        best[count] = count;
        vertex = count++;
      }
    }
    return count;
  }

  private void findSemidominator(int vertex) {
    for (int edge = backward.first[nodeOfVertex[vertex]]; edge != 0; edge = backward.next[edge]) {
      int source = vertexOfNode[backward.target[edge]];
      if (source >= 0) {
        semi[vertex] = Math.min(semi[vertex], semi[leastOnPath(source)]);
      }
    }
  }

  /** The vertex of least semidominator on the linked path above this one, which it compresses. */
  private int leastOnPath(int vertex) {
    int height = 0;
    for (int at = vertex; ancestor[at] >= 0 && ancestor[ancestor[at]] >= 0; at = ancestor[at]) {
      stack[height++] = at;
    }
    while (height > 0) {
      int at = stack[--height];
      int above = ancestor[at];
      if (semi[best[above]] < semi[best[at]]) {
        best[at] = best[above];
      }
      ancestor[at] = ancestor[above];
    }
    return best[vertex];
  }
}
