package org.philog.cli.batch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.APPEND;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.philog.cli.console.Console;
import org.philog.engine.io.StagedFiles;
import org.philog.frontend.ModuleFile;
import org.philog.frontend.SourceCache;
import org.philog.frontend.tool.Fingerprint;
import org.philog.frontend.tool.UserCache;

/**
 * The record of finished modules in an output folder, from which {@code --resume} goes on.
 *
 * <p>The first line is a hash of the settings. Each other line is added once a module's outputs are
 * in place. It holds a hash of their name, the module's decisions in Base64, and a hash of the
 * state of input and outputs. So a line that a kill cut short, or whose files have changed, matches
 * nothing.
 *
 * <p>A run that reaches its end moves the record to the user's cache, so that the folder holds only
 * output.
 */
public final class Journal {
  private static final String NAME = ".philog-resume";

  /** Writes a module's outputs, and gives its lines of the decision log, if any. */
  public interface Work {
    byte[] run() throws IOException;
  }

  private final Path file;
  private final Path retired;
  private final InputLoader loader;
  private final Map<String, String> finished = new HashMap<>();
  private final AtomicInteger kept = new AtomicInteger();
  private final boolean resumes;
  private boolean needsLineBreak;

  public Journal(Path folder, String settings, boolean resumes, InputLoader loader, Console console)
      throws IOException {
    this.file =
        (Files.isDirectory(folder) ? folder : Files.createDirectories(folder)).resolve(NAME);
    this.loader = loader;
    this.resumes = resumes;
    String place = new Fingerprint().add(folder.toRealPath().toString()).finish();
    this.retired = UserCache.folder("finished").resolve(place);
    Path earlier = Files.exists(file) ? file : retired;
    List<String> lines =
        resumes && Files.exists(earlier) ? Files.readAllLines(earlier, ISO_8859_1) : List.of();
    if (!lines.isEmpty() && lines.get(0).equals(settings)) {
      for (String line : lines) {
        finished.put(line.substring(0, Math.max(0, line.indexOf(' '))), line);
      }
      if (earlier.equals(retired)) {
        Files.move(retired, file);
      }
      needsLineBreak = true;
    } else {
      if (!lines.isEmpty()) {
        String cause = "it was written with other options, rules or another philog";
        console.err().println(folder + ": warning: " + cause + ", so every module is done again");
      }
      Files.writeString(file, settings + "\n");
    }
    if (resumes) {
      StagedFiles.deleteAbandoned(folder);
    }
  }

  /** Does the work unless an earlier run did, and gives what it gave. Any thread may call this. */
  public byte[] once(Input input, List<Path> outputs, Work work) throws IOException {
    String key = new Fingerprint().add(place(outputs)).finish();
    String before = stamp(input);
    String[] earlier = finished.getOrDefault(key, "").split(" ", -1);
    if (earlier.length == 3 && earlier[2].equals(state(input, before, outputs, earlier[1]))) {
      kept.incrementAndGet();
      return Base64.getDecoder().decode(earlier[1]);
    }
    Path folder = outputs.get(0).resolveSibling("");
    if (resumes && !folder.equals(file.resolveSibling(""))) {
      StagedFiles.deleteAbandoned(folder);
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
      Files.createDirectories(retired.resolveSibling(""));
      Files.move(file, retired, StandardCopyOption.REPLACE_EXISTING);
    } catch (IOException noCache) {
      // It serves as well where it is.
    }
  }

  private String place(List<Path> outputs) {
    return file.resolveSibling("").relativize(outputs.get(0)).toString();
  }

  private static String stamp(Input input) {
    Fingerprint stamp = new Fingerprint();
    for (ModuleFile part : input.files()) {
      File source = part.path().toFile();
      stamp.add(part.name()).add(part.flags()).add(source.length()).add(source.lastModified());
    }
    return stamp.finish();
  }

  /** Null if the state of a source's headers is not known. */
  private @Nullable String state(Input input, String stamp, List<Path> outputs, String note) {
    Fingerprint state = new Fingerprint().add(stamp).add(note);
    for (ModuleFile part : input.files()) {
      SourceCache cache = loader.cache(part);
      if (cache != null) {
        String headers = cache.fingerprint(part);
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
    Files.writeString(file, (needsLineBreak ? "\n" : "") + line + "\n", APPEND);
    needsLineBreak = false;
  }
}
