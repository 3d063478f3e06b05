package org.philog.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.philog.tests.support.Outcome;
import org.philog.tests.support.Philog;
import org.philog.tests.support.Tools;

/**
 * Holds docs/tutorial.md to the product: its listings are the files, and its commands print what it
 * shows.
 */
class TutorialTest {
  private static final Pattern LISTING =
      Pattern.compile("(?s)`(examples/[^`]+)`:\n\n```\\w+\n(.*?)```");
  private static final Pattern COMMAND =
      Pattern.compile(
          "(?s)```console\n\\$ philog ((?:\\\\\n|[^\n])*)\n(.*?)(?:\\$ echo \\$\\?\n(\\d+)\n)?```");
  private static final Pattern WORD = Pattern.compile("'([^']*)'|([^\\s\\\\]+)");

  @Test
  void listingsAreTheFiles() throws IOException {
    List<MatchResult> listings = LISTING.matcher(tutorial()).results().toList();
    assertThat(listings).hasSize(3);
    for (MatchResult listing : listings) {
      assertThat(Philog.ROOT.resolve(listing.group(1))).hasContent(listing.group(2));
    }
  }

  @Test
  void commandsPrintWhatIsShown() throws IOException {
    Tools.require("clang-22");
    List<MatchResult> commands = COMMAND.matcher(tutorial()).results().toList();
    assertThat(commands).hasSize(tutorial().split("\\$ philog ", -1).length - 1).isNotEmpty();
    for (MatchResult command : commands) {
      Outcome outcome =
          Philog.run(
              WORD.matcher(command.group(1)).results().map(TutorialTest::argument).toArray());
      assertThat(outcome.status())
          .as(outcome.err())
          .isEqualTo(command.group(3) == null ? 0 : Integer.parseInt(command.group(3)));
      // A line of dots stands for output that is left out.
      assertThat(outcome.out()).containsSubsequence(command.group(2).split("(?m)^ *\\.\\.\\.\n"));
    }
  }

  private static Object argument(MatchResult word) {
    String text = word.group(1) != null ? word.group(1) : word.group(2);
    return text.startsWith("examples/") ? Philog.ROOT.resolve(text) : text;
  }

  private static String tutorial() throws IOException {
    return Files.readString(Philog.ROOT.resolve("docs/tutorial.md"));
  }
}
