package org.philog.frontend.command;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.frontend.command.FlagReader.Argument;
import org.philog.frontend.tool.FileKinds;

/**
 * A GCC or clang command line, as a build system wrote it: where it runs, what it makes, and its
 * arguments. {@link ClangFlags} turns it into flags for philog's own call of clang.
 */
public final class CompileCommand {
  final Invocation invocation;
  final Compiler compiler;
  final List<Argument> arguments;
  private final Path source;

  private CompileCommand(Invocation invocation, Path source) {
    this.invocation = invocation;
    this.source = source;
    compiler = Compiler.of(invocation.compiler(), invocation.directory());
    if (invocation.arguments().contains("--driver-mode=cl")) {
      throw Compiler.inMicrosoftStyle();
    }
    arguments = FlagReader.read(invocation.arguments(), invocation.directory());
  }

  /**
   * Reads a command that starts in {@code directory} and compiles {@code file}.
   *
   * @throws UnusableCommand if it is incomplete, or in cl.exe's style
   */
  public static CompileCommand of(List<String> words, Path directory, String file) {
    Invocation invocation = Invocation.find(words, directory, Path.of(file));
    Path listed = directory.resolve(file);
    Path afterCd = invocation.directory().resolve(file);
    return new CompileCommand(
        invocation, Files.exists(listed) || !Files.exists(afterCd) ? listed : afterCd);
  }

  /** Likewise, for a command as a shell would be given it. */
  public static CompileCommand of(String command, Path directory, String file) {
    return of(Invocation.split(command), directory, file);
  }

  public Path source() {
    return source;
  }

  /**
   * Whether it compiles C or C++ source to code. Clang's call of its own front end does not count.
   */
  public boolean compilesSource() {
    String language = language();
    return !invocation.arguments().contains("-cc1")
        && (language == null
            ? FileKinds.isInput(source)
            : language.matches("c|c\\+\\+|(c\\+\\+-)?cpp-output"));
  }

  /** The file that it writes; null if it does not say. */
  @Nullable Path output() {
    Path output = null;
    for (Argument argument : arguments) {
      if (argument.name().startsWith("-o")) {
        output = directory().resolve(argument.text().substring("-o".length()).stripLeading());
      }
    }
    return output;
  }

  Path directory() {
    return invocation.directory();
  }

  /** The language that the command sets for its source, or null if the file's name decides. */
  @Nullable String language() {
    String language = "none";
    boolean isCxx = compiler.isCxx();
    boolean isPastSource = false;
    for (Argument argument : arguments) {
      isPastSource |= isSource(argument);
      if (argument.name().equals("-x") && argument.value() != null && !isPastSource) {
        language = argument.value();
      } else if (argument.name().startsWith("--driver-mode=")) {
        isCxx = argument.name().endsWith("++");
      }
    }
    if (!language.equals("none")) {
      return language;
    }
    return isCxx && source.toString().endsWith(".c") ? "c++" : null;
  }

  boolean isSource(Argument argument) {
    return !argument.name().startsWith("-")
        && argument.name().endsWith(String.valueOf(source.getFileName()));
  }
}
