package org.philog.frontend;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import org.philog.frontend.tool.Fingerprint;
import org.philog.frontend.tool.LlvmTool;
import org.philog.ir.IrException;

/**
 * Keeps what clang made of source files. An entry is named by a hash of the source, the flags and
 * the compiler, and is used only while its {@link Dependencies} look as they did. One that is
 * damaged or cannot be written only costs a compilation. Any threads and processes may share it.
 */
public final class SourceCache {
  /** Past this size, the entries that were used longest ago are deleted. */
  public static final long MOST_BYTES = 4L << 30;

  /** Entries are spread over folders by their first digit, so that trimming lists few of them. */
  private static final int SUBFOLDERS = 16;

  private static final String LAYOUT = "2";
  private static final List<String> VARIABLES =
      List.of("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "SDKROOT", "CCC_OVERRIDE_OPTIONS");

  private final Path folder;
  private final long mostBytes;

  public SourceCache(Path folder, long mostBytes) {
    this.folder = folder;
    this.mostBytes = mostBytes;
  }

  /** A hash of all that the file's last compilation read, if that is unchanged; else empty. */
  public String fingerprint(ModuleFile file) {
    try (DataInputStream in = open(entryOf(file, ModuleReader.bytesOf(file.path())))) {
      return currentFingerprint(file, in);
    } catch (IOException | IrException | InvalidPathException unknown) {
      return "";
    }
  }

  /** The source and the headers that its last compilation read; none if that is not known. */
  public List<String> filesRead(ModuleFile file) {
    try (DataInputStream in = open(entryOf(file, ModuleReader.bytesOf(file.path())))) {
      return Dependencies.read(in).files();
    } catch (IOException | IrException unknown) {
      return List.of();
    }
  }

  byte[] compile(ModuleFile file, byte[] source) {
    Path entry = entryOf(file, source);
    byte[] kept = lookUp(file, entry);
    if (kept != null) {
      return kept;
    }
    Path draft;
    try {
      draft = Files.createTempFile(Files.createDirectories(entry.resolveSibling("")), null, null);
    } catch (IOException readOnly) {
      return Clang.compile(file);
    }
    try {
      // By the file system's clock, which dates the headers too.
      long started = draft.toFile().lastModified();
      LlvmTool.Written written = Clang.compile(file, Dependencies.flags(draft));
      if (draft.toFile().length() == 0) {
        // Asked for dependencies, clang passes over a missing #embed file, and then lists none.
        return Clang.compile(file);
      }
      store(file, written, started, draft, entry);
      return written.output();
    } finally {
      draft.toFile().delete();
    }
  }

  private Path entryOf(ModuleFile file, byte[] source) {
    Fingerprint key = new Fingerprint().add(LAYOUT).add(LlvmTool.identity("clang"));
    for (String variable : VARIABLES) {
      key.add(System.getenv().getOrDefault(variable, ""));
    }
    // Debug information holds the working directory and the file's name.
    key.add(System.getProperty("user.dir")).add(file.path().toString());
    String name = key.add(Clang.flags(file)).add(source).finish();
    return folder.resolve(name.substring(0, 1)).resolve(name);
  }

  private static byte @Nullable [] lookUp(ModuleFile file, Path entry) {
    try (DataInputStream in = open(entry)) {
      if (currentFingerprint(file, in).isEmpty()) {
        return null;
      }
      byte[] text = in.readAllBytes();
      entry.toFile().setLastModified(System.currentTimeMillis());
      return text;
    } catch (IOException | InvalidPathException missing) {
      return null;
    }
  }

  /** Gzip's checksum also shows damage. */
  private static DataInputStream open(Path entry) throws IOException {
    return new DataInputStream(
        new BufferedInputStream(new GZIPInputStream(Files.newInputStream(entry), 1 << 16)));
  }

  private static String currentFingerprint(ModuleFile file, DataInputStream in) throws IOException {
    String now = Dependencies.read(in).fingerprint(file);
    return now.equals(in.readUTF()) ? now : "";
  }

  private void store(
      ModuleFile file, LlvmTool.Written written, long started, Path draft, Path entry) {
    try {
      Dependencies read = Dependencies.of(file, Files.readString(draft), written.messages());
      String fingerprint = read.fingerprint(file);
      if (read.changedSince(started)) {
        return;
      }
      try (DataOutputStream out =
          new DataOutputStream(
              new BufferedOutputStream(new GZIPOutputStream(Files.newOutputStream(draft))))) {
        read.write(out);
        out.writeUTF(fingerprint);
        out.write(written.output());
      }
      Files.move(draft, entry, StandardCopyOption.ATOMIC_MOVE);
      trim(entry.resolveSibling("").toFile());
    } catch (IOException | InvalidPathException e) {
      // The module is compiled again next time.
    }
  }

  private void trim(File subfolder) {
    record Entry(File file, long used) {}
    File[] files = subfolder.listFiles();
    List<Entry> entries = new ArrayList<>();
    for (File file : files == null ? new File[0] : files) {
      entries.add(new Entry(file, file.lastModified()));
    }
    entries.sort(Comparator.comparingLong(Entry::used).reversed());
    long room = mostBytes / SUBFOLDERS;
    for (Entry entry : entries) {
      room -= entry.file().length();
      if (room < 0) {
        entry.file().delete();
      }
    }
  }
}
