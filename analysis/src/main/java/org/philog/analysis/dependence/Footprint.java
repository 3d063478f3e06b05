package org.philog.analysis.dependence;

import org.philog.ir.Instruction;
import org.philog.ir.Value;

/**
 * The bytes that an instruction touches, from {@code offset} past a pointer.
 *
 * @param bytes {@link #LENGTH_ARGUMENT} for a copy or a fill whose length varies
 */
record Footprint(Instruction instruction, Value pointer, long offset, long bytes) {
  static final long LENGTH_ARGUMENT = -2;
}
