package org.philog.transforms.hints;

import org.jspecify.annotations.Nullable;

/** The loop hints that only steer LLVM. Any other name may be a promise about the program. */
enum LoopHint {
  UNROLL_COUNT("unroll.count", Form.COUNT),
  UNROLL_DISABLE("unroll.disable", Form.MARK),
  UNROLL_ENABLE("unroll.enable", Form.MARK),
  UNROLL_FULL("unroll.full", Form.MARK),
  UNROLL_RUNTIME_DISABLE("unroll.runtime.disable", Form.MARK),
  JAM_COUNT("unroll_and_jam.count", Form.COUNT),
  JAM_DISABLE("unroll_and_jam.disable", Form.MARK),
  JAM_ENABLE("unroll_and_jam.enable", Form.MARK),
  VECTORIZE_ENABLE("vectorize.enable", Form.SWITCH),
  VECTORIZE_WIDTH("vectorize.width", Form.COUNT),
  VECTORIZE_PREDICATE("vectorize.predicate.enable", Form.SWITCH),
  VECTORIZE_SCALABLE("vectorize.scalable.enable", Form.SWITCH),
  INTERLEAVE_COUNT("interleave.count", Form.COUNT),
  DISTRIBUTE_ENABLE("distribute.enable", Form.SWITCH),
  LICM_VERSIONING_DISABLE("licm_versioning.disable", Form.MARK),
  PIPELINE_DISABLE("pipeline.disable", Form.SWITCH),
  PIPELINE_INTERVAL("pipeline.initiationinterval", Form.COUNT),
  DISABLE_NONFORCED("disable_nonforced", Form.MARK);

  /** What follows the name in the metadata: an {@code i32}, an {@code i1} or nothing. */
  enum Form {
    COUNT,
    SWITCH,
    MARK
  }

  private static final String PREFIX = "llvm.loop.";

  final String key;
  final Form form;

  LoopHint(String name, Form form) {
    this.key = PREFIX + name;
    this.form = form;
  }

  /** By its name, with or without {@code llvm.loop.}. */
  static @Nullable LoopHint named(String name) {
    for (LoopHint hint : values()) {
      if (hint.key.equals(name) || hint.key.equals(PREFIX + name)) {
        return hint;
      }
    }
    return null;
  }

  /** Whether both answer one question, so that a loop can have only one of them. */
  boolean replaces(LoopHint other) {
    return question() == other.question();
  }

  private LoopHint question() {
    return switch (this) {
      case UNROLL_DISABLE, UNROLL_ENABLE, UNROLL_FULL -> UNROLL_COUNT;
      case JAM_DISABLE, JAM_ENABLE -> JAM_COUNT;
      default -> this;
    };
  }

  /** LLVM takes a demand to vectorize as leave to reorder floating-point arithmetic. */
  boolean allowsReordering(long n) {
    return (this == VECTORIZE_ENABLE && n == 1) || (this == VECTORIZE_WIDTH && n > 1);
  }
}
