package org.philog.engine.table;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.philog.engine.store.Order;
import org.philog.engine.store.RowIndex;
import org.philog.engine.store.RowStore;

/** The indexes over a table's stores. Each is made when a plan first needs it. */
final class Indexes {
  private final IdentityHashMap<RowStore, List<RowIndex>> byStore = new IdentityHashMap<>(2);

  boolean has(RowStore store, int[] columns) {
    for (RowIndex index : byStore.getOrDefault(store, List.of())) {
      if (index.serves(columns, -1, Order.SIGNED)) {
        return true;
      }
    }
    return false;
  }

  RowIndex get(RowStore store, int[] columns, int sortColumn, Order order) {
    List<RowIndex> known = byStore.get(store);
    if (known == null) {
      known = new ArrayList<>();
      byStore.put(store, known);
    }
    for (RowIndex index : known) {
      if (index.serves(columns, sortColumn, order)) {
        return index;
      }
    }
    RowIndex index = new RowIndex(store, columns, sortColumn, order);
    known.add(index);
    return index;
  }

  void clear() {
    byStore.clear();
  }
}
