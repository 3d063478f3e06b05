package org.philog.spark;

import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Function;

/** A lazy flat map. The iterator of {@code Stream.flatMap} would buffer each part whole. */
final class FlatMapIterator<S, T> implements Iterator<T> {
  private final Iterator<S> sources;
  private final Function<S, Iterator<T>> expand;
  private Iterator<T> part = Collections.emptyIterator();

  FlatMapIterator(Iterator<S> sources, Function<S, Iterator<T>> expand) {
    this.sources = sources;
    this.expand = expand;
  }

  @Override
  public boolean hasNext() {
    while (!part.hasNext() && sources.hasNext()) {
      // The last part's memory is free before the next is made.
      part = Collections.emptyIterator();
      part = expand.apply(sources.next());
    }
    return part.hasNext();
  }

  @Override
  public T next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return part.next();
  }
}
