package org.philog.tests.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** What a command did. */
public record Outcome(int status, String out, String err) {
  /** Asserts status 0, and gives standard output. */
  public String succeeded() {
    assertThat(status).as("status, with the errors:%n%s", err).isZero();
    return out;
  }

  /** Asserts status 0, and gives the lines of standard output. */
  public List<String> lines() {
    return succeeded().lines().toList();
  }

  /** Asserts this status and that there is no stack trace, and gives standard error. */
  public String failed(int expected) {
    assertThat(status).as("status, with the errors:%n%s", err).isEqualTo(expected);
    assertThat(err).doesNotContain("\tat ", "Exception");
    return err;
  }
}
