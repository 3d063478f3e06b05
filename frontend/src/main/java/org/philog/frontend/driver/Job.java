package org.philog.frontend.driver;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One command that clang's driver would run: the compiler proper, an assembler or a linker. */
public record Job(List<String> words) {
  private static final Set<String> CODE_ACTIONS =
      Set.of("-emit-obj", "-S", "-emit-llvm", "-emit-llvm-bc");

  /** Flags with a value that concern the source, and would be followed again for its IR. */
  private static final Set<String> SOURCE_OUTPUTS =
      Set.of("-dependency-file", "-serialize-diagnostic-file", "-header-include-file");

  private static final Set<String> NAMES =
      Set.of("-o", "-main-file-name", "-dependency-file", "-MT", "-dumpdir", "-D", "-I");

  /** A compiler's job ends in {@code -x LANGUAGE INPUT}. */
  private static final int INPUT_WORDS = 3;

  /** Whether the program is clang itself, as compiler or as assembler. */
  boolean isClang() {
    return words.size() > 1 && words.get(1).startsWith("-cc1");
  }

  /** Whether it turns source or IR into IR, assembly or an object. */
  boolean makesCode() {
    return isClang() && words.get(1).equals("-cc1") && action() != null;
  }

  private @Nullable String action() {
    String action = null;
    for (String word : words) {
      if (CODE_ACTIONS.contains(word)) {
        action = word;
      } else if (word.equals("-fsyntax-only") || word.startsWith("-ast-") || word.equals("-E")) {
        action = null;
      }
    }
    return action;
  }

  /** The file that is compiled, as the command names it. */
  public String input() {
    return words.get(words.size() - 1);
  }

  /** Empty if it writes none. */
  public String output() {
    int flag = words.lastIndexOf("-o");
    return flag < 0 || flag + 1 == words.size() ? "" : words.get(flag + 1);
  }

  /** The last word that starts so, without that start. */
  @Nullable String valueOf(String start) {
    for (int at = words.size() - 1; at > 0; at--) {
      if (words.get(at).startsWith(start)) {
        return words.get(at).substring(start.length());
      }
    }
    return null;
  }

  boolean has(String start) {
    return valueOf(start) != null;
  }

  /** The word after each use of a flag. */
  List<String> after(String flag) {
    List<String> values = new ArrayList<>();
    for (int at = 1; at < words.size(); at++) {
      if (words.get(at - 1).equals(flag)) {
        values.add(words.get(at));
      }
    }
    return values;
  }

  /** Whether the linker does the rest of the optimizer's work, and the back end's. */
  boolean isForLto() {
    return has("-flto=") && !has("-ffat-lto-objects");
  }

  boolean optimizes() {
    return has("-O") && !"0".equals(valueOf("-O")) && !words.contains("-disable-llvm-passes");
  }

  /** The words that are not about one source, so that two jobs with the same compile alike. */
  List<String> settings() {
    List<String> settings = new ArrayList<>();
    for (int at = 0; at < words.size() - 1; at++) {
      if (NAMES.contains(words.get(at))) {
        at++;
      } else {
        settings.add(words.get(at));
      }
    }
    return settings;
  }

  /** This job with more flags, which override its own. */
  Job with(String... flags) {
    List<String> more = new ArrayList<>(words);
    more.addAll(more.size() - INPUT_WORDS, List.of(flags));
    return new Job(more);
  }

  /** This job without the flags that start so. */
  Job without(String start) {
    List<String> fewer = new ArrayList<>(words);
    fewer.subList(1, fewer.size() - INPUT_WORDS).removeIf(word -> word.startsWith(start));
    return new Job(fewer);
  }

  /**
   * This job, writing text IR. The order of each value's uses is written too, since LLVM's choices
   * depend on it. Values keep their names, for decisions to use.
   */
  Job writingIr(Path file) {
    List<String> other = new ArrayList<>(words);
    other.removeAll(CODE_ACTIONS);
    other.remove("-discard-value-names");
    return new Job(other).with("-emit-llvm", "-emit-llvm-uselists", "-o", file.toString());
  }

  /** This job, starting from IR. */
  Job reading(String ir) {
    List<String> other = new ArrayList<>();
    for (int at = 0; at < words.size() - INPUT_WORDS; at++) {
      if (SOURCE_OUTPUTS.contains(words.get(at))) {
        at++;
      } else {
        other.add(words.get(at));
      }
    }
    other.addAll(List.of("-x", "ir", ir));
    return new Job(other);
  }

  /** The command as the driver shows it under {@code -v}. */
  String shown() {
    StringBuilder line = new StringBuilder();
    for (String word : words) {
      boolean isPlain = !line.isEmpty() && !word.matches("(?s).*[ \"\\\\$].*");
      line.append(' ').append(isPlain ? word : '"' + word.replaceAll("[\"\\\\$]", "\\\\$0") + '"');
    }
    return line.toString();
  }
}
