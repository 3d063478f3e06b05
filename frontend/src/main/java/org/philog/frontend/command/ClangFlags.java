package org.philog.frontend.command;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.philog.frontend.command.FlagReader.Argument;
import org.philog.frontend.tool.FileKinds;

/**
 * The flags under which clang gives a source file the meaning that its compile command gives it.
 * Every flag is kept unless {@link FlagTable} says otherwise or clang refuses it. Paths are
 * resolved against the command's folder, so that clang can run in any.
 */
public final class ClangFlags {
  /** A flag that was left out and might matter. */
  public record Dropped(String flag, String reason) {}

  private static final Pattern OTHER_INPUT =
      Pattern.compile(".*\\.(o|obj|lo|a|la|so[.\\d]*|[sS]|h|hh|hpp|m|mm)\\)?");

  private final CompileCommand command;
  private final PrecompiledHeaders precompiled;
  private final List<Dropped> dropped = new ArrayList<>();
  private final Set<String> includes = new HashSet<>();
  private List<Flag> flags = new ArrayList<>();
  private String optimization = "-O0";
  private @Nullable String architecture;

  private ClangFlags(CompileCommand command, PrecompiledHeaders precompiled) {
    this.command = command;
    this.precompiled = precompiled;
  }

  /**
   * Translates a command.
   *
   * @param added the user's own flags, which go last, unchecked
   * @throws UnusableCommand if its target is not known, or clang cannot give it its meaning
   */
  public static ClangFlags of(
      CompileCommand command, List<String> added, PrecompiledHeaders precompiled, FlagCheck check) {
    ClangFlags result = new ClangFlags(command, precompiled);
    result.translate(added);
    String language = command.language();
    boolean isCxx =
        language == null
            ? !command.source().toString().matches(".*\\.[ci]")
            : language.contains("++");
    result.flags = check.accepted(result.flags, isCxx, result.dropped);
    if (language != null) {
      result.flags.add(0, Flag.certain("-x", language));
    }
    result.flags.add(new Flag("", added, true));
    return result;
  }

  /** The language comes first, if the command sets one. */
  public List<String> words() {
    return Flag.wordsOf(flags);
  }

  public List<Dropped> dropped() {
    return dropped;
  }

  private void translate(List<String> added) {
    command.compiler.defaults().forEach(word -> flags.add(Flag.certain(word)));
    Argument before = null;
    for (Argument argument : command.arguments) {
      if (argument.name().startsWith("-")) {
        readFlag(argument);
      } else {
        readOperand(argument, before);
      }
      before = argument;
    }
    dropFortification();
    addEnvironment();
    addTarget(added);
    flags.addAll(0, optimizationMacros());
    // The project's compiler may accept what newer clangs warn of as an error.
    flags.add(0, Flag.certain("-Wno-everything"));
  }

  private void readFlag(Argument argument) {
    String text = argument.text();
    if (FlagTable.BEYOND_CLANG.matcher(text).matches()) {
      throw new UnusableCommand(
          text + " changes what the source means, and clang cannot follow it");
    } else if (text.matches("-O(\\d*|[szg]|fast)")) {
      optimization = text;
      return;
    } else if (text.matches("(?s)-x .*|--driver-mode=.*|-")
        || FlagTable.WITHOUT_MEANING.matcher(text).matches()) {
      return;
    }
    if (text.startsWith("-fsanitize=")) {
      announceSanitizers(text.substring("-fsanitize=".length()));
    }
    for (Map.Entry<String, Pattern> group : FlagTable.DROPPED.entrySet()) {
      if (group.getValue().matcher(text).matches()) {
        drop(argument, group.getKey());
        return;
      }
    }
    if (argument.via().startsWith("-Xarch_")) {
      // It passes on one word only.
      flags.add(Flag.doubtful(argument.via(), String.join("", resolved(argument))));
    } else {
      keep(argument);
    }
  }

  /** No check is added, but source can ask for these two. */
  private void announceSanitizers(String list) {
    for (String sanitizer : list.split(",")) {
      if (sanitizer.matches("(kernel-)?address")) {
        flags.add(Flag.certain("-D__SANITIZE_ADDRESS__"));
      } else if (sanitizer.equals("thread")) {
        flags.add(Flag.certain("-D__SANITIZE_THREAD__"));
      }
    }
  }

  private void keep(Argument argument) {
    String name = argument.name();
    String value = Objects.requireNonNullElse(argument.value(), "");
    if (name.equals("-include") || name.equals("-include-pch")) {
      include(name, value);
    } else if (name.equals("-arch")) {
      if (architecture == null || architecture.equals(value)) {
        architecture = value;
      } else {
        drop(argument, "only the first architecture is analysed");
      }
    } else if (FlagTable.WITH_VALUE.contains(name)) {
      flags.add(new Flag(argument.written(), resolved(argument), true));
    } else if (argument.via().isEmpty() || name.equals("-fopenmp")) {
      // Clang makes no parallel code for GCC's library.
      List<String> words =
          name.equals("-fopenmp=libgomp") ? List.of("-fopenmp") : resolved(argument);
      flags.add(new Flag(argument.written(), words, FlagTable.CERTAIN.matcher(name).matches()));
    } else if (FlagTable.FOR_FRONT_END.matcher(name).matches()) {
      List<String> words = new ArrayList<>();
      resolved(argument).forEach(word -> words.addAll(List.of("-Xclang", word)));
      flags.add(new Flag(argument.written(), words, false));
    } else {
      drop(argument, "philog does not know what it does");
    }
  }

  /** A word that is no input may be the value of a flag that only clang knows. */
  private void readOperand(Argument operand, @Nullable Argument before) {
    String word = operand.name();
    if (command.isSource(operand)
        || FileKinds.isInput(Path.of(word))
        || OTHER_INPUT.matcher(word).matches()) {
      return;
    }
    Flag last = flags.isEmpty() ? null : flags.get(flags.size() - 1);
    if (word.matches("(?s)[$`].*")) {
      drop(operand, "no shell is run to expand it");
    } else if (last != null
        && before != null
        && operand.via().equals(before.via())
        && !last.isCertain()
        && last.written().equals(before.written())
        && !last.written().contains("=")) {
      List<String> words = new ArrayList<>(last.words());
      words.addAll(operand.via().isEmpty() ? List.of(word) : List.of("-Xclang", word));
      flags.set(flags.size() - 1, new Flag(last.written() + " " + word, words, false));
    }
  }

  private void drop(Argument argument, String reason) {
    dropped.add(new Dropped(argument.written(), reason));
  }

  /**
   * Given to clang's driver, the flag would take a precompiled header that lies beside the file.
   */
  private void include(String flag, String name) {
    Path header =
        flag.equals("-include")
            ? precompiled.named(name, includeFolders())
            : precompiled.behind(command.directory().resolve(name));
    if (header == null && flag.equals("-include-pch")) {
      flags.add(Flag.certain(flag, resolved(name)));
      return;
    }
    String file = header == null ? foundOrNamed(name) : header.toString();
    if (includes.add(file) || !isPrecompiled()) {
      flags.add(Flag.certain("-Xclang", "-include", "-Xclang", notResponseFile(file)));
    }
  }

  /** CMake then names the header a second time. */
  private boolean isPrecompiled() {
    return command.arguments.stream().anyMatch(argument -> argument.name().equals("-include-pch"));
  }

  private List<Path> includeFolders() {
    List<Path> folders = new ArrayList<>(List.of(command.directory()));
    for (Argument argument : command.arguments) {
      if (argument.name().matches("-I|-iquote") && argument.value() != null) {
        folders.add(command.directory().resolve(argument.value()));
      }
    }
    return folders;
  }

  /** The flag's words, with any path in them resolved. */
  private List<String> resolved(Argument argument) {
    String name = argument.name();
    String value = argument.value();
    if (value == null) {
      Matcher flag = FlagTable.WITH_PATH.matcher(name);
      return List.of(flag.lookingAt() ? flag.group() + resolved(name.substring(flag.end())) : name);
    }
    if (name.equals("-D") || name.equals("-U")) {
      return List.of(name + value);
    }
    boolean isPath =
        (FlagTable.WITH_VALUE.contains(name) || name.equals("-resource-dir"))
            && !name.matches("-iwith.*|.*withsysroot")
            && !value.matches("(?s)(=|\\$SYSROOT).*");
    String path =
        switch (name) {
          case "-imacros" -> foundOrNamed(value);
          case "-iprefix" -> resolved(value) + (value.endsWith("/") ? "/" : "");
          default -> isPath ? resolved(value) : value;
        };
    return List.of(name, notResponseFile(path));
  }

  /** A file that is not in the command's folder is looked for like any header. */
  private String foundOrNamed(String file) {
    return Files.exists(command.directory().resolve(file)) ? resolved(file) : file;
  }

  /** A build folder that is gone would otherwise hide {@code ../include}. */
  private String resolved(String path) {
    Path whole = command.directory().resolve(path);
    String text = (Files.isDirectory(command.directory()) ? whole : whole.normalize()).toString();
    return text.isEmpty() ? "." : text;
  }

  /** Clang would take a word that starts with an at sign for a file of more flags. */
  private static String notResponseFile(String word) {
    return word.startsWith("@") ? "./" + word : word;
  }

  /** Where it takes effect, it would hide every call of the C library behind a checking wrapper. */
  private void dropFortification() {
    for (Flag flag : optimization.equals("-O0") ? List.<Flag>of() : List.copyOf(flags)) {
      if (flag.words().get(0).matches("-D_FORTIFY_SOURCE(=[^0].*)?")) {
        flags.remove(flag);
        dropped.add(new Dropped(flag.words().get(0), FlagTable.ONLY_CHECKS));
      }
    }
  }

  private void addEnvironment() {
    addFolders("CPATH", "-I");
    addFolders("C_INCLUDE_PATH", "-Xclang", "-c-isystem", "-Xclang");
    addFolders("CPLUS_INCLUDE_PATH", "-cxx-isystem");
    String sdk = command.invocation.environment().get("SDKROOT");
    if (sdk != null && architecture != null) {
      flags.add(0, Flag.certain("-isysroot", resolved(sdk)));
    }
  }

  private void addFolders(String variable, String... flag) {
    String folders = command.invocation.environment().getOrDefault(variable, "");
    for (String folder : folders.isEmpty() ? new String[0] : folders.split(":", -1)) {
      List<String> words = new ArrayList<>(List.of(flag));
      words.add(notResponseFile(resolved(folder)));
      flags.add(new Flag(variable, words, true));
    }
  }

  private void addTarget(List<String> added) {
    for (Argument argument : FlagReader.read(added, Path.of(""))) {
      if (argument.name().startsWith("--target=")) {
        flags.removeIf(flag -> flag.written().startsWith("--target="));
        flags.add(0, Flag.doubtful(argument.name()));
      }
    }
    if (flags.stream().anyMatch(flag -> flag.written().startsWith("--target="))) {
      return;
    }
    String target =
        architecture == null ? command.compiler.target() : architecture + "-apple-darwin";
    if (target == null) {
      throw new UnusableCommand(
          "the target of "
              + command.compiler.name()
              + " is not known; "
              + FlagCheck.NAME_THE_TARGET);
    } else if (!target.isEmpty()) {
      flags.add(0, Flag.doubtful("--target=" + target));
    }
  }

  /** Nothing is optimized, but source can ask whether it is. */
  private List<Flag> optimizationMacros() {
    List<String> words = new ArrayList<>();
    if (!optimization.equals("-O0")) {
      words.add("-D__OPTIMIZE__");
      if (flags.stream().noneMatch(flag -> flag.written().equals("-fno-inline"))) {
        words.add("-U__NO_INLINE__");
      }
    }
    if (optimization.matches("-O[sz]")) {
      words.add("-D__OPTIMIZE_SIZE__");
    } else if (optimization.equals("-Ofast")) {
      words.add("-ffast-math");
    }
    return words.stream().map(Flag::certain).toList();
  }
}
