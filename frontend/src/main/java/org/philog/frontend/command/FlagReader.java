package org.philog.frontend.command;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a compiler's arguments into flags, each in its usual spelling and joined with its value.
 * Response files are read, and flags that are passed on by {@code -Wp,} or {@code -Xclang} are
 * brought out.
 */
final class FlagReader {
  /**
   * A flag, or an operand.
   *
   * @param via the flag that passed it on, such as {@code -Xclang}; else empty
   * @param value null unless {@link FlagTable} knows that the flag takes one
   */
  record Argument(String via, String name, @Nullable String value) {
    /** What {@link FlagTable}'s patterns are matched with. */
    String text() {
      return value == null ? name : name + " " + value;
    }

    String written() {
      return via.isEmpty() ? text() : via + " " + text();
    }
  }

  private static final int MOST_RESPONSE_FILES = 100;
  private static final Pattern PASSES_ON = Pattern.compile("-X(clang|preprocessor|arch_.+)");

  private final Deque<String> rest;
  private final Path directory;
  private int responseFiles;

  private FlagReader(List<String> words, Path directory) {
    this.rest = new ArrayDeque<>(words);
    this.directory = directory;
  }

  static List<Argument> read(List<String> words, Path directory) {
    FlagReader reader = new FlagReader(words, directory);
    List<Argument> arguments = new ArrayList<>();
    for (String word = reader.next(); word != null && !word.equals("--"); word = reader.next()) {
      Argument argument = reader.argument(word);
      if (argument.name().startsWith("--config=")) {
        reader.unread(reader.wordsOf(argument.name().substring("--config=".length())));
      } else {
        arguments.add(argument);
      }
    }
    return arguments;
  }

  private @Nullable String next() {
    while (true) {
      String word = rest.poll();
      if (word != null && word.startsWith("@")) {
        unread(wordsOf(word.substring(1)));
      } else if (word != null && word.startsWith("-Wp,")) {
        // There, -MD takes a file.
        String passed = word.replaceAll(",-MM?D,[^,]*", "");
        List<String> parts = List.of(passed.split(","));
        unread(parts.subList(1, parts.size()));
      } else if (word != null && word.startsWith("-Xclang=")) {
        unread(List.of("-Xclang", word.substring("-Xclang=".length())));
      } else {
        return word;
      }
    }
  }

  private Argument argument(String first) {
    String via = PASSES_ON.matcher(first).matches() ? first : "";
    String word = usual(via.isEmpty() ? first : valueOf(first, ""), via);
    if (FlagTable.BEFORE_VALUE.contains(word) || word.startsWith("-plugin-arg-")) {
      return new Argument(via, word, valueOf(word, via));
    }
    for (String name : FlagTable.WITH_VALUE) {
      if (word.startsWith(name) && !word.equals("-I-")) {
        String joined = word.substring(name.length());
        return new Argument(via, name, joined.isEmpty() ? valueOf(name, via) : joined);
      }
    }
    return new Argument(via, word, null);
  }

  private String usual(String word, String via) {
    String[] parts = word.split("=", 2);
    String usual = FlagTable.USUAL_SPELLING.get(parts[0]);
    if (usual != null) {
      return usual + (parts.length > 1 ? parts[1] : valueOf(word, via));
    }
    return word.replaceFirst("^--optimize(=|$)", "-O");
  }

  /** After {@code -Xclang -include}, the value has an {@code -Xclang} of its own. */
  private String valueOf(String flag, String via) {
    if (!via.isEmpty() && via.equals(rest.peek())) {
      rest.pop();
    }
    String value = rest.poll();
    if (value == null) {
      throw new UnusableCommand("the command ends before the value of " + flag);
    }
    return value;
  }

  private List<String> wordsOf(String name) {
    if (++responseFiles > MOST_RESPONSE_FILES) {
      throw new UnusableCommand(
          "the command reads over " + MOST_RESPONSE_FILES + " response files");
    }
    Path file = directory.resolve(name);
    List<String> words;
    try {
      words = ShellWords.split(Files.readString(file).replaceAll("^\uFEFF|(?m)^\\s*#.*", ""));
    } catch (IOException e) {
      throw new UnusableCommand("the response file " + file + " cannot be read");
    }
    if (words == null) {
      throw new UnusableCommand("a quote in the response file " + file + " is not closed");
    }
    return words;
  }

  private void unread(List<String> words) {
    for (int at = words.size() - 1; at >= 0; at--) {
      rest.push(words.get(at));
    }
  }
}
