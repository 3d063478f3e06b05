package org.philog.cli.batch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.APPEND;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.philog.cli.console.Console;
import org.philog.frontend.ModuleFile;
import org.philog.frontend.SourceCache;
import org.philog.frontend.tool.Fingerprint;
import org.philog.frontend.tool.UserCache;

/**
 * The record of finished modules in an output folder, from which {@code --resume} goes on.
 *
 * <p>A run adds a line with a hash of its settings, and then one for each module whose outputs are
 * in place. That holds a hash of their name, the module's decisions in Base64, and a hash of the
 * settings and of the state of input and outputs. The last line for a name counts. So a line that a
 * kill cut short, or whose files have changed, matches nothing, and runs may share a folder.
 *
 * <p>A run that reaches its end moves the record to the user's cache, so that the folder holds only
 * output.
 */
public final class ResumeJournal {
  private static final String NAME = ".philog-resume";

  /** Writes a module's outputs, and gives its lines of the decision log, if any. */
  public interface Work {
    byte[] run() throws IOException;
  }

  /** Stands where other lines have the hash of a name. */
  private static final String SETTINGS = "settings";

  private final Path folder;
  private final String settings;
  private final Path file;
  private final Path retired;
  private final InputLoader loader;
  private final Map<String, String> finished = new HashMap<>();
  private final AtomicInteger kept = new AtomicInteger();
  private final boolean resumes;
  private final boolean hasSameSettings;

  public ResumeJournal(
      Path folder, String settings, boolean resumes, InputLoader loader, Console console)
      throws IOException {
    this.folder = folder;
    this.settings = settings;
    this.file = folder.resolve(NAME);
    this.loader = loader;
    this.resumes = resumes;
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    String place = new Fingerprint().add(folder.toRealPath().toString()).finish();
    retired = UserCache.folder("finished").resolve(place);
    read(retired, finished);
    boolean wasKilled = read(file, finished);
    String line = SETTINGS + " " + settings;
    hasSameSettings = line.equals(finished.getOrDefault(SETTINGS, line));
    if (resumes && !hasSameSettings) {
      String cause = "it was written with other options, rules or another philog";
      console.err().println(folder + ": warning: " + cause + ", so every module is done again");
    }
    append(wasKilled ? "\n" + line : line);
  }

  /** Does the work unless an earlier run did, and gives what it gave. Any thread may call this. */
  public byte[] once(Input input, List<Path> outputs, Work work) throws IOException {
    String key = new Fingerprint().add(folder.relativize(outputs.get(0)).toString()).finish();
    String before = stamp(input);
    String[] earlier = finished.getOrDefault(key, "").split(" ", -1);
    if (resumes
        && hasSameSettings
        && earlier.length == 3
        && earlier[2].equals(state(input, before, outputs, earlier[1]))) {
      kept.incrementAndGet();
      return Base64.getDecoder().decode(earlier[1]);
    }
    if (earlier.length == 3) {
      // Were this run killed now, that line would vouch for outputs that it did not see.
      append(key + " begun");
    }
    byte[] decisions = work.run();
    String note = Base64.getEncoder().encodeToString(decisions);
    boolean inPlace = Files.exists(input.path()) && Files.isSameFile(input.path(), outputs.get(0));
    String state = state(input, inPlace ? stamp(input) : before, outputs, note);
    if (state != null) {
      append(String.join(" ", key, note, state));
    }
    return decisions;
  }

  public void end(int total, Console console) {
    if (resumes) {
      console.err().println("philog: kept " + kept + " of " + total + " modules from before");
    }
    try {
      Map<String, String> lines = new HashMap<>();
      read(retired, lines);
      read(file, lines);
      // Where there is no cache, the record serves as well in the folder.
      if (UserCache.keep(retired, String.join("\n", lines.values()).getBytes(ISO_8859_1))) {
        Files.deleteIfExists(file);
      }
    } catch (IOException unreadable) {
      // A later run does these modules again.
    }
  }

  /** Adds a record's lines, by their first word, and tells whether there was one. */
  private static boolean read(Path record, Map<String, String> lines) throws IOException {
    try {
      for (String line :
          record.toFile().isFile() ? Files.readAllLines(record, ISO_8859_1) : List.<String>of()) {
        lines.put(line.substring(0, Math.max(0, line.indexOf(' '))), line);
      }
      return record.toFile().isFile();
    } catch (NoSuchFileException movedByAnotherRun) {
      return false;
    }
  }

  private static String stamp(Input input) {
    Fingerprint stamp = new Fingerprint();
    for (ModuleFile part : input.files()) {
      File source = part.path().toFile();
      stamp.add(part.name()).add(part.flags()).add(source.length()).add(source.lastModified());
      if (part.content() != null) {
        stamp.add(part.content());
      }
    }
    return stamp.finish();
  }

  /** Null if the state of a source's headers is not known. */
  private @Nullable String state(Input input, String stamp, List<Path> outputs, String note) {
    Fingerprint state = new Fingerprint().add(settings).add(stamp).add(note);
    for (ModuleFile part : input.files()) {
      SourceCache cache = loader.cache(part);
      if (part.isSource()) {
        String headers = cache == null ? "" : cache.fingerprint(part);
        if (headers.isEmpty()) {
          return null;
        }
        state.add(headers);
      }
    }
    for (Path output : outputs) {
      state.add(Files.exists(output) ? output.toFile().length() : -1);
    }
    return state.finish();
  }

  private synchronized void append(String line) throws IOException {
    Files.writeString(file, line + "\n", APPEND, StandardOpenOption.CREATE);
  }
}
