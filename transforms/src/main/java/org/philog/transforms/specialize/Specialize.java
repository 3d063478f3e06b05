package org.philog.transforms.specialize;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Analysis;
import org.philog.analysis.Facts;
import org.philog.analysis.Row;
import org.philog.analysis.cost.Binding;
import org.philog.analysis.cost.CloneCosts;
import org.philog.analysis.cost.CloneCounts;
import org.philog.analysis.cost.Folding;
import org.philog.analysis.cost.FunctionBodies;
import org.philog.analysis.targets.Targets;
import org.philog.ir.Argument;
import org.philog.ir.Block;
import org.philog.ir.Call;
import org.philog.ir.Constant;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.edit.Substitution;
import org.philog.policy.Specialization;
import org.philog.transforms.Pass;
import org.philog.transforms.PassContext;
import org.philog.transforms.choice.Decision;

/**
 * Turns {@code call @sort(ptr %v, ptr @less)} into {@code call @sort.specialized.1(ptr %v, ptr
 * @less)}, where the clone is {@code @sort} with {@code @less} for its second parameter, folded.
 *
 * <p>Legal because every run of such a call passes that constant, and the rules have shown that the
 * body is the one that runs and may exist twice. The clone keeps all parameters and attributes, so
 * the call's ABI, {@code musttail} and variable arguments are untouched. No constant is undef or
 * poison. Only direct calls are redirected, so function addresses compare as before.
 *
 * <p>A round makes one generation of clones. The first looks at every call; a later one only at the
 * calls in and to the newest clones, and analyses only the functions at their ends.
 */
public final class Specialize implements Pass {
  /** In a module of more instructions, computed constants are left for {@code sccp} to write. */
  private static final int MOST_FOR_LATTICE = 50_000;

  /** In a module of more, trip counts are guessed: to derive them would take a third longer. */
  private static final int MOST_FOR_TRIPS = 10_000;

  private final List<Function> newest = new ArrayList<>();
  private final Set<Call> fresh = new LinkedHashSet<>();
  private @Nullable Known known;

  /** What the first round learns of the whole module, and later ones add to. */
  private record Known(FunctionBodies structure, CloneCosts costs, Growth growth, Clones clones) {}

  @Override
  public List<String> needs() {
    List<String> needs = new ArrayList<>(FunctionBodies.NEEDS);
    needs.add("philog.written_site");
    return needs;
  }

  /** This also bounds a recursion that passes a new constant each time. */
  @Override
  public int maxRounds() {
    return CloneCosts.CHAIN_DEPTH + 1;
  }

  @Override
  public boolean round(PassContext context) {
    Offers offers;
    if (known == null) {
      context.chooser().prepare();
      Facts facts = derive(context.analysis());
      List<Row> sites = new ArrayList<>(facts.relation("written_site"));
      // Only here: in a clone, what follows from its constants is written.
      long instructions = Function.instructionsIn(context.module().definitions());
      if (instructions <= MOST_FOR_LATTICE) {
        sites.addAll(facts.relation("computed_site"));
      }
      if (sites.isEmpty()) {
        return false;
      }
      FunctionBodies structure = new FunctionBodies(facts);
      readEphemeral(structure, facts.functions(), context);
      if (instructions <= MOST_FOR_TRIPS) {
        structure.readTrips(facts);
      }
      CloneCosts costs = new CloneCosts(Targets.of(facts), structure);
      Clones clones = new Clones(context.chooser().names(), new CloneCounts(costs));
      known = new Known(structure, costs, new Growth(context.module(), costs), clones);
      offers = new Offers(sites, structure, costs, null);
    } else {
      Set<Function> scope = endsOfFreshCalls();
      scope.addAll(newest);
      Facts facts = derive(context.analysis(scope));
      known.structure().read(facts);
      readEphemeral(known.structure(), newest, context);
      known.costs().forgetCallCounts();
      offers = new Offers(facts.relation("written_site"), known.structure(), known.costs(), fresh);
    }
    newest.clear();
    fresh.clear();
    choose(offers, known, context);
    shareClones(known.clones());
    known.clones().settleCounts();
    context.count("clones", newest.size());
    context.count("functions removed", DeadFunctions.remove(known.clones().involved()));
    for (Function clone : List.copyOf(newest)) {
      if (!clone.isPlaced()) {
        newest.remove(clone);
      }
    }
    return !endsOfFreshCalls().isEmpty();
  }

  private Facts derive(Analysis analysis) {
    analysis.derive(needs());
    return analysis.library();
  }

  /** Few functions have assumptions, and only they are analysed for them. */
  private static void readEphemeral(
      FunctionBodies structure, List<Function> among, PassContext context) {
    Function assume = context.module().function("llvm.assume");
    Set<Function> assuming = new HashSet<>();
    for (Instruction call : assume == null ? List.<Instruction>of() : assume.users()) {
      assuming.add(call.function());
    }
    assuming.retainAll(new HashSet<>(among));
    if (!assuming.isEmpty()) {
      structure.readEphemeral(context.analysis(assuming).library());
    }
  }

  private void choose(Offers offers, Known known, PassContext context) {
    known.growth().measure();
    List<Offer> offered = offers.list();
    List<Specialization> candidates = new ArrayList<>();
    for (Offer offer : offered) {
      candidates.add(offers.describe(offer, known.growth(), context.chooser().names()));
    }
    for (Decision decision : context.chooser().choose(candidates)) {
      Offer offer = offered.get(decision.index()).remaining();
      Function clone = cloneFor(offer, decision, known);
      if (clone == null) {
        continue;
      }
      for (Call site : offer.sites()) {
        known.clones().redirect(site, clone);
        for (Argument argument : offer.binding().arguments()) {
          Substitution.setOperand(site, argument.index(), offer.binding().constant(argument));
        }
        if (hasMoreToGive(site, offer.binding(), known)) {
          fresh.add(site);
        }
      }
      context.count("calls redirected", offer.sites().size());
      decision.applied();
    }
  }

  /** Whether a call passes another constant that would save something in a clone of its clone. */
  private static boolean hasMoreToGive(Call site, Binding done, Known known) {
    for (Argument argument : done.function().arguments()) {
      if (done.get(argument) == null
          && site.argument(argument.index()) instanceof Constant constant
          && known.structure().canSpecialize(argument)
          && known.costs().estimate(Binding.of(argument, constant)).savings() > 0) {
        return true;
      }
    }
    return false;
  }

  /** Null if the decision is overruled. */
  private @Nullable Function cloneFor(Offer offer, Decision decision, Known known) {
    if (offer.sites().isEmpty()) {
      decision.overruled("superseded");
      return null;
    }
    Function clone = known.clones().find(offer.binding());
    if (clone != null) {
      return clone;
    }
    // Earlier clones may have taken the other calls, so that this one now replaces the original.
    long size = Offers.growth(offer, offer.replacesOriginal(), known.costs());
    if (!known.growth().fits(size, decision.verdict().growthLimit())) {
      decision.overruled(Decision.OVER_LIMIT);
      return null;
    }
    Folding folding = known.costs().fold(offer.binding());
    if (!known.growth().admit(offer, folding, size)) {
      decision.overruled(Decision.OVER_BOUND);
      return null;
    }
    clone = known.clones().make(offer.binding(), folding);
    newest.add(clone);
    return clone;
  }

  /** Calls in new clones may now pass the constants of a clone that exists, perhaps their own. */
  private void shareClones(Clones clones) {
    for (Function clone : newest) {
      for (Block block : clone.blocks()) {
        for (Instruction instruction : block) {
          if (instruction instanceof Call call) {
            clones.reuseFor(call);
            fresh.add(call);
          }
        }
      }
    }
  }

  /** Both ends of those fresh calls that still pass a constant to a parameter in use. */
  private Set<Function> endsOfFreshCalls() {
    Set<Function> ends = new LinkedHashSet<>();
    for (Call call : fresh) {
      Function callee = call.isPlaced() ? call.calledFunction() : null;
      if (callee != null && call.function().isPlaced()) {
        for (Argument argument : callee.arguments()) {
          if (call.argument(argument.index()) instanceof Constant && argument.hasUses()) {
            ends.add(call.function());
            ends.add(callee);
          }
        }
      }
    }
    return ends;
  }
}
