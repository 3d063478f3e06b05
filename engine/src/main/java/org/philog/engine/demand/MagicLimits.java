package org.philog.engine.demand;

import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import org.philog.engine.core.Literal;

/** What earlier attempts at the magic-set transform have had to give up. It only ever grows. */
final class MagicLimits {
  /** How far a use of a relation has been weakened. */
  enum Step {
    /** It shares a copy with all uses that bind the same columns. */
    SHARED,
    /** It has copies of its own, of the relation and of what that reads. */
    APART,
    /** It binds only constants and what the head's demand gives. */
    HEAD_ONLY,
    WHOLE
  }

  /** The relations that get no copy. */
  final Set<String> whole = new HashSet<>();

  /** The only columns that are bound, for a relation in a context that had too many copies. */
  final Map<String, Set<Integer>> onlyColumns = new HashMap<>();

  private final boolean mayPart;
  private final IdentityHashMap<Literal.Atom, Step> steps = new IdentityHashMap<>();
  private final IdentityHashMap<Literal.Atom, Integer> contexts = new IdentityHashMap<>();

  /** Without {@code mayPart}, no use gets copies of its own. */
  MagicLimits(boolean mayPart) {
    this.mayPart = mayPart;
  }

  Step step(Literal.Atom use) {
    return steps.getOrDefault(use, Step.SHARED);
  }

  void weaken(Literal.Atom use) {
    Step step = step(use);
    if (step == Step.SHARED && mayPart) {
      contexts.put(use, contexts.size() + 1);
      steps.put(use, Step.APART);
    } else {
      steps.put(use, step == Step.HEAD_ONLY ? Step.WHOLE : Step.HEAD_ONLY);
    }
  }

  /** The context of the copy that a use reads, in a rule of the context {@code around}. */
  int context(Literal.Atom use, int around) {
    return contexts.getOrDefault(use, around);
  }
}
