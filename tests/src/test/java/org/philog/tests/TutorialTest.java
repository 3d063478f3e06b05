package org.philog.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.philog.tests.support.Philog;

/** The listings of docs/tutorial.md are the files. {@link DocsTest} runs its commands. */
class TutorialTest {
  private static final Pattern LISTING =
      Pattern.compile("(?s)`(examples/[^`]+)`:\n\n```\\w+\n(.*?)```");

  @Test
  void listingsAreTheFiles() throws IOException {
    List<MatchResult> listings = LISTING.matcher(tutorial()).results().toList();
    assertThat(listings).hasSize(3);
    for (MatchResult listing : listings) {
      assertThat(Philog.ROOT.resolve(listing.group(1))).hasContent(listing.group(2));
    }
  }

  private static String tutorial() throws IOException {
    return Files.readString(Philog.ROOT.resolve("docs/tutorial.md"));
  }
}
