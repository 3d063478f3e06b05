package org.philog.proof.encode;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.philog.ir.Argument;
import org.philog.ir.AttributeSet;
import org.philog.ir.DataLayout;
import org.philog.ir.Function;
import org.philog.ir.GlobalValue;
import org.philog.proof.smt.Term;
import org.philog.proof.smt.Terms;
import org.philog.proof.smt.Undecided;

/**
 * The formula that says a target function does not refine a source function: on some input the
 * source is always defined, and the target is undefined or does what the source cannot. The scheme
 * follows Lopes and others, "Alive2: Bounded Translation Validation for LLVM" (PLDI 2021).
 */
public final class Refinement {
  private static final int MOST_LISTED_BYTES = 64;

  private final Function function;
  private final World world;
  private final Terms terms;
  private final Encoder source;
  private final Encoder target;
  private final List<Memory.Place> places;
  private final Counterexample counterexample;
  private final Term violation;

  /**
   * Encodes both functions.
   *
   * @throws Undecided if they use what is not modelled
   */
  public Refinement(Function before, Function after, Undefs undefs) {
    function = before;
    checkInterfaces(before, after);
    world = new World(before, after, undefs);
    terms = world.terms;
    source = new Encoder(world, before, true);
    target = new Encoder(world, after, false);
    source.encode();
    target.encode();
    if (!before.module().equals(after.module())) {
      doubtContext(before);
    }
    Term hasNewTags = target.tags.exceeds(source.tags);
    target.run.undefined = target.run.undefined.or(hasNewTags);
    if (!hasNewTags.isFalse()) {
      world.doubts.add(new Doubt(hasNewTags, "!tbaa"));
    }
    places = places();

    Term returns = source.run.running.and(target.run.running);
    Term sameCalls = sameCalls();
    Term sameResult = returns.implies(refines(source.result, target.result));
    Term sameMemory =
        returns.implies(sameMemory(source.memory.version(), target.memory.version(), false));
    Term agrees = sameCalls.and(sameResult).and(sameMemory);
    if (source.run.hasChoices) {
      // A second look tells a frozen value, which stays the same, from undef, which need not.
      agrees = agrees.and(terms.copy(List.of(agrees), variable -> variable).get(0));
    }
    violation = source.run.undefined.not().and(target.run.undefined.or(agrees.not()));
    counterexample =
        new Counterexample(before, world, source, target, sameCalls, sameResult, sameMemory);
  }

  private static void checkInterfaces(Function before, Function after) {
    DataLayout layout = before.module().dataLayout();
    if (!layout.toString().equals(after.module().dataLayout().toString())) {
      throw new Undecided("the modules have different data layouts");
    }
    if (!signature(before, new Shapes(layout)).equals(signature(after, new Shapes(layout)))) {
      throw new Undecided("the functions have different signatures");
    }
  }

  private static List<Object> signature(Function function, Shapes shapes) {
    List<Object> parts = new ArrayList<>();
    parts.add(function.callingConvention() + function.functionType().isVariadic());
    parts.add(shapes.signature(function.resultType()) + passing(function.resultAttributes()));
    for (Argument argument : function.arguments()) {
      parts.add(shapes.signature(argument.type()) + passing(argument.attributes()));
    }
    return parts;
  }

  private static String passing(AttributeSet attributes) {
    return Attributes.OF_PASSING.stream().filter(attributes::has).toList().toString();
  }

  /**
   * A pass over a module may use what it knows of a local function's callers, or of a local global.
   */
  private void doubtContext(Function before) {
    Term always = terms.truth(true);
    if (before.linkage().isLocal()) {
      world.doubts.add(new Doubt(always, "what the callers of " + before.reference() + " pass"));
    }
    for (GlobalValue global : world.allocations.globals()) {
      if (global.linkage().isLocal() && Allocations.contents(global) == null) {
        world.doubts.add(new Doubt(always, "how the module uses " + global.reference()));
      }
    }
  }

  /** The bytes in which the two memories can differ. */
  private List<Memory.Place> places() {
    Set<Memory.Place> listed = new LinkedHashSet<>();
    boolean isComplete = !world.allocations.hasEscapedSlots;
    for (Encoder side : List.of(source, target)) {
      for (Memory.Access access : side.memory.accesses) {
        Lane pointer = access.pointer();
        Term size = access.size();
        if (access.kind() != MemoryEffects.WRITE
            || Allocations.isHidden(pointer.object()).isTrue()) {
          continue;
        }
        if (!size.ule(size.constant(MOST_LISTED_BYTES)).isTrue() || !size.isConstant()) {
          if (source.run.hasChoices) {
            throw Undecided.notModelled("a long write together with freeze or a NaN");
          }
          isComplete = false;
          continue;
        }
        for (int i = 0; i < size.value().intValue(); i++) {
          listed.add(new Memory.Place(pointer.object(), pointer.bits().add(i)));
        }
      }
    }
    // One byte that the solver picks stands for all, unless the source could choose to suit it.
    boolean chooses = source.run.hasChoices || source.memory.storesUndef;
    if (listed.isEmpty() ? isComplete : isComplete && chooses) {
      return List.copyOf(listed);
    }
    List<Memory.Place> all = new ArrayList<>(chooses ? listed : Set.of());
    all.add(
        new Memory.Place(
            world.unknown(Lane.OBJECT_BITS, "object"),
            world.unknown(world.layout.pointerBits(0), "address")));
    return all;
  }

  private Term sameMemory(int before, int after, boolean isAtCall) {
    Term same = terms.truth(true);
    for (Memory.Place place : places) {
      Term isUnseen =
          isAtCall ? Allocations.isHidden(place.object()) : Allocations.isSlot(place.object());
      Memory.Cell a = source.memory.read(before, place);
      Memory.Cell b = target.memory.read(after, place);
      if (!a.equals(b)) {
        Term refines =
            a.isUndef()
                .select(
                    a.lane().poison().or(b.lane().poison().not()),
                    refines(a.lane(), b.lane().poisonIf(b.isUndef())));
        same = same.and(isUnseen.or(refines));
      } else {
        same = same.and(isUnseen.or(a.lane().poison()).or(keepsPromises(a.lane(), b.lane())));
      }
    }
    return same;
  }

  private Term sameCalls() {
    if (!target.calls.events.isEmpty()) {
      for (String promise : target.promises.onCalls) {
        if (!source.promises.onCalls.contains(promise)) {
          throw Undecided.notModelled("adding " + promise + " to a function with calls");
        }
      }
    }
    Term same = source.calls.count.eq(target.calls.count);
    for (Calls.Event b : target.calls.events) {
      Term matched = terms.truth(false);
      for (Calls.Event a : source.calls.events) {
        Term paired = a.isMade().and(a.number().eq(b.number()));
        if (paired.isFalse() || !a.signature().equals(b.signature())) {
          continue;
        }
        if (!a.promises().containsAll(b.promises())) {
          world.doubts.add(new Doubt(paired.and(b.isMade()), "a new attribute on " + b.name()));
          continue;
        }
        Term alike = paired.and(refines(a.operands(), b.operands()));
        if (a.memory() >= 0) {
          alike = alike.and(sameMemory(a.memory(), b.memory() < 0 ? 0 : b.memory(), true));
        }
        for (Map.Entry<Term, Term> slot : b.endedSlots().entrySet()) {
          Term wasEnded = a.endedSlots().getOrDefault(slot.getKey(), terms.truth(false));
          alike = alike.and(slot.getValue().implies(wasEnded));
        }
        matched = matched.or(alike);
      }
      same = same.and(b.isMade().implies(matched));
    }
    return same;
  }

  private Term refines(List<Lane> before, List<Lane> after) {
    Term all = terms.truth(true);
    for (int i = 0; i < before.size(); i++) {
      all = all.and(refines(before.get(i), after.get(i)));
    }
    return all;
  }

  /** Anything refines poison, and a pointer to an object refines the same address without one. */
  private Term refines(Lane before, Lane after) {
    Term reaches = before.object().eq(0).or(before.object().eq(after.object()));
    Term same = before.bits().eq(after.bits()).and(reaches).and(after.poison().not());
    return before.poison().or(same).and(after.poison().or(keepsPromises(before, after)));
  }

  /**
   * Once a pointer is out, other code may break what was promised of its argument. So the target
   * may give out a pointer under promises only where the source gives it out under them too.
   */
  private Term keepsPromises(Lane before, Lane after) {
    Term sameArgument = before.argument().eq(after.argument());
    Term isBound =
        target.promises.isBasedOn(after, each -> !target.promises.on(each.index()).isEmpty());
    Term isNew =
        target.promises.isBasedOn(
            after,
            each ->
                !source.promises.on(each.index()).containsAll(target.promises.on(each.index())));
    boolean tellsApart = target.promises.tellsArgumentsApart() && target.memory.hasCalls;
    Term keeps = isNew.not().and(isBound.or(terms.truth(tellsApart)).implies(sameArgument));
    Term wasBound =
        source.promises.isBasedOn(before, each -> !source.promises.on(each.index()).isEmpty());
    Term isOpen = keeps.not().or(wasBound);
    if (!isOpen.isFalse()) {
      world.doubts.add(new Doubt(isOpen, "giving out a pointer that has attributes"));
    }
    Term isSlot = Allocations.isSlot(before.object()).and(before.poison().not());
    if (!isSlot.isFalse()) {
      world.doubts.add(new Doubt(isSlot, "the address of a stack slot"));
    }
    return keeps;
  }

  /**
   * Holds, for all values of its universal variables, where the target may not refine the source.
   */
  public Term violation() {
    return violation;
  }

  public List<Doubt> doubts() {
    return world.doubts;
  }

  /** What holds of the objects in a formula; if strict, also that none of them overlap. */
  public Term axioms(Term formula, boolean isStrict) {
    return world.allocations.axioms(formula, isStrict);
  }

  /** Values that the source's choices may have to match. */
  public List<Term> hints() {
    List<Lane> lanes = new ArrayList<>(target.result);
    target.calls.events.forEach(event -> lanes.addAll(event.operands()));
    return lanes.stream().map(Lane::bits).distinct().toList();
  }

  /** Whether {@code undef} from outside has any way into the formula. */
  public boolean hasInputs(Undefs from) {
    return from == Undefs.ARGUMENTS
        ? function.arguments().stream().anyMatch(each -> !each.attributes().has("noundef"))
        : Stream.of(source, target)
            .anyMatch(side -> side.memory.hasCalls || !side.memory.accesses.isEmpty());
  }

  public Counterexample counterexample() {
    return counterexample;
  }
}
