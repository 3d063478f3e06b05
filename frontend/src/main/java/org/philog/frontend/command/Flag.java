package org.philog.frontend.command;

import java.util.List;

/**
 * One flag of a compile command, with its value.
 *
 * @param written as the command has it, for messages
 * @param words as clang is given it
 * @param isCertain whether every clang accepts it, so that none need be asked
 */
record Flag(String written, List<String> words, boolean isCertain) {
  static Flag certain(String... words) {
    return new Flag(String.join(" ", words), List.of(words), true);
  }

  static Flag doubtful(String... words) {
    return new Flag(String.join(" ", words), List.of(words), false);
  }

  static List<String> wordsOf(List<Flag> flags) {
    return flags.stream().flatMap(flag -> flag.words().stream()).toList();
  }
}
