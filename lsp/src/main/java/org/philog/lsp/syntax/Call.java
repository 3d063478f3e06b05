package org.philog.lsp.syntax;

import org.jspecify.annotations.Nullable;

/**
 * An open bracket, and which of its arguments is being written.
 *
 * @param callee the name before a parenthesis, if any
 */
public record Call(Word bracket, @Nullable Word callee, int argument, @Nullable Call outer) {
  /** This or the nearest call around it that has a callee. Braces start a new body. */
  public @Nullable Call named() {
    Call call = this;
    while (call != null && call.callee == null) {
      call = call.bracket.is("{") ? null : call.outer;
    }
    return call;
  }
}
