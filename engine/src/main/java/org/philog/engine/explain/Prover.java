package org.philog.engine.explain;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Comparator;
import org.philog.engine.core.Kind;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Rule;
import org.philog.engine.core.Term;
import org.philog.engine.eval.RowSource;
import org.philog.engine.explain.Proof.Grounds;
import org.philog.engine.table.History;

/**
 * Proves facts that hold. Of the ways to derive one, it takes the one whose premises came earliest,
 * which keeps the tree low and free of cycles.
 */
final class Prover {
  private static final int MOST_NODES = 2000;
  private static final int FIRST_MATCHES = 64;
  private static final int ROWS_READ_SHOWN = 2;

  private record Derivation(Rule rule, Match match, Match.Binding binding, long latestPremise) {}

  private final Subject subject;
  private final IdentityHashMap<Rule, Match> matches = new IdentityHashMap<>();
  private final Set<String> provedShown = new HashSet<>();
  private final Set<String> provedHidden = new HashSet<>();

  Prover(Subject subject) {
    this.subject = subject;
  }

  /** A tree of at most {@code depth} levels under the fact. Hidden facts take no level. */
  Proof prove(Pattern fact, int depth) {
    boolean hides = subject.hides(fact.relation());
    return prove(fact, hides ? depth + 1 : depth, hides ? provedHidden : provedShown)
        .hiddenIf(hides);
  }

  private Proof prove(Pattern fact, int depth, Set<String> proved) {
    String claim = subject.spelling.pattern(fact);
    RowSource source = subject.source(fact.relation());
    boolean onlyInput =
        subject.rules(fact.relation()).isEmpty()
            && (source == null || source.needs(fact.relation()).isEmpty());
    if (onlyInput && !subject.relation(fact.relation()).equivalence()) {
      return node(fact, Grounds.INPUT, List.of());
    }
    if (proved.contains(claim)) {
      return Proof.leaf(claim, Grounds.REPEATED);
    }
    if (depth == 0 || proved.size() == MOST_NODES) {
      return Proof.leaf(claim, Grounds.CUT);
    }
    proved.add(claim);
    History history = subject.database.history(fact.relation());
    long time = history == null ? History.NEVER : history.timeOf(fact.values());
    if (history != null
        && time == History.NEVER
        && subject.relation(fact.relation()).equivalence()) {
      return byEquivalence(fact, history, depth);
    }
    Derivation derivation = earliest(fact, time);
    if (derivation != null) {
      return new Proof(
          claim,
          Grounds.RULE,
          derivation.rule.location(),
          subject.spelling.symbols(fact),
          premises(derivation, depth - 1));
    }
    if (source == null) {
      return node(fact, Grounds.JOIN, List.of());
    }
    List<String> needs = source.needs(fact.relation());
    return node(fact, needs.isEmpty() ? Grounds.INPUT : Grounds.PROVIDER, rowsRead(fact, needs));
  }

  /** The premises of a goal's answer. The goal's own rule says nothing new. */
  List<Proof> premisesOf(Pattern answer, int depth) {
    Derivation derivation = earliest(answer, History.NEVER);
    return derivation == null ? List.of() : premises(derivation, depth);
  }

  private Proof node(Pattern fact, Grounds grounds, List<Proof> premises) {
    return new Proof(
        subject.spelling.pattern(fact), grounds, null, subject.spelling.symbols(fact), premises);
  }

  private Proof byEquivalence(Pattern fact, History history, int depth) {
    List<Proof> links = new ArrayList<>();
    for (long[] pair : history.link(fact.values()[0], fact.values()[1])) {
      links.add(prove(Pattern.fact(fact.relation(), pair), depth - 1));
    }
    return new Proof(subject.spelling.pattern(fact), Grounds.EQUIVALENCE, null, List.of(), links);
  }

  /**
   * Most facts have an early derivation among their first few, so the rest are fetched only if not.
   */
  private @Nullable Derivation earliest(Pattern fact, long time) {
    boolean more = true;
    for (int most = FIRST_MATCHES; more && most > 0; most *= FIRST_MATCHES) {
      Derivation best = null;
      more = false;
      for (Rule rule : subject.rules(fact.relation())) {
        if (!subject.mayGive(rule, fact) || (best != null && best.latestPremise == 0)) {
          continue;
        }
        Match match = match(rule, fact);
        List<Match.Binding> bindings = match.find(fact.values(), most);
        more |= bindings.size() == most;
        for (Match.Binding binding : bindings) {
          long latest = latestPremise(rule, match, binding);
          if (latest < (best == null ? time : best.latestPremise)) {
            best = new Derivation(rule, match, binding, latest);
          }
        }
      }
      if (best != null) {
        return best;
      }
    }
    return null;
  }

  private Match match(Rule rule, Pattern fact) {
    Match match = matches.get(rule);
    if (match == null) {
      List<Literal> literals = new ArrayList<>(rule.body());
      literals.addAll(Subject.unification(rule, fact.known()));
      match =
          new Match(
              subject.database,
              fact.values().length,
              literals,
              subject.database.stratumOf(fact.relation()),
              rule.location());
      matches.put(rule, match);
    }
    return match;
  }

  private long latestPremise(Rule rule, Match match, Match.Binding binding) {
    long latest = 0;
    for (int place = 0; place < rule.body().size(); place++) {
      History history =
          rule.body().get(place) instanceof Literal.Atom atom
              ? subject.database.history(atom.relation())
              : null;
      if (history != null) {
        latest = Math.max(latest, timeOf(match.fact(place, binding), history));
      }
    }
    return latest;
  }

  private long timeOf(Pattern fact, History history) {
    long time = history.timeOf(fact.values());
    if (time != History.NEVER || !subject.relation(fact.relation()).equivalence()) {
      return time;
    }
    long latest = 0;
    for (long[] pair : history.link(fact.values()[0], fact.values()[1])) {
      latest = Math.max(latest, history.timeOf(pair));
    }
    return latest;
  }

  private List<Proof> premises(Derivation derivation, int depth) {
    List<Proof> premises = new ArrayList<>();
    Set<String> listed = new HashSet<>();
    List<Literal> body = derivation.rule.body();
    for (int place = 0; place < body.size(); place++) {
      Literal literal = body.get(place);
      if (literal instanceof Literal.Atom) {
        Pattern fact = derivation.match.fact(place, derivation.binding);
        if (listed.add(subject.spelling.pattern(fact))) {
          premises.add(prove(fact, depth));
        }
      } else if (!FailureFinder.isRenaming(literal) && !isWorking(literal, derivation.rule)) {
        premises.add(
            Proof.leaf(
                    subject.spelling.literal(literal, derivation.rule, derivation.binding),
                    Grounds.CONDITION)
                .hiddenIf(subject.hides(literal, derivation.rule)));
      }
    }
    return premises;
  }

  /** An equation in the rule of a private relation only works out what the row then shows. */
  private boolean isWorking(Literal literal, Rule rule) {
    return literal instanceof Literal.Comparison comparison
        && comparison.comparator() == Comparator.EQUAL
        && (comparison.left() instanceof Term.Variable
            || comparison.right() instanceof Term.Variable)
        && subject.spelling.isPrivate(rule.head().relation());
  }

  /**
   * A few rows of each relation that a provider read, among those about the fact's first symbol.
   */
  private List<Proof> rowsRead(Pattern fact, List<String> needs) {
    List<Long> symbols = subject.spelling.symbols(fact);
    List<Proof> read = new ArrayList<>();
    List<String> shown = needs.stream().filter(relation -> !subject.hides(relation)).toList();
    for (String relation : symbols.isEmpty() ? List.<String>of() : shown) {
      List<Kind> kinds = subject.relation(relation).columns();
      long symbol = symbols.get(0);
      int limit = read.size() + ROWS_READ_SHOWN;
      subject
          .database
          .rows(relation)
          .forEach(
              row -> {
                for (int column = 0; column < row.length && read.size() < limit; column++) {
                  if (row[column] == symbol && kinds.get(column) == Kind.SYMBOL) {
                    read.add(prove(Pattern.fact(relation, row.clone()), 0));
                    return;
                  }
                }
              });
    }
    if (!shown.isEmpty()) {
      List<String> names = new ArrayList<>();
      for (String relation : shown) {
        names.add(subject.spelling.name(relation));
      }
      read.add(Proof.leaf("it reads " + String.join(", ", names), Grounds.CONDITION));
    }
    return read;
  }
}
