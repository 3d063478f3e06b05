package org.philog.spark;

import java.util.LinkedHashMap;
import java.util.Map;
import org.philog.analysis.Analyzer;

/** The rules that this JVM has compiled, which its tasks share. */
final class Analyzers {
  /** An executor may serve one job after another for as long as a notebook is open. */
  private static final int KEPT = 8;

  /**
   * Rules are stopped at this share of the heap. Were they to fill it, the error could strike one
   * of Spark's own threads, and end the executor.
   */
  private static final double HEAP_SHARE = 0.7;

  private record Key(Question question, int threads) {}

  private static final Map<Key, Analyzer> RECENT = new LinkedHashMap<>(KEPT, 0.75f, true);

  private Analyzers() {}

  static synchronized Analyzer of(Question question, int threads) {
    Key key = new Key(question, threads);
    Analyzer analyzer = RECENT.get(key);
    if (analyzer == null) {
      long memory = (long) (Runtime.getRuntime().maxMemory() * HEAP_SHARE);
      analyzer =
          DeepStack.call(
              () -> question.compile(Analyzer.builder().threads(threads).memory(memory)));
      if (RECENT.size() == KEPT) {
        RECENT.remove(RECENT.keySet().iterator().next());
      }
      RECENT.put(key, analyzer);
    }
    return analyzer;
  }
}
