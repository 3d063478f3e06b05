package org.philog.transforms;

import org.philog.ir.verify.Fault;

/**
 * A pass left IR that does not verify. That is a bug in the pass, and the module must not be used.
 */
public final class BrokenRewrite extends RuntimeException {
  private static final long serialVersionUID = 1;

  BrokenRewrite(String pass, Fault fault) {
    super("the pass " + pass + " broke " + fault.global() + ": " + fault);
  }
}
