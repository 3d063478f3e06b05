package org.philog.engine.io;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A file that is being written beside its target. Its writer holds a lock on it, which ends with
 * the process however that ends. So a draft that can be locked is one that a killed run left
 * behind.
 */
final class Draft {
  private static final String PREFIX = ".philog-";
  private static final AtomicLong NUMBER = new AtomicLong();

  /** Deleted if the process is interrupted. {@code deleteOnExit} would never let a name go. */
  private static final Set<Path> OPEN = ConcurrentHashMap.newKeySet();

  /** Listing a folder for each file in it would take quadratic time. */
  private static final Set<Path> SWEPT = ConcurrentHashMap.newKeySet();

  private static final int MOST_REMEMBERED = 10_000;

  static {
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread() {
              @Override
              public void run() {
                for (Path draft : OPEN) {
                  draft.toFile().delete();
                }
              }
            });
  }

  private final Path file;
  private final Path target;
  private final FileOutputStream out;

  private Draft(Path file, Path target, FileOutputStream out) {
    this.file = file;
    this.target = target;
    this.out = out;
  }

  /** The target's path holds no symbolic link. */
  static Draft of(Path target) throws IOException {
    deleteAbandoned(target.resolveSibling(""));
    while (true) {
      Path file =
          target.resolveSibling(
              PREFIX + Long.toHexString(System.nanoTime()) + "-" + NUMBER.incrementAndGet());
      OPEN.add(file);
      FileOutputStream out;
      try {
        out = new FileOutputStream(Files.createFile(file).toFile());
      } catch (IOException e) {
        OPEN.remove(file);
        throw e;
      }
      Draft draft = new Draft(file, target, out);
      if (draft.claim()) {
        return draft;
      }
      draft.discard();
    }
  }

  /** False if another run took the draft for abandoned before it was locked. */
  private boolean claim() {
    try {
      if (Files.exists(target)
          && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
        // This opens and closes the file, which would end a lock.
        Files.setPosixFilePermissions(file, Files.getPosixFilePermissions(target));
      }
    } catch (IOException noPermissionsHere) {
      // Some file systems, such as FAT, refuse to set them.
    }
    try {
      return out.getChannel().tryLock() != null && Files.exists(file);
    } catch (IOException noLocksHere) {
      // Then no other run can lock it either, and none deletes it.
      return true;
    }
  }

  OutputStream stream() {
    return out;
  }

  void commit() throws IOException {
    Files.move(file, target, StandardCopyOption.ATOMIC_MOVE);
    OPEN.remove(file);
    out.close();
  }

  void discard() {
    file.toFile().delete();
    OPEN.remove(file);
    try {
      out.close();
    } catch (IOException unwanted) {
      // What it held is thrown away.
    }
  }

  private static void deleteAbandoned(Path folder) {
    if (SWEPT.size() > MOST_REMEMBERED) {
      SWEPT.clear();
    }
    String[] names = SWEPT.add(folder) ? folder.toFile().list() : null;
    for (String name : names == null ? new String[0] : names) {
      if (name.startsWith(PREFIX)
          && name.substring(PREFIX.length()).matches("\\p{XDigit}+-\\d+")
          && !OPEN.contains(folder.resolve(name))) {
        deleteIfUnlocked(folder.resolve(name));
      }
    }
  }

  private static synchronized void deleteIfUnlocked(Path draft) {
    try (FileChannel channel = FileChannel.open(draft)) {
      if (channel.tryLock(0, Long.MAX_VALUE, true) != null) {
        Files.delete(draft);
      }
    } catch (IOException notOurs) {
      // It is gone already, or is another user's.
    }
  }
}
