package org.philog.engine.souffle;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Comparator;
import org.philog.engine.core.Fold;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Location;
import org.philog.engine.core.Rule;
import org.philog.engine.core.Subsumption;
import org.philog.engine.core.Term;
import org.philog.engine.lower.Terms;
import org.philog.engine.schema.Type;
import org.philog.engine.source.ProgramException;
import org.philog.engine.syntax.Strings;

/** Prints one lowered rule in Soufflé's syntax, on one line. */
final class RulePrinter {
  private static final Set<String> INFIX =
      Set.of(
          "+", "-", "*", "/", "%", "^", "band", "bor", "bxor", "bshl", "bshr", "bshru", "land",
          "lor", "lxor");

  /** The relation of the constants that Soufflé's compiler would change, each after its number. */
  static final String TEXTS = "texts";

  private final List<String> texts;
  private final int firstText;
  private final Mirror mirror;
  private final Location location;
  private final Predicate<String> isRecursive;
  private final Map<String, String> variables = new HashMap<>();
  private int wildcards;

  /**
   * @param isRecursive tells whether a relation depends on the rule's head
   * @param texts the rows of {@link #TEXTS}, to which the rule adds its own
   */
  RulePrinter(Mirror mirror, Location location, Predicate<String> isRecursive, List<String> texts) {
    this.mirror = mirror;
    this.location = location;
    this.isRecursive = isRecursive;
    this.texts = texts;
    this.firstText = texts.size();
  }

  String print(Rule rule) {
    boolean isFact =
        rule.body().isEmpty()
            && rule.head().terms().stream().allMatch(term -> Terms.parts(term).isEmpty());
    String head = atom(rule.head());
    if (isFact && texts.size() == firstText) {
      return head + ".";
    }
    StringBuilder helpers = new StringBuilder();
    List<Literal> body = new ArrayList<>(rule.body());
    // A helper may give a field that is a record too.
    for (List<Literal> before = List.of(); !before.equals(body); ) {
      before = List.copyOf(body);
      for (int at = 0; at < body.size(); at++) {
        body.set(at, withoutSharedPattern(body.get(at), body, helpers));
      }
    }
    return head + condition(body) + helpers;
  }

  /**
   * Soufflé aborts where an aggregate uses a record that is taken apart outside it, or one of its
   * fields. So {@code v = [a, b]} becomes {@code fields(v, a, b)}, a helper for an atom with {@code
   * v}.
   */
  private Literal withoutSharedPattern(Literal literal, List<Literal> body, StringBuilder helpers) {
    for (Literal other : literal instanceof Literal.Comparison ? body : List.<Literal>of()) {
      for (int column = 0;
          other instanceof Literal.Atom atom && column < atom.terms().size();
          column++) {
        if (atom.terms().get(column) instanceof Term.Variable record
            && RecordAliases.otherSide(literal, record.name()) instanceof Term.Pack pattern
            && isSeenByAggregate(literal, body)
            && mirror.relation(atom.relation()).columns().get(column).type().shape()
                == Type.Shape.RECORD) {
          List<Term> terms = new ArrayList<>(List.of(record));
          terms.addAll(pattern.fields());
          return new Literal.Atom(mirror.fieldsOf(atom.relation(), column, helpers), terms);
        }
      }
    }
    return literal;
  }

  private static boolean isSeenByAggregate(Literal literal, List<Literal> body) {
    Set<String> names = Terms.variables(List.of(literal));
    return body.stream()
        .anyMatch(
            other ->
                other instanceof Literal.Aggregate aggregate
                    && !Collections.disjoint(names, aggregate.outer()));
  }

  String print(Subsumption rule) {
    return atom(rule.dominated()) + " <= " + atom(rule.dominating()) + condition(rule.body());
  }

  private String condition(List<Literal> body) {
    String printed = body(body);
    StringBuilder text = new StringBuilder(" :- ");
    for (int at = firstText; at < texts.size(); at++) {
      text.append(TEXTS + "(" + at + ", t" + at + "), ");
    }
    return text + printed + ".";
  }

  /** Soufflé joins in the order written, so an atom that shares a variable goes before others. */
  private String body(List<Literal> body) {
    List<Literal> atoms =
        new ArrayList<>(body.stream().filter(Literal.Atom.class::isInstance).toList());
    List<Literal> ordered = new ArrayList<>();
    while (!atoms.isEmpty()) {
      Set<String> bound = Terms.variables(ordered);
      int next = 0;
      while (next < atoms.size()
          && Collections.disjoint(bound, Terms.variables(List.of(atoms.get(next))))) {
        next++;
      }
      ordered.add(atoms.remove(next % atoms.size()));
    }
    body.stream().filter(literal -> !(literal instanceof Literal.Atom)).forEach(ordered::add);
    return body.isEmpty()
        ? "true"
        : String.join(", ", ordered.stream().map(literal -> literal(literal, body)).toList());
  }

  private String literal(Literal literal, List<Literal> siblings) {
    if (literal instanceof Literal.Atom atom) {
      return atom(atom);
    } else if (literal instanceof Literal.Negation negation) {
      return "!" + atom(negation.atom());
    } else if (literal instanceof Literal.Comparison test) {
      String spelling = test.comparator().spelling();
      return spelling.length() > 2
          ? spelling + "(" + terms(List.of(test.left(), test.right())) + ")"
          : term(test.left()) + " " + spelling + " " + term(test.right());
    } else if (literal instanceof Literal.Range range) {
      Term step = range.step();
      return term(range.result())
          + " = range("
          + terms(List.of(range.from(), range.to()))
          + (step == null ? "" : ", " + term(step))
          + ")";
    }
    return aggregate((Literal.Aggregate) literal, siblings);
  }

  private String aggregate(Literal.Aggregate aggregate, List<Literal> siblings) {
    if (aggregate.fold() instanceof Fold.External external) {
      throw needsJava(external.name());
    }
    String fold = aggregate.fold().toString().replaceFirst(".*_", "").toLowerCase(Locale.ROOT);
    List<Literal> body = new ArrayList<>();
    // Soufflé stores a body's matches before it aggregates, so keep them to those that are asked
    // for.
    for (Literal sibling : Terms.testsAbsence(aggregate) ? siblings : List.<Literal>of()) {
      Literal.Atom binder =
          sibling instanceof Literal.Atom atom ? Terms.projection(atom, aggregate.outer()) : null;
      if (binder != null
          && !Mirror.isFields(binder.relation())
          && !isRecursive.test(binder.relation())) {
        body.add(binder);
      }
    }
    Set<String> kept = new HashSet<>(aggregate.outer());
    Terms.addVariables(List.of(aggregate.target()), kept);
    for (Literal literal :
        RecordAliases.remove(
            withNamedFields(aggregate.body()),
            kept)) { // Soufflé may count rows as one if they differ only under a wildcard.
      boolean counted =
          !Terms.testsAbsence(aggregate) && !fold.equals("min") && !fold.equals("max");
      body.add(
          counted && literal instanceof Literal.Atom atom
              ? new Literal.Atom(atom.relation(), named(atom.terms()))
              : literal);
    }
    body.addAll(computations(aggregate, siblings));
    if (aggregate.fold() != Fold.Builtin.COUNT) {
      // Soufflé takes each variable of a target to be local, so only a local one may stand there.
      Term target = aggregate.target();
      if (!(target instanceof Term.Variable variable)
          || aggregate.outer().contains(variable.name())) {
        target = new Term.Variable(aggregate.result().name() + " target");
        body.add(new Literal.Comparison(Comparator.EQUAL, target, aggregate.target()));
      }
      fold += " " + term(target);
    }
    return term(aggregate.result()) + " = " + fold + " : { " + body(body) + " }";
  }

  /**
   * The equalities and ranges that give outer variables their values. Soufflé stores a join before
   * it aggregates, and aborts unless the join or an enclosing atom grounds each of them.
   */
  private static List<Literal> computations(Literal.Aggregate aggregate, List<Literal> siblings) {
    List<Literal> joined =
        aggregate.body().stream().filter(Literal.Atom.class::isInstance).toList();
    Set<String> grounded = Terms.variables(joined);
    grounded.addAll(
        Terms.variables(siblings.stream().filter(Literal.Atom.class::isInstance).toList()));
    Set<String> needed = new HashSet<>(joined.size() < 2 ? List.of() : aggregate.outer());
    List<Literal> rest = new ArrayList<>(siblings);
    List<Literal> computations = new ArrayList<>();
    for (int at = 0; at < rest.size(); ) {
      needed.removeAll(grounded);
      Literal sibling = rest.get(at++);
      Set<String> variables = Terms.variables(List.of(sibling));
      boolean computes =
          sibling instanceof Literal.Range
              || (sibling instanceof Literal.Comparison test
                  && test.comparator() == Comparator.EQUAL);
      if (computes
          && !Collections.disjoint(variables, needed)
          && !variables.contains(aggregate.result().name())) {
        computations.add(rest.remove(at - 1));
        needed.addAll(variables);
        at = 0;
      }
    }
    return computations;
  }

  /** A record that replaces a variable twice must have the same fields both times. */
  private List<Literal> withNamedFields(List<Literal> body) {
    List<Literal> named = new ArrayList<>();
    for (Literal literal : body) {
      if (literal instanceof Literal.Comparison test) {
        List<Term> sides = named(List.of(test.left(), test.right()));
        named.add(new Literal.Comparison(test.comparator(), sides.get(0), sides.get(1)));
      } else {
        named.add(literal);
      }
    }
    return named;
  }

  private List<Term> named(List<Term> terms) {
    List<Term> named = new ArrayList<>();
    for (Term term : terms) {
      if (term instanceof Term.Wildcard) {
        named.add(new Term.Variable("wildcard " + wildcards++));
      } else {
        named.add(term instanceof Term.Pack pack ? new Term.Pack(named(pack.fields())) : term);
      }
    }
    return named;
  }

  private String atom(Literal.Atom atom) {
    return mirror.relation(atom.relation()).name() + "(" + terms(atom.terms()) + ")";
  }

  private String terms(List<Term> terms) {
    return String.join(", ", terms.stream().map(this::term).toList());
  }

  private String term(Term term) {
    if (term instanceof Term.Variable variable) {
      String unused = "v" + variables.size();
      return variables.computeIfAbsent(variable.name(), name -> unused);
    } else if (term instanceof Term.Text text) {
      if (text.text().indexOf('\r') < 0 && text.text().indexOf(0) < 0) {
        return Strings.quote(text.text());
      }
      texts.add(text.text());
      return "t" + (texts.size() - 1);
    } else if (term instanceof Term.Constant constant) {
      Type.Branch branch = branch(constant);
      return branch != null
          ? "$" + branch.name() + "()"
          : Objects.requireNonNullElse(constant.spelling(), Long.toString(constant.bits()));
    } else if (term instanceof Term.Operation operation) {
      return operation(operation.operator().spelling(), operation.operands());
    } else if (term instanceof Term.Call call) {
      throw needsJava(call.name());
    }
    return term instanceof Term.Pack pack ? pack(pack.fields()) : "_";
  }

  private String operation(String spelling, List<Term> operands) {
    if (spelling.startsWith("as ")) {
      return "as(" + terms(operands) + ", " + spelling.substring("as ".length()) + ")";
    } else if (operands.size() == 2 && INFIX.contains(spelling)) {
      return "((" + term(operands.get(0)) + ") " + spelling + " (" + term(operands.get(1)) + "))";
    }
    return "(" + spelling + "(" + terms(operands) + "))";
  }

  private String pack(List<Term> fields) {
    Type.Branch branch = fields.size() == 2 ? branch(fields.get(0)) : null;
    if (branch == null || branch.owner().isEnumeration()) {
      return "[" + terms(fields) + "]";
    }
    List<Term> arguments =
        branch.fields().size() == 1 ? fields.subList(1, 2) : Terms.parts(fields.get(1));
    return "$" + branch.name() + "(" + terms(arguments) + ")";
  }

  /** The branch whose tag a term is, or null. */
  private Type.@Nullable Branch branch(Term term) {
    String spelling = term instanceof Term.Constant constant ? constant.spelling() : null;
    return spelling != null && spelling.startsWith("$")
        ? mirror.branch(spelling.substring(1))
        : null;
  }

  private ProgramException needsJava(String functor) {
    return new ProgramException(
        location, "@" + functor + " is a Java method, which only the embedded engine can call");
  }
}
