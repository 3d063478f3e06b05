package org.philog.engine.io;

import java.io.IOException;
import java.io.InterruptedIOException;
import org.jspecify.annotations.Nullable;
import org.philog.engine.table.Team;
import org.philog.engine.value.SymbolTable;

/**
 * Gives the chunks of a file in order, each already scanned. Other threads read and scan a few
 * chunks ahead, and the caller does that too whenever it would have to wait.
 */
final class ReadAhead implements Runnable, AutoCloseable {
  /** More would only wait for the caller, who alone adds symbols and rows. */
  private static final int MOST_THREADS = 8;

  private final ChunkInput input;
  private final Transfer transfer;
  private final SymbolTable symbols;
  private final int threads;
  private final LineScanner own;
  private boolean hasHelp;

  /** Chunk number n is at n modulo the length, from when it is claimed until it is given back. */
  private final @Nullable Chunk[] ring;

  private final boolean[] scanned;

  /** Held while a chunk is claimed and read, so that chunks are in the order of the stream. */
  private final Object reading = new Object();

  private long claimed;
  private long wanted = -1;

  /** The number of the first chunk that does not exist, or whose reading failed. */
  private long end = Long.MAX_VALUE;

  private @Nullable Throwable failure;

  ReadAhead(ChunkInput input, Transfer transfer, SymbolTable symbols, int threads) {
    this.input = input;
    this.transfer = transfer;
    this.symbols = symbols;
    this.threads = Math.min(threads, MOST_THREADS);
    this.own = new LineScanner(transfer, symbols);
    this.ring = new Chunk[this.threads == 1 ? 1 : 3 * this.threads];
    this.scanned = new boolean[ring.length];
  }

  /** Null at the end. The chunk is the caller's until its next call. */
  @Nullable Chunk next() throws IOException {
    if (!hasHelp && threads > 1 && input.isLong()) {
      hasHelp = true;
      Team.askForHelp(this, threads - 1);
    }
    synchronized (this) {
      if (wanted >= 0) {
        scanned[slot(wanted)] = false;
      }
      wanted++;
      notifyAll();
    }
    while (!isReady() && scanOne(own)) {}
    return awaited();
  }

  private synchronized boolean isReady() {
    return wanted >= end || scanned[slot(wanted)];
  }

  private synchronized @Nullable Chunk awaited() throws IOException {
    try {
      while (!isReady()) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
    if (wanted < end) {
      return ring[slot(wanted)];
    } else if (failure instanceof IOException unreadable) {
      throw unreadable;
    } else if (failure instanceof Error error) {
      throw error;
    } else if (failure instanceof RuntimeException bug) {
      throw bug;
    }
    return null;
  }

  @Override
  public void run() {
    LineScanner scanner = new LineScanner(transfer, symbols);
    try {
      while (awaitRoom()) {
        scanOne(scanner);
      }
    } catch (InterruptedException e) {
      // The caller does the rest.
      Thread.currentThread().interrupt();
    }
  }

  private synchronized boolean awaitRoom() throws InterruptedException {
    while (claimed < end && !hasRoom()) {
      wait();
    }
    return claimed < end;
  }

  private boolean hasRoom() {
    return claimed < Math.max(wanted, 0) + ring.length;
  }

  /** Reads and scans the next chunk. False if there is none, or no room for it. */
  private boolean scanOne(LineScanner scanner) {
    long number = -1;
    try {
      Chunk chunk;
      synchronized (reading) {
        number = claim();
        if (number < 0) {
          return false;
        }
        chunk = ring[slot(number)];
        chunk = chunk == null ? new Chunk() : chunk;
        ring[slot(number)] = chunk;
        if (!input.read(chunk)) {
          endAt(number, null);
          return false;
        }
      }
      scanner.scan(chunk);
      synchronized (this) {
        scanned[slot(number)] = true;
        notifyAll();
      }
      return true;
    } catch (IOException | RuntimeException | Error e) {
      endAt(number, e);
      return false;
    }
  }

  private synchronized long claim() {
    return claimed < end && hasRoom() ? claimed++ : -1;
  }

  private synchronized void endAt(long number, @Nullable Throwable cause) {
    if (number < end) {
      end = number;
      failure = cause;
    }
    notifyAll();
  }

  private int slot(long number) {
    return (int) (number % ring.length);
  }

  /** The helpers end once they have finished the chunk in hand. */
  @Override
  public void close() {
    endAt(0, null);
  }
}
