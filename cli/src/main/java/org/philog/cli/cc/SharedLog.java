package org.philog.cli.cc;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import org.philog.cli.console.BadInputException;
import org.philog.cli.report.OutputFile;

/** A table that the compilations of a build append to, each in one piece and under a lock. */
final class SharedLog {
  private SharedLog() {}

  /** The system's lock keeps out other processes, but not other threads. */
  static synchronized void append(Path file, byte[] header, byte[] lines) {
    try (FileChannel log = FileChannel.open(file, CREATE, READ, WRITE)) {
      log.lock();
      long size = log.size();
      if (size > 0
          && !Arrays.equals(header, Channels.newInputStream(log).readNBytes(header.length))) {
        throw new BadInputException(
            file, "it has other columns than these passes give; remove it, or name another file");
      }
      try {
        log.position(size);
        Channels.newOutputStream(log).write(size == 0 ? header : new byte[0]);
        Channels.newOutputStream(log).write(lines);
      } catch (IOException full) {
        log.truncate(size);
        throw full;
      }
    } catch (IOException e) {
      throw OutputFile.failure(file, e);
    }
  }
}
