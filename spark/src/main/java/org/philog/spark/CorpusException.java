package org.philog.spark;

/** A job's inputs or its output folder cannot be used. The message is ready to print. */
public final class CorpusException extends RuntimeException {
  private static final long serialVersionUID = 1;

  CorpusException(String subject, String cause) {
    super(subject + ": error: " + cause);
  }
}
