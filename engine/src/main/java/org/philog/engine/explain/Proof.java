package org.philog.engine.explain;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Location;

/**
 * One node of an explanation.
 *
 * @param claim a fact or condition, as a rule would spell it
 * @param rule the rule behind the node, for the grounds that have one
 * @param symbols the symbols among the fact's columns
 * @param isHidden whether it is yet to be folded away
 */
public record Proof(
    String claim,
    Grounds grounds,
    @Nullable Location rule,
    List<Long> symbols,
    List<Proof> premises,
    boolean isHidden) {
  Proof(
      String claim,
      Grounds grounds,
      @Nullable Location rule,
      List<Long> symbols,
      List<Proof> premises) {
    this(claim, grounds, rule, symbols, premises, false);
  }

  /** Why a claim holds or fails. */
  public enum Grounds {
    /** The rule derives it from the premises. */
    RULE,
    /** It came from a fact file or the extractor. */
    INPUT,
    /** A provider computed it. The premises are what it read about the same thing. */
    PROVIDER,
    /** The premises link its two columns, in an equivalence. */
    EQUIVALENCE,
    /** It is the join of what the rules gave a lattice. */
    JOIN,
    /** A negation, aggregate or comparison that is true. */
    CONDITION,
    /** It holds, and an earlier node shows why. */
    REPEATED,
    /** It holds, and the tree is cut here. */
    CUT,
    /** No row matches. Each premise is a rule that could have given one. */
    MISSING,
    /** No row matches, and the tree is cut here. */
    MISSING_CUT,
    /** The rule gets as far as its last premise, which fails. */
    FAILING_RULE,
    /** The rule gives it, but a choice, subsumption, lattice or size limit kept it out. */
    DISPLACED,
    /** A negation, aggregate or comparison that is false. */
    FALSE_CONDITION,
    /** Stands for private steps that hold. Its symbols are those of their facts. */
    FOLDED,
    /** Stands for a private step that fails. The premises are public facts that it lacks. */
    FOLDED_FAILURE;

    public boolean fails() {
      return this == MISSING
          || this == MISSING_CUT
          || this == FALSE_CONDITION
          || this == FOLDED_FAILURE;
    }
  }

  Proof hiddenIf(boolean hides) {
    return new Proof(claim, grounds, rule, symbols, premises, hides);
  }

  static Proof leaf(String claim, Grounds grounds) {
    return new Proof(claim, grounds, null, List.of(), List.of());
  }
}
