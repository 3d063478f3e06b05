package org.philog.frontend;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.philog.frontend.tool.Fingerprint;

/**
 * All that a compilation looked at. Beside the files that it read, that is the places where it
 * found none: a header that appears in one of them would be taken next time.
 *
 * @param folders where an include may have been looked for
 * @param names what may have been looked for
 */
record Dependencies(List<String> files, List<String> folders, List<String> names) {
  private static final Pattern MAKE_WORD = Pattern.compile("(?:\\\\[ #]|[^\\s])++");
  private static final Pattern SEARCHED =
      Pattern.compile("(?m)^ (\\S.*)$|^ignoring nonexistent directory \"(.*)\"$");
  private static final Pattern ASKED =
      Pattern.compile("__has_(?:include|include_next|embed)\\s*\\(\\s*[<\"]([^>\"\\n]+)");

  /** The flags that make clang tell what {@link #of} needs. */
  static List<String> flags(Path makeRule) {
    return List.of("-MD", "-MT", "x", "-MF", makeRule.toString(), "-Xclang", "-v");
  }

  static Dependencies of(ModuleFile source, String makeRule, String messages) throws IOException {
    Set<String> files = new LinkedHashSet<>(List.of(source.path().toString()));
    Matcher word = MAKE_WORD.matcher(makeRule.replace("\\\n", " ").replaceFirst("^x:", ""));
    while (word.find()) {
      files.add(word.group().replace("\\ ", " ").replace("\\#", "#").replace("$$", "$"));
    }
    Set<String> folders = new LinkedHashSet<>(List.of("."));
    for (Matcher line = SEARCHED.matcher(messages); line.find(); ) {
      folders.add(line.group(line.group(1) == null ? 2 : 1));
    }
    for (String file : files) {
      folders.add(file.contains("/") ? file.substring(0, file.lastIndexOf('/')) : ".");
    }
    Set<String> names = namesOf(files, folders);
    // Flags name more files, such as a list of more flags or a profile.
    for (String flag : source.flags()) {
      String named = flag.substring(Math.max(flag.indexOf('='), flag.indexOf('@')) + 1);
      if (new File(named).isFile()) {
        files.add(named);
      }
    }
    return new Dependencies(List.copyOf(files), List.copyOf(folders), new ArrayList<>(names));
  }

  private static Set<String> namesOf(Set<String> files, Set<String> folders) throws IOException {
    Set<String> names = new LinkedHashSet<>();
    for (String file : files) {
      for (String folder : folders) {
        Path inside = Path.of(".").resolve(folder);
        Path whole = Path.of(".").resolve(file);
        if (whole.startsWith(inside) && whole.getNameCount() > inside.getNameCount()) {
          names.add(whole.subpath(inside.getNameCount(), whole.getNameCount()).toString());
        }
      }
      Matcher asked = ASKED.matcher(Files.readString(Path.of(file), ISO_8859_1));
      while (asked.find()) {
        names.add(asked.group(1));
      }
    }
    return names;
  }

  /** A hash of what the compilation would see now. */
  String fingerprint() throws IOException {
    Fingerprint seen = new Fingerprint();
    for (String file : files) {
      seen.add(Files.readAllBytes(Path.of(file)));
    }
    for (String folder : folders) {
      for (String name : names) {
        if (new File(folder, name).isFile()) {
          seen.add(folder).add(name);
        }
      }
    }
    return seen.finish();
  }

  /** Whether a file was saved after this time. One dated in the future was not. */
  boolean changedSince(long millis) {
    for (String file : files) {
      long saved = new File(file).lastModified();
      if (saved > millis && saved <= System.currentTimeMillis()) {
        return true;
      }
    }
    return false;
  }
}
