package org.philog.lsp.program;

import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;

/** A request that cannot be met, with the reason to show to the user. */
public final class Refusal extends ResponseErrorException {
  private static final long serialVersionUID = 1;

  public Refusal(String reason) {
    super(new ResponseError(ResponseErrorCode.RequestFailed, reason, null));
  }
}
