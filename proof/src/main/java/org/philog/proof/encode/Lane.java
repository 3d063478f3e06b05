package org.philog.proof.encode;

import org.philog.proof.smt.Term;

/**
 * One scalar of a value. A vector, array or struct is the list of its scalars.
 *
 * @param bits an integer, a float's bits or a pointer's address
 * @param provenance for a pointer, the argument that it is based on and its object; else zero
 */
record Lane(Term bits, Term poison, Term provenance) {
  static final int OBJECT_BITS = 16;
  static final int ARGUMENT_BITS = 8;

  Lane(Term bits, Term poison) {
    this(bits, poison, bits.terms().constant(ARGUMENT_BITS + OBJECT_BITS, 0));
  }

  static Lane of(Term bits) {
    return new Lane(bits, bits.terms().truth(false));
  }

  static Lane select(Term condition, Lane ifTrue, Lane ifFalse) {
    return new Lane(
        condition.select(ifTrue.bits, ifFalse.bits),
        condition.select(ifTrue.poison, ifFalse.poison),
        condition.select(ifTrue.provenance, ifFalse.provenance));
  }

  Term object() {
    return provenance.extract(0, OBJECT_BITS);
  }

  /** From 1; 0 for a pointer that is based on no argument. */
  Term argument() {
    return provenance.extract(OBJECT_BITS, ARGUMENT_BITS);
  }

  Lane with(Term otherBits) {
    return new Lane(otherBits, poison, provenance);
  }

  Lane poisonIf(Term condition) {
    return new Lane(bits, poison.or(condition), provenance);
  }
}
