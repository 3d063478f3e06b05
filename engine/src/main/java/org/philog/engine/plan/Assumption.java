package org.philog.engine.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** How many rows a plan expects from one atom for each binding, and the steps that will show it. */
public final class Assumption {
  final int atom;
  final BitSet given;
  final double fanOut;
  final List<Step> steps = new ArrayList<>(2);

  Assumption(int atom, BitSet given, double fanOut) {
    this.atom = atom;
    this.given = given;
    this.fanOut = fanOut;
  }

  /** The atom's read, and the step that looks into its set, if one does. */
  public List<Step> steps() {
    return steps;
  }
}
