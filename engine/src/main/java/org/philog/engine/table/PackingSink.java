package org.philog.engine.table;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Term;
import org.philog.engine.value.RecordPool;
import org.philog.engine.value.RecordTable;

/** Takes rows whose records are spelled out as their fields, and packs those a batch at a time. */
public final class PackingSink implements BatchSink {
  /**
   * Where one value of a row or a record comes from: a place in the batch, or a record's fields.
   */
  private static final class Source {
    int place;
    @Nullable RecordPool pool;
    Source[] fields = new Source[0];

    /** The fields of one batch's records, end to end. */
    long[] values = new long[0];
  }

  private final Source row;
  private final BatchSink target;
  private final int[] packed = new int[RowWriter.BATCH_ROWS];
  private int width;

  /** A batch has, for each row, the {@link #leaves} of these terms. */
  public PackingSink(List<Term> terms, RecordTable records, BatchSink target) {
    this.target = target;
    this.row = sourceOf(terms, records);
  }

  /** The terms in order, with each record replaced by its fields, at any depth. */
  public static List<Term> leaves(List<Term> terms) {
    List<Term> leaves = new ArrayList<>();
    for (Term term : terms) {
      leaves.addAll(term instanceof Term.Pack pack ? leaves(pack.fields()) : List.of(term));
    }
    return leaves;
  }

  private Source sourceOf(List<Term> terms, RecordTable records) {
    Source whole = new Source();
    whole.fields = new Source[terms.size()];
    whole.values = new long[RowWriter.BATCH_ROWS * terms.size()];
    for (int at = 0; at < terms.size(); at++) {
      if (terms.get(at) instanceof Term.Pack pack) {
        whole.fields[at] = sourceOf(pack.fields(), records);
        whole.fields[at].pool = records.pool(pack.fields().size());
      } else {
        whole.fields[at] = new Source();
        whole.fields[at].place = width++;
      }
    }
    return whole;
  }

  @Override
  public void accept(long[] batch, int count, boolean shared) {
    fill(row, batch, count);
    target.accept(row.values, count, shared);
  }

  private void fill(Source whole, long[] batch, int count) {
    int arity = whole.fields.length;
    long[] into = whole.values;
    for (int at = 0; at < arity; at++) {
      Source field = whole.fields[at];
      RecordPool pool = field.pool;
      if (pool == null) {
        for (int each = 0, from = field.place; each < count; each++, from += width) {
          into[each * arity + at] = batch[from];
        }
      } else {
        fill(field, batch, count);
        pool.packAll(field.values, count, packed);
        for (int each = 0; each < count; each++) {
          into[each * arity + at] = packed[each];
        }
      }
    }
  }
}
