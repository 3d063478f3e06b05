package org.philog.engine.demand;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.philog.engine.core.Kind;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Term;
import org.philog.engine.lower.Terms;

/**
 * Passes bindings sideways through one body. Atoms are taken in the order written, but one with a
 * bound column goes before those that have none. Negations come last.
 */
final class BindingOrder {
  /** A constant range up to this long counts as constants. */
  private static final int SHORT_RANGE = 1000;

  /** Decides what each atom reads. */
  interface Reader {
    /** The atom to read in this one's place, given what is bound before it. */
    Literal.Atom read(Literal.Atom atom, Bindings bindings, boolean mustBeComplete);

    /** Whether an atom with no bound column is worth taking values from. */
    boolean mayStartFrom(Literal.Atom atom);

    /** Whether a range of any length is. */
    boolean mayStartFromRange();
  }

  private final Reader reader;
  private final Bindings bindings;
  private final boolean inAggregate;
  private final List<Literal> body;

  /** The places of the literals that are not among the bindings. */
  private final BitSet left = new BitSet();

  private BindingOrder(List<Literal> body, Bindings bindings, boolean inAggregate, Reader reader) {
    this.reader = reader;
    this.bindings = bindings;
    this.inAggregate = inAggregate;
    this.body = new ArrayList<>(body);
    left.set(0, body.size());
  }

  /** The body, with what the reader gave in the place of each atom. */
  static List<Literal> rewrite(List<Literal> body, Bindings given, Reader reader) {
    return new BindingOrder(body, given.copy(), false, reader).rewrite();
  }

  private List<Literal> rewrite() {
    do {
      while (takeComparison()) {}
    } while (takeAtom(true) || takeAggregate() || takeAtom(false) || takeRange());
    for (int at = left.nextSetBit(0); at >= 0; at = left.nextSetBit(at + 1)) {
      body.set(at, rewritten(body.get(at)));
    }
    return body;
  }

  private boolean takeComparison() {
    int before = left.cardinality();
    for (int at = left.nextSetBit(0); at >= 0; at = left.nextSetBit(at + 1)) {
      if (body.get(at) instanceof Literal.Comparison && bindings.addIfReady(body.get(at))) {
        left.clear(at);
      }
    }
    return left.cardinality() < before;
  }

  private boolean takeAtom(boolean bound) {
    for (int at = left.nextSetBit(0); at >= 0; at = left.nextSetBit(at + 1)) {
      if (body.get(at) instanceof Literal.Atom atom
          && (bound
              ? bindings.bindsAny(atom.terms())
              : reader.mayStartFrom(atom) && !followsRange(at))) {
        Literal.Atom read = reader.read(atom, bindings, inAggregate);
        bindings.add(read, Bindings.Origin.ROWS);
        body.set(at, read);
        left.clear(at);
        return true;
      }
    }
    return false;
  }

  /** Whether a range that can be taken now is written before this place. */
  private boolean followsRange(int place) {
    for (int at = left.nextSetBit(0); at >= 0 && at < place; at = left.nextSetBit(at + 1)) {
      if (body.get(at) instanceof Literal.Range range
          && mayTake(range)
          && bindings.copy().addIfReady(range)) {
        return true;
      }
    }
    return false;
  }

  private boolean takeAggregate() {
    for (int at = left.nextSetBit(0); at >= 0; at = left.nextSetBit(at + 1)) {
      if (body.get(at) instanceof Literal.Aggregate aggregate
          && !Terms.testsAbsence(aggregate)
          && bindings.copy().addIfReady(aggregate)) {
        body.set(at, rewritten(aggregate));
        left.clear(at);
        return bindings.addIfReady(body.get(at));
      }
    }
    return false;
  }

  private boolean takeRange() {
    for (int at = left.nextSetBit(0); at >= 0; at = left.nextSetBit(at + 1)) {
      if (body.get(at) instanceof Literal.Range range
          && mayTake(range)
          && bindings.addIfReady(range)) {
        left.clear(at);
        return true;
      }
    }
    return false;
  }

  private boolean mayTake(Literal.Range range) {
    return reader.mayStartFromRange()
        || (range.kind() == Kind.NUMBER
            && range.from() instanceof Term.Constant from
            && range.to() instanceof Term.Constant to
            && Math.abs((double) to.bits() - from.bits()) <= SHORT_RANGE);
  }

  private Literal rewritten(Literal literal) {
    if (literal instanceof Literal.Atom atom) {
      return reader.read(atom, bindings, inAggregate);
    } else if (literal instanceof Literal.Negation negation) {
      return new Literal.Negation(reader.read(negation.atom(), bindings, true));
    } else if (literal instanceof Literal.Aggregate aggregate) {
      return new Literal.Aggregate(
          aggregate.result(),
          aggregate.fold(),
          aggregate.target(),
          new BindingOrder(aggregate.body(), bindings.copy(), true, reader).rewrite(),
          aggregate.outer());
    }
    return literal;
  }
}
