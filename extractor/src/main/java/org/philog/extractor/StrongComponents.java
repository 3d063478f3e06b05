package org.philog.extractor;

/** Internal. The strongly connected components of a graph of numbered nodes (Kosaraju). */
public final class StrongComponents {
  private StrongComponents() {}

  /** For each node, a number from 1 that it shares with just the nodes on a cycle with it. */
  public static int[] of(int[][] successors) {
    DepthFirstSearch search = new DepthFirstSearch(DepthFirstSearch.reversed(successors));
    for (int node = 0; node < successors.length; node++) {
      search.from(node);
    }
    int[] postorder = search.postorder();
    int[] component = new int[successors.length];
    int[] work = new int[successors.length];
    for (int label = postorder.length; label > 0; label--) {
      int height = 0;
      if (component[postorder[label - 1]] == 0) {
        work[height++] = postorder[label - 1];
        component[work[0]] = label;
      }
      while (height > 0) {
        for (int next : successors[work[--height]]) {
          if (component[next] == 0) {
            component[next] = label;
            work[height++] = next;
          }
        }
      }
    }
    return component;
  }
}
