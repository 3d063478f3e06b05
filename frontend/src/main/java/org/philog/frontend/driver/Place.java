package org.philog.frontend.driver;

/** A place in LLVM's pipeline at which a compilation can stop. In the order of the pipeline. */
public enum Place {
  /** Values are in registers, each function is tidied, and a profile has been read. */
  INLINER,

  /** Calls are inlined, and loops are rotated and vectorized. Short ones are unrolled in full. */
  UNROLLER,

  /** The optimizer is done. A function that is changed here is spared LLVM's strength reduction. */
  BACK_END
}
