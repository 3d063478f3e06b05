package org.philog.engine.plan;

import java.util.ArrayList;
import java.util.List;
import org.philog.engine.core.Comparator;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Operator;
import org.philog.engine.core.Term;
import org.philog.engine.table.PackingSink;
import org.philog.engine.value.SymbolTable;

/** What evaluating a term may do, as a set of bits. */
public final class Terms {
  /** It may stop the run. */
  static final int FAILS = 1;

  /** It costs far more than arithmetic. */
  static final int COSTLY = 2;

  /** It changes something that threads share. */
  static final int SERIAL = 4;

  /** It gives another value each time. */
  static final int COUNTS = 8;

  /** It uses the tables of records. */
  static final int RECORDS = 16;

  private Terms() {}

  /** The operands, fields or arguments. */
  public static List<Term> parts(Term term) {
    if (term instanceof Term.Operation operation) {
      return operation.operands();
    } else if (term instanceof Term.Pack pack) {
      return pack.fields();
    }
    return term instanceof Term.Call call ? call.arguments() : List.of();
  }

  /** Whether it is a variable, a wildcard or a literal value. */
  static boolean isSimple(Term term) {
    return !(term instanceof Term.Operation
        || term instanceof Term.Pack
        || term instanceof Term.Call);
  }

  /** Whether it only computes a number, and cannot fail. */
  public static boolean isArithmetic(Term term) {
    return effects(term) == 0;
  }

  static int effects(List<Term> terms) {
    int effects = 0;
    for (Term term : terms) {
      effects |= effects(term);
    }
    return effects;
  }

  static int effects(Term term) {
    int effects = effects(parts(term));
    if (term instanceof Term.Operation operation) {
      Operator operator = operation.operator();
      effects |= operator.canFail() && !dividesByConstant(operation) ? FAILS : 0;
      effects |= operator.signature().indexOf('t') >= 0 ? COSTLY : 0;
      effects |= operator == Operator.NEXT_COUNT ? COUNTS | SERIAL | COSTLY : 0;
    } else if (term instanceof Term.Pack) {
      effects |= COSTLY | RECORDS;
    } else if (term instanceof Term.Call) {
      effects |= FAILS | COSTLY | SERIAL;
    }
    return effects;
  }

  private static boolean dividesByConstant(Term.Operation operation) {
    return operation.operands().size() == 2
        && operation.operands().get(1) instanceof Term.Constant divisor
        && divisor.bits() > 0;
  }

  /** Whether a variable occurs just once, and there as a whole term or a field of records. */
  static boolean isOnlyField(List<Term> terms, String variable) {
    for (Term leaf : PackingSink.leaves(terms)) {
      if (isVariable(leaf, variable)) {
        return occurrences(terms, variable) == 1;
      }
    }
    return false;
  }

  /** How often a variable occurs, at any depth. */
  static int occurrences(List<Term> terms, String variable) {
    int count = 0;
    for (Term term : terms) {
      count += isVariable(term, variable) ? 1 : occurrences(parts(term), variable);
    }
    return count;
  }

  static boolean isVariable(Term term, String name) {
    return term instanceof Term.Variable variable && variable.name().equals(name);
  }

  /** Puts a value where a variable stands as a whole term or a field of records. */
  static List<Term> substitute(List<Term> terms, String variable, Term value) {
    List<Term> replaced = new ArrayList<>();
    for (Term term : terms) {
      replaced.add(
          term instanceof Term.Pack pack
              ? new Term.Pack(substitute(pack.fields(), variable, value))
              : isVariable(term, variable) ? value : term);
    }
    return replaced;
  }

  /** The constant that a term is, or that an equality in the body makes it; otherwise the term. */
  private static Term constantOrSelf(Term term, List<Literal> body) {
    if (term instanceof Term.Variable variable) {
      for (Literal literal : body) {
        if (literal instanceof Literal.Comparison test && test.comparator() == Comparator.EQUAL) {
          Term other =
              isVariable(test.left(), variable.name())
                  ? test.right()
                  : isVariable(test.right(), variable.name()) ? test.left() : term;
          if (other instanceof Term.Constant || other instanceof Term.Text) {
            return other;
          }
        }
      }
    }
    return term;
  }

  /** The terms of an atom, each as {@link #constantOrSelf}. */
  public static List<Term> withConstants(Literal.Atom atom, List<Literal> body) {
    List<Term> terms = new ArrayList<>(atom.terms().size());
    for (Term term : atom.terms()) {
      terms.add(constantOrSelf(term, body));
    }
    return terms;
  }

  /** The 64 bits of a term that is a constant or a text. */
  public static long valueOf(Term constant, SymbolTable symbols) {
    return constant instanceof Term.Text text
        ? symbols.intern(text.text())
        : ((Term.Constant) constant).bits();
  }
}
