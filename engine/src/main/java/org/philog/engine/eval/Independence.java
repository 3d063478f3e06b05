package org.philog.engine.eval;

import java.util.List;
import org.philog.engine.core.Fold;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Relation;
import org.philog.engine.core.Rule;
import org.philog.engine.core.Subsumption;
import org.philog.engine.core.Term;
import org.philog.engine.plan.Terms;
import org.philog.engine.value.SymbolTable;

/**
 * Finds the strata and relations that any thread may derive at any time. It numbers the symbols
 * that their rules name, so that this too happens in one order.
 */
final class Independence {
  private final SymbolTable symbols;

  Independence(SymbolTable symbols) {
    this.symbols = symbols;
  }

  boolean holdsFor(Stratum stratum) {
    for (Definition definition : stratum.definitions()) {
      if (!definition.sources.isEmpty()
          || definition.relation.sizeLimit() != Relation.NO_LIMIT
          || !holdsFor(definition)) {
        return false;
      }
    }
    return true;
  }

  /** Whether it holds for a relation's rules. */
  boolean holdsFor(Definition definition) {
    if (!definition.relation.latticeColumns().isEmpty()
        || !definition.relation.choiceKeys().isEmpty()) {
      return false;
    }
    for (Rule rule : definition.rules) {
      if (!holdsForTerms(rule.head().terms()) || !holdsForBody(rule.body())) {
        return false;
      }
    }
    for (Subsumption each : definition.subsumptions) {
      if (!holdsForBody(List.of(each.dominated(), each.dominating()))
          || !holdsForBody(each.body())) {
        return false;
      }
    }
    return true;
  }

  private boolean holdsForBody(List<Literal> body) {
    for (Literal literal : body) {
      if (!holdsForLiteral(literal)) {
        return false;
      }
    }
    return true;
  }

  private boolean holdsForLiteral(Literal literal) {
    if (literal instanceof Literal.Atom atom) {
      return holdsForTerms(atom.terms());
    } else if (literal instanceof Literal.Negation negation) {
      return holdsForTerms(negation.atom().terms());
    } else if (literal instanceof Literal.Comparison test) {
      return !test.comparator().readsText() && holdsForTerms(List.of(test.left(), test.right()));
    } else if (literal instanceof Literal.Range range) {
      return holdsForTerms(
          List.of(range.from(), range.to(), range.step() == null ? Term.ANY : range.step()));
    }
    Literal.Aggregate aggregate = (Literal.Aggregate) literal;
    return aggregate.fold() instanceof Fold.Builtin fold
        && fold != Fold.Builtin.SYMBOL_MIN
        && fold != Fold.Builtin.SYMBOL_MAX
        && holdsForTerms(List.of(aggregate.target()))
        && holdsForBody(aggregate.body());
  }

  private boolean holdsForTerms(List<Term> terms) {
    for (Term term : terms) {
      // A source may be at work on what the reserved symbols stand for.
      if (!Terms.isArithmetic(term)
          || (term instanceof Term.Text text && symbols.isReserved(symbols.intern(text.text())))
          || !holdsForTerms(Terms.parts(term))) {
        return false;
      }
    }
    return true;
  }
}
