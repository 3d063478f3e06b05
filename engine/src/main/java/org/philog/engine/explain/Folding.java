package org.philog.engine.explain;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.philog.engine.explain.Proof.Grounds;

/**
 * Takes the hidden nodes out of trees. A private fact gives way to the public facts that it rests
 * on, and a private failure to the public facts that it lacks.
 */
final class Folding {
  /** A solver's step may rest on hundreds of facts, of which the first ones say most. */
  private static final int MOST_LIFTED = 12;

  /** The one proof of each claim. It may be left out, and must then appear where it is cited. */
  private final Map<String, Proof> proofs = new HashMap<>();

  private final Set<String> proved = new HashSet<>();

  List<Proof> fold(List<Proof> trees) {
    trees.forEach(this::remember);
    return premises(trees);
  }

  private void remember(Proof proof) {
    if (isCited(proof)) {
      proofs.putIfAbsent(proof.claim(), proof);
    }
    proof.premises().forEach(this::remember);
  }

  /** Whether later nodes say "as above" for it. */
  private static boolean isCited(Proof proof) {
    return proof.grounds() == Grounds.RULE
        || proof.grounds() == Grounds.PROVIDER
        || proof.grounds() == Grounds.EQUIVALENCE;
  }

  private Proof folded(Proof node) {
    Proof proof =
        node.grounds() == Grounds.REPEATED ? proofs.getOrDefault(node.claim(), node) : node;
    return isCited(proof) && !proved.add(proof.claim())
        ? Proof.leaf(proof.claim(), Grounds.REPEATED)
        : new Proof(
            proof.claim(),
            proof.grounds(),
            proof.rule(),
            proof.symbols(),
            premises(proof.premises()));
  }

  private List<Proof> premises(List<Proof> all) {
    Lifted held = new Lifted();
    all.stream()
        .filter(premise -> !premise.isHidden())
        .forEach(premise -> held.claims.add(premise.claim()));
    Proof failure = null;
    for (Proof premise : all) {
      if (!premise.isHidden()) {
        held.shown.add(folded(premise));
      } else if (premise.grounds().fails()) {
        failure = premise;
      } else {
        held.lift(premise);
      }
    }
    if (failure != null) {
      Lifted lacked = new Lifted();
      lacked.liftFailures(failure);
      held.shown.add(new Proof("", Grounds.FOLDED_FAILURE, null, List.of(), lacked.shown));
    } else if (all.stream().anyMatch(Proof::isHidden)) {
      held.shown.add(new Proof("", Grounds.FOLDED, null, List.copyOf(held.symbols), List.of()));
    }
    // A rule's alternatives may differ only in what is hidden.
    return all.stream().allMatch(each -> each.grounds() == Grounds.FAILING_RULE)
        ? held.shown.stream().distinct().toList()
        : held.shown;
  }

  /** The premises of one node, with those that were found under hidden ones. */
  private final class Lifted {
    final List<Proof> shown = new ArrayList<>();
    final Set<String> claims = new HashSet<>();
    final Set<Long> symbols = new LinkedHashSet<>();
    private int count;

    void lift(Proof hidden) {
      symbols.addAll(hidden.symbols());
      for (Proof premise : hidden.premises()) {
        if (premise.isHidden()) {
          lift(premise);
        } else if (premise.grounds() != Grounds.CONDITION) {
          show(premise);
        }
      }
    }

    void liftFailures(Proof hidden) {
      for (Proof premise : hidden.premises()) {
        if (premise.isHidden() || premise.grounds() == Grounds.FAILING_RULE) {
          liftFailures(premise);
        } else if (premise.grounds() == Grounds.MISSING
            || premise.grounds() == Grounds.MISSING_CUT) {
          show(premise);
        }
      }
    }

    private void show(Proof fact) {
      if (count < MOST_LIFTED && claims.add(fact.claim())) {
        count++;
        shown.add(folded(fact));
      }
    }
  }
}
