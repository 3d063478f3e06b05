package org.philog.frontend;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.DataInputStream;
import java.io.DataOutputStream;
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
 * @param needsPreprocessor whether the text alone does not show all that was looked at
 */
record Dependencies(
    List<String> files, List<String> folders, List<String> names, boolean needsPreprocessor) {
  private static final Pattern MAKE_WORD = Pattern.compile("(?:\\\\[ #]|[^\\s])++");
  private static final Pattern SEARCHED =
      Pattern.compile("(?m)^ (\\S.*)$|^ignoring nonexistent directory \"(.*)\"$");
  private static final Pattern ASKED =
      Pattern.compile("__has_include(?:_next)?\\s*\\(\\s*[<\"]([^>\"\\n]+)");

  /** A question about a file that a macro names, an embedded file, or the clock. */
  private static final Pattern UNSEEN =
      Pattern.compile(
          "__has_include(?:_next)?\\s*\\(\\s*[^<\"\\s]|#\\s*define\\s+\\w+\\s+__has_include"
              + "|__has_embed|#\\s*embed|__(?:DATE|TIME|TIMESTAMP)__");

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
    boolean needsPreprocessor = UNSEEN.matcher(String.join(" ", source.flags())).find();
    for (String file : files) {
      String text = Files.readString(Path.of(file), ISO_8859_1);
      needsPreprocessor |= UNSEEN.matcher(text).find();
      for (Matcher asked = ASKED.matcher(text); asked.find(); ) {
        names.add(asked.group(1));
      }
    }
    // Flags name more files, such as a list of more flags or a profile.
    for (String flag : source.flags()) {
      String named = flag.substring(Math.max(flag.indexOf('='), flag.indexOf('@')) + 1);
      if (new File(named).isFile()) {
        files.add(named);
      }
    }
    return new Dependencies(
        List.copyOf(files), List.copyOf(folders), new ArrayList<>(names), needsPreprocessor);
  }

  private static Set<String> namesOf(Set<String> files, Set<String> folders) {
    Set<String> names = new LinkedHashSet<>();
    for (String file : files) {
      for (String folder : folders) {
        Path inside = Path.of(".").resolve(folder);
        Path whole = Path.of(".").resolve(file);
        if (whole.startsWith(inside) && whole.getNameCount() > inside.getNameCount()) {
          names.add(whole.subpath(inside.getNameCount(), whole.getNameCount()).toString());
        }
      }
    }
    return names;
  }

  /** A hash of what the compilation would see now. */
  String fingerprint(ModuleFile source) throws IOException {
    Fingerprint seen = new Fingerprint();
    if (needsPreprocessor) {
      seen.add(Clang.preprocess(source));
    }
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

  static Dependencies read(DataInputStream in) throws IOException {
    return new Dependencies(readList(in), readList(in), readList(in), in.readBoolean());
  }

  void write(DataOutputStream out) throws IOException {
    for (List<String> texts : List.of(files, folders, names)) {
      out.writeInt(texts.size());
      for (String text : texts) {
        out.writeUTF(text);
      }
    }
    out.writeBoolean(needsPreprocessor);
  }

  private static List<String> readList(DataInputStream in) throws IOException {
    List<String> texts = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      texts.add(in.readUTF());
    }
    return texts;
  }
}
