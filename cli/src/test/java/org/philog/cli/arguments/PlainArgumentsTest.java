package org.philog.cli.arguments;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.philog.cli.command.Commands;
import org.philog.cli.console.Console;
import org.philog.cli.console.UsageException;

/** Whatever command line the fast reader takes, Picocli reads the same. */
class PlainArgumentsTest {
  private static final List<String> WORDS =
      List.of(
          "a.ll",
          "x.dl",
          "loop(l)",
          "4",
          "true",
          "false",
          "",
          " ",
          "-",
          "--",
          "-1",
          "-j4",
          "-vw",
          "-DN=2",
          "--jobs=2",
          "@a",
          "\"quoted\"",
          "a,b",
          "k=v",
          "${user.home}",
          "%s",
          "help",
          "--help");

  private static final int LINES = 800;

  @Test
  void agreesWithPicocli() {
    Random random = new Random(1);
    for (Command command : Commands.all()) {
      int taken = 0;
      for (int line = 0; line < LINES; line++) {
        String[] words = line(command, random);
        Command fast = Commands.named(command.name);
        if (PlainArguments.read(fast, words)) {
          taken++;
          assertThat(given(fast))
              .as("%s %s", command.name, List.of(words))
              .isEqualTo(byPicocli(command, words));
        } else {
          assertThat(given(fast)).allMatch(List::isEmpty);
        }
      }
      assertThat(taken).as("plain lines of " + command.name).isGreaterThan(LINES / 10);
    }
  }

  private static Object byPicocli(Command command, String[] words) {
    Command slow = Commands.named(command.name);
    OutputStream nowhere = OutputStream.nullOutputStream();
    try {
      return PicocliSyntax.read(
              slow, words, new Console(InputStream.nullInputStream(), nowhere, nowhere))
          ? given(slow)
          : "help";
    } catch (UsageException e) {
      return e.getMessage();
    }
  }

  private static String[] line(Command command, Random random) {
    List<String> words = new ArrayList<>();
    // Most lines have what the command requires, or few would be complete.
    for (Option option : random.nextInt(4) == 0 ? List.<Option>of() : command.options) {
      if (option.isRequired()) {
        words.addAll(List.of(option.names.get(0), "out"));
      }
      words.addAll(Collections.nCopies(option.names.isEmpty() ? option.fewest : 0, "a.ll"));
    }
    for (int left = random.nextInt(5); left > 0; left--) {
      Option option = command.options.isEmpty() ? null : pick(command.options, random);
      if (option != null && !option.names.isEmpty() && random.nextBoolean()) {
        words.add(pick(option.names, random));
        if (option.most == 0 || random.nextInt(10) == 0) {
          continue;
        }
      }
      words.add(pick(WORDS, random));
    }
    return words.toArray(new String[0]);
  }

  private static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static List<List<String>> given(Command command) {
    return command.options.stream().map(Option::texts).toList();
  }
}
