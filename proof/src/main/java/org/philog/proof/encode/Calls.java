package org.philog.proof.encode;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.philog.ir.Attribute;
import org.philog.ir.Call;
import org.philog.ir.Flag;
import org.philog.ir.Function;
import org.philog.ir.Type;
import org.philog.proof.smt.Term;
import org.philog.proof.smt.Terms;
import org.philog.proof.smt.Undecided;

/**
 * Calls of functions, whose bodies are not looked at. The two sides must make the same calls in the
 * same order, so what a call does is a function of its place in that order.
 */
final class Calls {
  /** Functions that a compiler may know, and so remove or replace. */
  private static final Pattern LIBRARY =
      Pattern.compile(
          "__.*|_Z[nd][wal].*|(str|stp|mem|wcs|wmem).*|b(cmp|copy|zero)|.*(alloc|printf|scanf|memalign).*"
              + "|(re)?allocf|free|f?(put|get)(s|c|char)(_unlocked)?|f(write|read)(_unlocked)?"
              + "|(ffs|fls|abs|ato[if]?)l{0,2}|l{1,2}abs|is(digit|ascii)|toascii|[hn]to[hn][ls]|_?exit|abort"
              + "|(a?(sin|cos|tan)h?|atan2|exp(2|10|m1)?|log(2|10|1p|b)?|pow|sqrt|cbrt|[fc]abs|floor|ceil"
              + "|trunc|round(even)?|rint|nearbyint|fmin|fmax|fmod|fdim|copysign|ldexp|frexp|hypot|erf"
              + "|remainder|nan)[fl]?");

  /** Promises that do not keep a callee from being seen to run. */
  private static final Set<String> HARMLESS = Set.of("nounwind", "nofree");

  /**
   * A call as others see it.
   *
   * @param signature what must be the same on both sides
   * @param promises what the caller takes for granted, of which the target may not take more
   * @param memory the version of memory that the callee sees, or -1 if it sees none
   */
  record Event(
      Term isMade,
      Term number,
      String name,
      String signature,
      Set<String> promises,
      List<Lane> operands,
      int memory,
      Map<Term, Term> endedSlots) {}

  private final Execution run;
  private final Terms terms;
  private final World world;
  private final Memory memory;
  private final Attributes attributes;
  private final Promises own;
  private Term next;

  final List<Event> events = new ArrayList<>();

  /** How many calls are made. */
  Term count;

  Calls(Execution run, Memory memory, Attributes attributes, Promises own) {
    this.run = run;
    this.terms = run.terms;
    this.world = run.world;
    this.memory = memory;
    this.attributes = attributes;
    this.own = own;
    next = terms.constant(Memory.CALL_BITS, 0);
    count = next;
  }

  /** Those of the call and those of its callee; of the result if {@code index} is -1. */
  static List<Attribute> attributesOf(Call call, int index) {
    Function callee = call.calledFunction();
    List<Attribute> all =
        new ArrayList<>(
            (index < 0 ? call.resultAttributes() : call.argumentAttributes(index)).all());
    if (callee != null && index < callee.arguments().size()) {
      all.addAll(
          (index < 0 ? callee.resultAttributes() : callee.argument(index).attributes()).all());
    }
    return all;
  }

  /** {@code llvm.trap}, which is seen to happen and reads nothing. */
  void trap() {
    record("@llvm.trap", "trap", Set.of(), List.of(), -1);
    run.running = run.running.and(run.reached.not());
  }

  List<Lane> call(Call call, Lane target, List<List<Lane>> arguments) {
    Function callee = call.calledFunction();
    String name = call.callee().reference();
    if (call.hasAttribute("returns_twice") || !call.bundles().isEmpty()) {
      throw Undecided.notModelled("a call with operand bundles or returns_twice");
    }
    if (own.anyArgumentHas("noalias")) {
      throw Undecided.notModelled("a call in a function with a noalias argument");
    }
    Lane address = run.wellDefined(target);
    run.undefinedIf(address.bits().eq(0));
    List<Lane> operands = new ArrayList<>(List.of(Lane.of(address.bits())));
    arguments.forEach(operands::addAll);
    StringBuilder signature = new StringBuilder(call.callingConvention());
    Set<String> promises = promises(call, signature);
    MemoryEffects effects = MemoryEffects.of(call.attributes());
    effects = callee == null ? effects : effects.and(MemoryEffects.of(callee.attributes()));
    int access = effects.onArguments() | effects.onOther();
    doubt(call, promises);

    Term number = next;
    // If it unwinds, the caller's caller sees memory, whatever the callee itself can read.
    boolean isBlind = access == 0 && call.hasAttribute("nounwind");
    record(name, signature.toString(), promises, operands, isBlind ? -1 : memory.version());
    memory.hasCalls = true;
    if ((access & MemoryEffects.WRITE) != 0) {
      memory.clobber(number);
    }
    // An allocator's own records are inaccessible memory, so a write to that may be a free.
    if (((access | effects.onInaccessible()) & MemoryEffects.WRITE) != 0
        && !call.hasAttribute("nofree")) {
      memory.mayFree(number);
    }
    boolean mustReturn = call.hasAttribute("willreturn") && call.hasAttribute("nounwind");
    Term returns = mustReturn ? terms.truth(true) : terms.function("returns", Term.BOOLEAN, number);
    run.running = run.running.and(run.reached.implies(returns));
    run.undefinedIf(terms.truth(call.hasAttribute("noreturn")));
    if (own.anyArgumentHas("dereferenceable")) {
      for (List<World.Input> argument : world.arguments) {
        for (World.Input input : argument) {
          Term isFreed = terms.function("frees", Term.BOOLEAN, number, input.lane().object());
          run.doubtIf(isFreed, "freeing a dereferenceable argument");
        }
      }
    }
    return attributes.apply(attributesOf(call, -1), call.type(), result(call.type(), number));
  }

  private Set<String> promises(Call call, StringBuilder signature) {
    Set<String> promises = new TreeSet<>();
    for (int i = -1; i < call.argumentCount(); i++) {
      Set<String> passing = new TreeSet<>();
      for (Attribute attribute : attributesOf(call, i)) {
        String name = attribute.name();
        if (List.of("byval", "inalloca", "preallocated").contains(name)) {
          throw Undecided.notModelled(name);
        } else if (Attributes.OF_PASSING.contains(name)) {
          passing.add(name);
        } else if (!Attributes.OF_VALUES.contains(name) && !Attributes.isHint(attribute)) {
          promises.add(attribute.text() + (i < 0 ? " on the result" : " on argument " + i));
        }
      }
      Type type = i < 0 ? call.type() : call.argument(i).type();
      signature.append(world.shapes.signature(type)).append(passing);
    }
    signature.append(
        call.functionType().isVariadic() ? call.functionType().parameters().size() : "");
    Function callee = call.calledFunction();
    List<Attribute> all = new ArrayList<>(call.attributes().all());
    all.addAll(callee == null ? List.of() : callee.attributes().all());
    for (Attribute attribute : all) {
      if (!Attributes.isHint(attribute) && !attribute.name().equals("noreturn")) {
        promises.add(attribute.text());
      }
    }
    if (world.allocations.hasEscapedSlots && (call.has(Flag.TAIL) || call.has(Flag.MUSTTAIL))) {
      promises.add("tail");
    }
    return promises;
  }

  private void doubt(Call call, Set<String> promises) {
    Function callee = call.calledFunction();
    if (callee == null || !callee.functionType().equals(call.functionType())) {
      run.doubt("an indirect call");
    } else if (!callee.isDeclaration() || LIBRARY.matcher(callee.name()).matches()) {
      run.doubt("what " + callee.reference() + " does");
    } else if (!callee.callingConvention().equals(call.callingConvention())) {
      run.doubt("a call by the wrong convention");
    }
    Stream.concat(promises.stream(), own.onCalls.stream())
        .filter(promise -> !HARMLESS.contains(promise))
        .forEach(promise -> run.doubt("a call under " + promise));
    if (own.onCalls.contains("nofree") && !call.hasAttribute("nofree")) {
      run.doubt("a call under nofree");
    }
    if (world.allocations.hasEscapedSlots) {
      run.doubt("a stack slot that escapes");
    }
  }

  private void record(
      String name, String signature, Set<String> promises, List<Lane> operands, int version) {
    events.add(
        new Event(
            run.active(), next, name, signature, promises, operands, version, memory.endedSlots()));
    count = run.active().select(next.add(1), count);
    next = run.reached.select(next.add(1), next);
  }

  private List<Lane> result(Type type, Term number) {
    List<Lane> lanes = new ArrayList<>();
    for (Shapes.Part part : world.shapes.parts(type)) {
      int width = world.shapes.width(part.type());
      Term[] key = {number, number.constant(lanes.size())};
      Term poison = terms.function("result_poison", Term.BOOLEAN, key);
      Lane lane = new Lane(terms.function("result" + width, width, key), poison);
      if (part.type().isPointer()) {
        Term object = terms.function("result_object", Lane.OBJECT_BITS, key);
        lane = world.pointer(lane, world.allocations.visible(object), 0);
      }
      Lane undef = new Lane(run.undef(width, "result " + lanes.size()), poison);
      lanes.add(Lane.select(world.isUndef("result_undef", key), undef, lane));
    }
    return lanes;
  }
}
