package org.philog.proof.encode;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.philog.ir.Argument;
import org.philog.ir.Attribute;
import org.philog.ir.AttributeSet;
import org.philog.ir.Function;
import org.philog.proof.smt.Term;
import org.philog.proof.smt.Terms;
import org.philog.proof.smt.Undecided;

/** What a function's attributes promise of its own behaviour. To break a promise is undefined. */
final class Promises {
  /** Promises that the function's own instructions are checked against. */
  private static final Set<String> ON_MEMORY =
      Attributes.words(
          """
          memory readnone readonly writeonly argmemonly inaccessiblememonly
          inaccessiblemem_or_argmemonly
          """);

  /** Promises that only a call can break, in a function without loops or atomic accesses. */
  private static final Set<String> ON_CALLS =
      Attributes.words("nounwind willreturn mustprogress nofree nosync norecurse nocallback");

  private static final Set<String> ON_POINTERS =
      Attributes.words("nocapture captures noalias readnone readonly writeonly nofree");

  private final Terms terms;
  private final Function function;
  private final MemoryEffects effects;

  /** The promises that bind callees too. */
  final Set<String> onCalls = new TreeSet<>();

  Promises(Execution run, Function function) {
    this.terms = run.terms;
    this.function = function;
    effects = MemoryEffects.of(function.attributes());
    for (Attribute attribute : function.attributes().all()) {
      String name = attribute.name();
      boolean flushes = name.startsWith("denormal") && !attribute.argument().matches("(ieee,?)+");
      if (flushes || name.equals("null_pointer_is_valid") || name.equals("strictfp")) {
        throw Undecided.notModelled(name);
      }
      if (ON_MEMORY.contains(name) || ON_CALLS.contains(name)) {
        onCalls.add(attribute.text());
      } else if (!Attributes.isHint(attribute) && !name.equals("noreturn")) {
        run.perhapsUndefinedIf(terms.truth(true), name);
      }
    }
    check(run, function.resultAttributes(), Set.of());
    for (Argument argument : function.arguments()) {
      check(run, argument.attributes(), ON_POINTERS);
    }
  }

  private void check(Execution run, AttributeSet attributes, Set<String> modelled) {
    for (Attribute attribute : attributes.all()) {
      String name = attribute.name();
      if (List.of("byval", "inalloca", "preallocated").contains(name)) {
        throw Undecided.notModelled(name);
      }
      if (!Attributes.OF_VALUES.contains(name)
          && !Attributes.OF_PASSING.contains(name)
          && !Attributes.isHint(attribute)
          && !modelled.contains(name)) {
        run.perhapsUndefinedIf(terms.truth(true), name);
      }
    }
  }

  /** What is promised of the pointers that are based on an argument. */
  Set<String> on(int argument) {
    Set<String> promises = new TreeSet<>();
    for (Attribute attribute : function.argument(argument).attributes().all()) {
      if (ON_POINTERS.contains(attribute.name())) {
        promises.add(attribute.text());
      }
    }
    return promises;
  }

  /** Whether it matters to a callee which argument a pointer is based on, if any. */
  boolean tellsArgumentsApart() {
    return effects.onArguments() != effects.onOther();
  }

  /** Whether an access of one {@link MemoryEffects} kind through this pointer breaks a promise. */
  Term forbids(Lane pointer, int kind) {
    return pointer
        .argument()
        .eq(0)
        .select(
            terms.truth((effects.onOther() & kind) == 0),
            terms.truth((effects.onArguments() & kind) == 0))
        .or(isBasedOn(pointer, each -> (MemoryEffects.access(each.attributes()) & kind) == 0));
  }

  Term isUncaptured(Lane pointer) {
    return isBasedOn(
        pointer, each -> each.attributes().has("nocapture") || each.attributes().has("captures"));
  }

  Term isUnaliased(Lane pointer) {
    return isBasedOn(pointer, each -> each.attributes().has("noalias"));
  }

  Term isBasedOn(Lane pointer, Predicate<Argument> test) {
    Term any = terms.truth(false);
    for (Argument argument : function.arguments()) {
      if (test.test(argument)) {
        any = any.or(pointer.argument().eq(argument.index() + 1L));
      }
    }
    return any;
  }

  boolean anyArgumentHas(String attribute) {
    return function.arguments().stream().anyMatch(each -> each.attributes().has(attribute));
  }
}
