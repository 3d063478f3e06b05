package org.philog.engine.demand;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Comparator;
import org.philog.engine.core.Kind;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Program;
import org.philog.engine.core.Rule;
import org.philog.engine.core.Term;
import org.philog.engine.eval.Database;
import org.philog.engine.eval.RowSource;
import org.philog.engine.lower.Terms;

/**
 * The parts that a user's rules are about. A rule names one with a constant, as in {@code block(b,
 * "@main")}, or picks a few through a library relation, as in {@code source_function(f, "main")}.
 */
final class Seeds {
  /** Each try reads a whole relation. */
  private static final int MOST_PICKS = 4;

  final Set<Long> owners = new TreeSet<>();

  private final Partition partition;
  private final Locality locality;
  private final Database database;
  private final IdentityHashMap<Rule, Map<String, Role>> roles = new IdentityHashMap<>();

  private int picks;

  Seeds(Partition partition, Locality locality, Database database) {
    this.partition = partition;
    this.locality = locality;
    this.database = database;
  }

  /** The roles that a rule's constants, or the variables that they pick, have in the slice. */
  Map<String, Role> of(Rule rule) {
    return new HashMap<>(roles.getOrDefault(rule, Map.of()));
  }

  boolean isEmpty() {
    return roles.isEmpty();
  }

  void addConstants(Rule rule) {
    Map<String, Role> found = new HashMap<>();
    addConstants(rule.body(), found);
    if (!found.isEmpty()) {
      roles.put(rule, found);
    }
  }

  /** For a rule without such constants, derives the relations that might pick a few parts. */
  void addPicked(Rule rule, Program program, List<? extends RowSource> sources) {
    for (Literal literal : rule.body()) {
      if (!roles.containsKey(rule)
          && picks < MOST_PICKS
          && literal instanceof Literal.Atom atom
          && mayPick(atom, rule)) {
        picks++;
        database.derive(program, sources, List.of(atom.relation()));
        addPicked(atom, rule);
      }
    }
  }

  private void addConstants(List<Literal> body, Map<String, Role> found) {
    for (Literal literal : body) {
      if (literal instanceof Literal.Aggregate aggregate) {
        addConstants(aggregate.body(), found);
      }
      List<Term> terms = Terms.of(literal);
      for (int at = 0; at < terms.size(); at++) {
        if (terms.get(at) instanceof Term.Text text) {
          long symbol = database.values().symbols().intern(text.text());
          Role role = roleOf(symbol);
          if (role == Role.MEMBER || (role == Role.OWNER && selectsPart(literal, at))) {
            found.put(requireNonNull(Locality.key(text)), role);
            owners.add(partition.ownerOf(symbol));
          }
        }
      }
    }
  }

  private Role roleOf(long symbol) {
    long owner = partition.ownerOf(symbol);
    return owner < 0 ? Role.NONE : owner == symbol ? Role.OWNER : Role.MEMBER;
  }

  /** Whether an owner says where a literal's rows are. A callee, for one, does not. */
  private boolean selectsPart(Literal literal, int column) {
    if (!(literal instanceof Literal.Atom || literal instanceof Literal.Negation)) {
      return literal instanceof Literal.Comparison test && test.comparator() == Comparator.EQUAL;
    }
    Literal.Atom atom =
        literal instanceof Literal.Negation negation ? negation.atom() : (Literal.Atom) literal;
    Map<String, Role> owner = new HashMap<>();
    owner.put(requireNonNull(Locality.key(atom.terms().get(column))), Role.OWNER);
    List<Role> columns = Arrays.asList(locality.columns(atom, owner));
    return columns.size() == 1 || columns.contains(Role.MEMBER);
  }

  /** Whether an atom has a symbol to pick rows by, and the rule reads something else too. */
  private boolean mayPick(Literal.Atom atom, Rule rule) {
    Clauses clauses = locality.clauses(atom.relation());
    Map<String, Boolean> reads = new HashMap<>();
    Terms.addRelations(rule.body(), false, reads);
    boolean hasText = false;
    for (Term term : atom.terms()) {
      hasText |= term instanceof Term.Text;
    }
    return hasText && reads.size() > 1 && clauses.isLibrary() && !clauses.isRecursive();
  }

  private void addPicked(Literal.Atom atom, Rule rule) {
    List<Kind> kinds = locality.clauses(atom.relation()).relation.columns();
    for (int column = 0; column < kinds.size() && !roles.containsKey(rule); column++) {
      if (kinds.get(column) == Kind.SYMBOL
          && atom.terms().get(column) instanceof Term.Variable variable) {
        Picked picked = new Picked(atom, column);
        database.rows(atom.relation()).forEach(picked);
        if (picked.role != null
            && picked.role != Role.NONE
            && partition.isWorthSlicing(picked.parts)) {
          roles.put(rule, Map.of(variable.name(), picked.role));
          owners.addAll(picked.parts);
        }
      }
    }
  }

  /** The parts that one column has, among the rows that match an atom's constants. */
  private final class Picked implements Consumer<long[]> {
    final Set<Long> parts = new HashSet<>();

    /** The role of every value so far, which is none if they differ. */
    @Nullable Role role;

    private final int column;
    private final long[] constants;
    private final boolean[] isConstant;

    Picked(Literal.Atom atom, int column) {
      this.column = column;
      this.constants = new long[atom.terms().size()];
      this.isConstant = new boolean[constants.length];
      for (int at = 0; at < constants.length; at++) {
        Term term = atom.terms().get(at);
        isConstant[at] = term instanceof Term.Text || term instanceof Term.Constant;
        if (term instanceof Term.Text text) {
          constants[at] = database.values().symbols().intern(text.text());
        } else if (term instanceof Term.Constant constant) {
          constants[at] = constant.bits();
        }
      }
    }

    @Override
    public void accept(long[] row) {
      for (int at = 0; at < row.length; at++) {
        if (isConstant[at] && row[at] != constants[at]) {
          return;
        }
      }
      if (role != Role.NONE) {
        Role next = roleOf(row[column]);
        role = role == null || role == next ? next : Role.NONE;
        parts.add(partition.ownerOf(row[column]));
      }
    }
  }
}
