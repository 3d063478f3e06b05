package org.philog.frontend.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.philog.frontend.command.ClangFlags.Dropped;
import org.philog.frontend.tool.Fingerprint;
import org.philog.frontend.tool.LlvmTool;
import org.philog.frontend.tool.UserCache;

/**
 * Asks clang which flags it accepts, by compiling an empty file with them. Each distinct set of
 * flags is tried once. One thread uses a check at a time.
 */
public final class FlagCheck {
  static final String NAME_THE_TARGET = "--cflags --target=TRIPLE sets one";

  /** A complaint about the command line. The groups are its kind and its text. */
  private static final Pattern COMPLAINT =
      Pattern.compile("(?m)^(?:\\S+: )?(?:fatal )?(error|warning): (.*)$");

  private static final Pattern QUOTED = Pattern.compile("'([^']+)'");
  private static final Pattern IGNORED =
      Pattern.compile("(?i).*(ignor|unused|not supported|no effect|not a recognized).*");

  private final @Nullable Path cache;
  private final Map<List<String>, String> complaints = new HashMap<>();

  /** What clang says is kept in the folder {@code cache}, unless that is null. */
  public FlagCheck(@Nullable Path cache) {
    this.cache = cache;
  }

  /** The flags without those that clang refuses or ignores, which go to {@code dropped}. */
  List<Flag> accepted(List<Flag> flags, boolean isCxx, List<Dropped> dropped) {
    List<Flag> kept = new ArrayList<>(flags);
    while (dropSome(kept, isCxx, dropped)) {
      // The front end speaks only once the driver is content.
    }
    return kept;
  }

  private boolean dropSome(List<Flag> kept, boolean isCxx, List<Dropped> dropped) {
    List<Flag> doubtful = kept.stream().filter(flag -> !flag.isCertain()).toList();
    if (doubtful.isEmpty()) {
      return false;
    }
    int before = kept.size();
    String unexplained = null;
    for (Matcher line = COMPLAINT.matcher(complaintsOf(doubtful, isCxx)); line.find(); ) {
      boolean isError = line.group(1).equals("error");
      String text = line.group(2).replaceFirst(" \\[-W.*]$|; did you mean .*", "");
      Flag culprit = culprit(text, doubtful);
      if (culprit == null) {
        unexplained = isError ? text : unexplained;
      } else if ((isError || IGNORED.matcher(text).matches()) && kept.remove(culprit)) {
        if (isError && FlagTable.ESSENTIAL.matcher(culprit.written()).matches()) {
          String hint = culprit.written().startsWith("--target") ? "; " + NAME_THE_TARGET : "";
          throw new UnusableCommand(
              "clang cannot follow " + culprit.written() + ": " + text + hint);
        } else if (!text.startsWith("optimization flag")) {
          dropped.add(new Dropped(culprit.written(), "clang says: " + text));
        }
      }
    }
    if (kept.size() == before && unexplained != null) {
      throw new UnusableCommand("clang refuses the flags: " + unexplained);
    }
    return kept.size() < before;
  }

  /** Clang quotes a whole flag, or else its name or its value. */
  private static @Nullable Flag culprit(String complaint, List<Flag> flags) {
    List<String> quotes = QUOTED.matcher(complaint).results().map(quote -> quote.group(1)).toList();
    for (String quote : quotes) {
      for (Flag flag : flags) {
        if (flag.words().contains(quote) || String.join(" ", flag.words()).equals(quote)) {
          return flag;
        }
      }
    }
    for (String quote : quotes) {
      for (Flag flag : flags) {
        String[] parts = flag.written().split("=", 2);
        boolean isTarget = parts[0].equals("--target");
        if (isTarget
            ? complaint.matches(
                "(?i).*(unknown target triple|no available targets|target triple).*")
            : parts.length > 1 && (parts[1].equals(quote) || quote.startsWith(parts[0] + "="))) {
          return flag;
        }
      }
    }
    return null;
  }

  private String complaintsOf(List<Flag> flags, boolean isCxx) {
    List<String> words = new ArrayList<>(List.of("-S", "-emit-llvm", "-fno-crash-diagnostics"));
    words.addAll(Flag.wordsOf(flags));
    words.addAll(List.of("-fno-color-diagnostics", "-o", "-", "-x", isCxx ? "c++" : "c", "-"));
    // Without clang, each module will say so.
    return LlvmTool.find("clang") == null ? "" : complaints.computeIfAbsent(words, this::recalled);
  }

  private String recalled(List<String> words) {
    if (cache == null) {
      return LlvmTool.messages("clang", words);
    }
    Path entry =
        cache.resolve(new Fingerprint().add(LlvmTool.identity("clang")).add(words).finish());
    try {
      return Files.readString(entry);
    } catch (IOException notYetAsked) {
      String said = LlvmTool.messages("clang", words);
      UserCache.keep(entry, said.getBytes(UTF_8));
      return said;
    }
  }
}
