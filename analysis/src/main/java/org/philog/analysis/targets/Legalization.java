package org.philog.analysis.targets;

/**
 * How a type is held in registers: as {@code parts} values of the type {@code register}, which is
 * spelled as in a target file ({@code i64}, {@code v4f32}).
 */
public record Legalization(Action action, long parts, String register) {
  /** The first step from the type to its registers. */
  public enum Action {
    LEGAL,
    /** To a wider integer or float. */
    PROMOTE,
    /** A scalar, into several integers. */
    EXPAND,
    /** To a vector with more lanes. */
    WIDEN,
    /** Into several shorter vectors. */
    SPLIT,
    /** Into its elements. */
    SCALARIZE
  }
}
