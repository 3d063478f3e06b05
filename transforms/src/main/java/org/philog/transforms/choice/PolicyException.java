package org.philog.transforms.choice;

/** A policy has an error, failed or did not end. The message is ready to print. */
public final class PolicyException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public PolicyException(String message) {
    super(message);
  }
}
