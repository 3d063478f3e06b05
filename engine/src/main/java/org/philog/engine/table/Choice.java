package org.philog.engine.table;

import java.util.List;
import org.philog.engine.core.Relation;
import org.philog.engine.store.RowStore;

/** {@code choice-domain}: a row enters only if each of its keys is still free. */
final class Choice implements Admission {
  private final int[][] columns;
  private final long[][] keys;
  private final RowStore[] taken;

  Choice(Relation relation) {
    List<List<Integer>> domains = relation.choiceKeys();
    columns = new int[domains.size()][];
    keys = new long[domains.size()][];
    taken = new RowStore[domains.size()];
    for (int domain = 0; domain < domains.size(); domain++) {
      int width = domains.get(domain).size();
      columns[domain] = new int[width];
      for (int at = 0; at < width; at++) {
        columns[domain][at] = domains.get(domain).get(at);
      }
      keys[domain] = new long[width];
      taken[domain] = new RowStore(width);
    }
  }

  @Override
  public void offer(long[] batch, int count, RowLayout into) {
    for (int row = 0; row < count; row++) {
      offerRow(batch, row * into.rows().arity(), into);
    }
  }

  private void offerRow(long[] batch, int from, RowLayout into) {
    for (int domain = 0; domain < taken.length; domain++) {
      for (int at = 0; at < keys[domain].length; at++) {
        keys[domain][at] = batch[from + columns[domain][at]];
      }
      if (taken[domain].find(keys[domain], 0) >= 0) {
        return;
      }
    }
    for (int domain = 0; domain < taken.length; domain++) {
      taken[domain].add(keys[domain], 0);
    }
    into.rows().add(batch, from);
  }
}
