package org.philog.spark;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Decides whose fault a full heap is. An executor's tasks share one, so a module can run out of
 * memory because of its neighbour. Such a module is tried again while all others wait.
 */
final class SharedHeap {
  private final ReadWriteLock turn = new ReentrantReadWriteLock(true);
  private final AtomicInteger running = new AtomicInteger();
  private final AtomicLong started = new AtomicLong();

  <T> T run(Supplier<T> attempt, Predicate<T> ranOutOfMemory) {
    turn.readLock().lock();
    boolean hadCompany = running.incrementAndGet() > 1;
    long ticket = started.incrementAndGet();
    try {
      T result = attempt.get();
      if (!ranOutOfMemory.test(result) || (!hadCompany && started.get() == ticket)) {
        return result;
      }
    } finally {
      running.decrementAndGet();
      turn.readLock().unlock();
    }
    turn.writeLock().lock();
    try {
      return attempt.get();
    } finally {
      turn.writeLock().unlock();
    }
  }
}
