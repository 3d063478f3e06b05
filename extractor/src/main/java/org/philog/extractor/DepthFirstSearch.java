package org.philog.extractor;

import java.util.Arrays;

/** A depth-first search of a graph of numbered nodes, on a stack of its own. */
final class DepthFirstSearch {
  private final int[][] successors;
  private final int[] nextEdge;
  private final int[] stack;
  private final boolean[] seen;
  private final int[] postorder;
  private int finished;

  DepthFirstSearch(int[][] successors) {
    this.successors = successors;
    nextEdge = new int[successors.length];
    stack = new int[successors.length];
    seen = new boolean[successors.length];
    postorder = new int[successors.length];
  }

  /** Visits what {@code root} reaches and no earlier call has seen. */
  DepthFirstSearch from(int root) {
    int height = seen[root] ? 0 : 1;
    stack[0] = root;
    seen[root] = true;
    while (height > 0) {
      int node = stack[height - 1];
      if (nextEdge[node] == successors[node].length) {
        postorder[finished++] = node;
        height--;
        continue;
      }
      int next = successors[node][nextEdge[node]++];
      if (!seen[next]) {
        seen[next] = true;
        stack[height++] = next;
      }
    }
    return this;
  }

  /** The nodes seen, each after all that it was the first to reach. */
  int[] postorder() {
    return Arrays.copyOf(postorder, finished);
  }
}
