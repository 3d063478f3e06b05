package org.philog.policy.compare;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.philog.frontend.command.ShellWords;

/**
 * The compilers that a project is built with.
 *
 * @param wrapper {@code philog cc}, with the options that all variants share
 * @param c the C compiler
 * @param cxx the C++ compiler
 */
public record Toolchain(List<String> wrapper, List<String> c, List<String> cxx) {
  /** With the C++ compiler that goes with a C compiler: {@code clang++-19} for {@code clang-19}. */
  public static Toolchain of(List<String> wrapper, List<String> c) {
    List<String> cxx = new ArrayList<>(c);
    cxx.replaceAll(
        word -> word.startsWith("-") ? word : word.replaceFirst("clang(?=[^/+]*$)", "clang++"));
    return new Toolchain(wrapper, c, cxx);
  }

  /**
   * A script to serve as a compiler, since libtool and CMake misread one of several words.
   *
   * @param trace a file that the script makes, to show that it was used
   */
  String script(List<String> compiler, Variant variant, Path log, Path trace) {
    List<String> words = new ArrayList<>();
    if (variant.flags() == null) {
      words.addAll(wrapper);
      if (!variant.name().equals(Variant.PASSES.name())) {
        words.addAll(List.of("--policy", absolute(variant.name())));
      }
      variant
          .parameters()
          .forEach((name, value) -> words.addAll(List.of("--param", name + "=" + value)));
      words.addAll(List.of("--decisions", log.toString(), "--"));
    }
    words.addAll(compiler);
    String flags = ShellWords.join(variant.flags() == null ? List.of() : variant.flags());
    return "#!/bin/sh\n: >%s\nexec %s \"$@\" %s\n"
        .formatted(ShellWords.quote(trace.toString()), ShellWords.join(words), flags);
  }

  /** A build changes its directory. So a word that names a file must do so from anywhere. */
  public static String absolute(String word) {
    return absolute(Path.of("").toAbsolutePath(), word);
  }

  /**
   * A word without a dot or a slash is the name of something built in, whatever files there are.
   */
  public static String absolute(Path directory, String word) {
    Path file = directory.resolve(word);
    return word.matches(".*[./].*") && Files.isRegularFile(file) ? file.toString() : word;
  }
}
