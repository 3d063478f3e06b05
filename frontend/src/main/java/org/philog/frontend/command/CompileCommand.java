package org.philog.frontend.command;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.philog.frontend.tool.FileKinds;

/**
 * Takes from a GCC or clang command line the flags that change what the source means. A flag is
 * kept only if {@link MeaningfulFlags} lists it, so no command can make clang write a file or load
 * a plugin. Paths are resolved against the command's folder, so that clang can run in any.
 */
public final class CompileCommand {
  /** Says why a command cannot be used. */
  public static final class Unusable extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Unusable(String cause) {
      super(cause);
    }
  }

  private static final int MOST_RESPONSE_FILES = 100;

  /** As in {@code arm-none-eabi-g++-12}. */
  private static final Pattern COMPILER =
      Pattern.compile(
          "(?:(.+)-)?(gcc|g\\+\\+|cc|c\\+\\+|clang|clang\\+\\+)(?:-[\\d.]+)?(?:\\.exe)?");

  private static final Pattern TRIPLE =
      Pattern.compile(
          "avr|(x86_64|i\\d86|aarch64|arm|thumb|riscv|powerpc|ppc|mips|s390x|sparc|loongarch|wasm)"
              + "\\w*-[\\w.-]+");

  private static final Pattern MICROSOFT = Pattern.compile("(?i)(.*[/\\\\:])?(clang-)?cl(\\.exe)?");

  private final Deque<String> rest;
  private final Path directory;
  private final List<String> kept = new ArrayList<>();
  private @Nullable String language;
  private int responseFiles;

  private CompileCommand(List<String> words, Path directory) {
    this.rest = new ArrayDeque<>(words);
    this.directory = directory;
  }

  public static List<String> split(String command) {
    List<String> words = ShellWords.split(command);
    if (words == null) {
      throw new Unusable("a quote in the command is not closed");
    }
    return words;
  }

  /** The flags to compile {@code source} with; null if the command does not take it as C or C++. */
  public static @Nullable List<String> flags(List<String> words, Path directory, Path source) {
    if (words.isEmpty()) {
      throw new Unusable("the entry has neither \"command\" nor \"arguments\"");
    }
    CompileCommand command = new CompileCommand(words, directory);
    boolean isCxxDriver = command.readCompiler();
    while (!command.rest.isEmpty()) {
      command.readFlag(command.rest.pop());
    }
    String language = command.language;
    if (language == null || language.equals("none")) {
      language = isCxxDriver && source.toString().endsWith(".c") ? "c++" : null;
    }
    if (language == null ? !FileKinds.isInput(source) : !language.matches("c|c\\+\\+")) {
      return null;
    }
    List<String> flags = new ArrayList<>(language == null ? List.of() : List.of("-x", language));
    // The project's compiler may accept what newer clangs warn of as an error.
    flags.add("-Wno-everything");
    flags.addAll(command.kept);
    return flags;
  }

  /** Looks past wrappers such as ccache, and tells whether the compiler is one for C++. */
  private boolean readCompiler() {
    boolean isCxx = false;
    while (!rest.isEmpty() && !rest.getFirst().matches("(?s)[-@].*")) {
      String program = rest.pop();
      if (MICROSOFT.matcher(program).matches()) {
        throw new Unusable("the command is in cl.exe's style; only GCC's and clang's is read");
      }
      Matcher name = COMPILER.matcher(program.substring(program.lastIndexOf('/') + 1));
      if (name.matches()) {
        isCxx = name.group(2).endsWith("++");
        if (name.group(1) != null && TRIPLE.matcher(name.group(1)).matches()) {
          kept.add("--target=" + name.group(1));
        }
        break;
      }
    }
    return isCxx;
  }

  private void readFlag(String word) {
    if (word.startsWith("@")) {
      unread(responseFile(word.substring(1)));
    } else if (word.startsWith("-Wp,")) {
      unread(List.of(word.substring("-Wp,".length()).split(",", -1)));
    } else if (word.equals("--") || word.equals("&&") || word.equals(";")) {
      rest.clear();
    } else if (MeaningfulFlags.standsAlone(word)) {
      kept.add(word);
    } else if (MeaningfulFlags.DROPPED_WITH_VALUE.contains(word)) {
      rest.poll();
    } else {
      for (String flag : MeaningfulFlags.WITH_VALUE) {
        if (word.startsWith(flag)) {
          String joined = word.substring(flag.length());
          keep(flag, joined.isEmpty() ? valueOf(flag) : joined);
          return;
        }
      }
    }
  }

  /** CMake writes {@code -Xclang -include -Xclang FILE} for a precompiled header. */
  private String valueOf(String flag) {
    String value = rest.poll();
    if ("-Xclang".equals(value) || "-Xpreprocessor".equals(value)) {
      value = rest.poll();
    }
    if (value == null) {
      throw new Unusable("the command ends before the value of " + flag);
    }
    return value;
  }

  private void keep(String flag, String given) {
    String value = flag.startsWith("--") && given.startsWith("=") ? given.substring(1) : given;
    switch (flag) {
      case "-x" -> language = value;
      case "-include-pch" -> {}
      case "-D", "-U" -> kept.add(flag + value);
      case "-target", "--target" -> kept.add("--target=" + value);
      case "--std" -> kept.add("-std=" + value);
      case "--sysroot", "--gcc-toolchain" -> kept.add(flag + "=" + resolved(value));
      case "-arch", "-iwithprefix", "-iwithprefixbefore" -> keepPair(flag, value);
      case "-include", "-imacros" -> {
        // A file that is not in the command's folder is looked for like any header.
        keepPair(flag, Files.exists(directory.resolve(value)) ? resolved(value) : value);
      }
      case "-iprefix" -> keepPair(flag, resolved(value) + (value.endsWith("/") ? "/" : ""));
      default -> keepPair(flag, value.startsWith("=") ? value : resolved(value));
    }
  }

  /** Clang would take a word that starts with an at sign for a file of more flags. */
  private void keepPair(String flag, String value) {
    kept.addAll(List.of(flag, value.startsWith("@") ? "./" + value : value));
  }

  /** A build folder that is gone would otherwise hide {@code ../include}. */
  private String resolved(String path) {
    Path whole = directory.resolve(path);
    String text = (Files.isDirectory(directory) ? whole : whole.normalize()).toString();
    return text.isEmpty() ? "." : text;
  }

  private List<String> responseFile(String name) {
    if (++responseFiles > MOST_RESPONSE_FILES) {
      throw new Unusable("the command reads over " + MOST_RESPONSE_FILES + " response files");
    }
    try {
      return split(Files.readString(directory.resolve(name)));
    } catch (IOException e) {
      throw new Unusable("the response file " + directory.resolve(name) + " cannot be read");
    }
  }

  private void unread(List<String> words) {
    for (int at = words.size() - 1; at >= 0; at--) {
      rest.push(words.get(at));
    }
  }
}
