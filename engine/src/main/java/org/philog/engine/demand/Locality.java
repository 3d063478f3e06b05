package org.philog.engine.demand;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Comparator;
import org.philog.engine.core.Fold;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Rule;
import org.philog.engine.core.Term;
import org.philog.engine.schema.Declarations;

/**
 * Works out which values stay within a slice, which is some parts of a {@link Partition}. From
 * {@code cfg_edge} joining blocks of one function, it follows that {@code block_reaches} does too.
 *
 * <p>A summary gives the role of each column in the rows whose one column has a given role. It
 * starts as "no such rows", and is widened by each rule until nothing changes, so it holds by
 * induction on derivations.
 */
final class Locality {
  private static final class Summary {
    final Clauses of;
    final int column;
    final Role role;

    /** Null while no rule is known to give such a row. */
    Role @Nullable [] roles;

    Summary(Clauses of, int column, Role role) {
      this.of = of;
      this.column = column;
      this.role = role;
    }
  }

  private final Map<String, Clauses> program;
  private final Declarations declarations;
  private final Map<String, Summary> summaries = new HashMap<>();
  private final Map<String, List<Role>> declared = new HashMap<>();

  /** The summaries that are still being widened. */
  private final List<Summary> open = new ArrayList<>();

  Locality(Map<String, Clauses> program, Declarations declarations) {
    this.program = program;
    this.declarations = declarations;
  }

  /** The roles that the one source of a relation without rules states. Otherwise it is empty. */
  List<Role> declaredRoles(Clauses clauses) {
    List<Role> roles = declared.get(clauses.name());
    if (roles == null) {
      roles =
          clauses.rules.isEmpty()
                  && clauses.subsumptions.isEmpty()
                  && clauses.isDivisible()
                  && clauses.sources.size() == 1
                  && clauses.sources.get(0) instanceof SlicedSource source
              ? source.roles(declarations.relation(clauses.name()))
              : List.of();
      declared.put(clauses.name(), roles);
    }
    return roles;
  }

  /** Whether its rules alone give its rows, each as they derive it. */
  static boolean followsFromRules(Clauses clauses) {
    return clauses.sources.isEmpty()
        && !clauses.relation.equivalence()
        && clauses.relation.latticeColumns().isEmpty();
  }

  /**
   * The role of each column in the rows that match an atom.
   *
   * @param known the roles of variables, and of constants under {@link #key}
   */
  Role[] columns(Literal.Atom atom, Map<String, Role> known) {
    Role[] roles = columnsSoFar(atom, known);
    if (roles != null) {
      return roles;
    }
    roles = new Role[atom.terms().size()];
    for (int column = 0; column < roles.length; column++) {
      roles[column] = roleOf(atom.terms().get(column), known);
    }
    return roles;
  }

  /** Null if no row is known to match. */
  private Role @Nullable [] columnsSoFar(Literal.Atom atom, Map<String, Role> known) {
    Clauses clauses = requireNonNull(program.get(atom.relation()));
    Role[] roles = none(atom.terms().size());
    for (int column = 0; column < roles.length; column++) {
      Role role = roleOf(atom.terms().get(column), known);
      roles[column] = stronger(role, roles[column]);
      Role[] implied = role == Role.NONE ? roles : summary(clauses, column, role);
      if (implied == null) {
        return null;
      }
      for (int other = 0; other < roles.length; other++) {
        roles[other] = stronger(roles[other], implied[other]);
      }
    }
    return roles;
  }

  /** Adds what a body's matches imply. False if it is known to have none. */
  boolean spread(List<Literal> body, Map<String, Role> known) {
    for (boolean learned = true; learned; ) {
      learned = false;
      for (Literal literal : body) {
        if (literal instanceof Literal.Atom atom) {
          Role[] roles = columnsSoFar(atom, known);
          if (roles == null) {
            return false;
          }
          for (int column = 0; column < roles.length; column++) {
            learned |= learn(atom.terms().get(column), roles[column], known);
          }
        } else if (literal instanceof Literal.Comparison test
            && test.comparator() == Comparator.EQUAL) {
          learned |= learn(test.left(), roleOf(test.right(), known), known);
          learned |= learn(test.right(), roleOf(test.left(), known), known);
        } else if (literal instanceof Literal.Aggregate aggregate && picksTarget(aggregate)) {
          Map<String, Role> inside = new HashMap<>(known);
          if (!spread(aggregate.body(), inside)) {
            return false;
          }
          learned |= learn(aggregate.result(), roleOf(aggregate.target(), inside), known);
        }
      }
      learned |= Intervals.spread(body, this, known);
    }
    return true;
  }

  Clauses clauses(String relation) {
    return requireNonNull(program.get(relation));
  }

  private static boolean picksTarget(Literal.Aggregate aggregate) {
    return aggregate.fold() == Fold.Builtin.MIN || aggregate.fold() == Fold.Builtin.MAX;
  }

  /** The name under which the role of a variable or a symbol is kept; null for other terms. */
  static @Nullable String key(Term term) {
    if (term instanceof Term.Text text) {
      return "\"" + text.text();
    }
    return term instanceof Term.Variable variable ? variable.name() : null;
  }

  static Role roleOf(Term term, Map<String, Role> known) {
    return known.getOrDefault(key(term), Role.NONE);
  }

  static boolean learn(Term term, Role role, Map<String, Role> known) {
    Role before = roleOf(term, known);
    if (!(term instanceof Term.Variable variable) || stronger(before, role) == before) {
      return false;
    }
    known.put(variable.name(), role);
    return true;
  }

  private static Role stronger(Role known, Role other) {
    return known == Role.NONE || (known == Role.LINK && other != Role.NONE) ? other : known;
  }

  private static Role[] none(int columns) {
    Role[] roles = new Role[columns];
    Arrays.fill(roles, Role.NONE);
    return roles;
  }

  private Role @Nullable [] summary(Clauses of, int column, Role role) {
    List<Role> stated = declaredRoles(of);
    if (!stated.isEmpty() && tiesRow(stated.get(column), role)) {
      return stated.toArray(new Role[0]);
    } else if (!followsFromRules(of)) {
      Role[] roles = none(of.relation.arity());
      roles[column] = role;
      return roles;
    }
    String key = of.name() + " " + column + " " + role;
    Summary summary = summaries.get(key);
    if (summary == null) {
      summary = new Summary(of, column, role);
      summaries.put(key, summary);
      open.add(summary);
      if (open.size() == 1) {
        widenAll();
      }
    }
    return summary.roles;
  }

  /** Whether a value with a role, in a column of the stated role, puts its row in the slice. */
  static boolean tiesRow(Role stated, Role role) {
    return stated == role
        ? role != Role.LINK && role != Role.NONE
        : (stated == Role.MEMBER && role == Role.LINK)
            || (stated == Role.LINK && role == Role.MEMBER);
  }

  private void widenAll() {
    for (boolean changed = true; changed; ) {
      int before = open.size();
      changed = false;
      // The latest are what the earlier ones wait for.
      for (int at = before - 1; at >= 0; at--) {
        changed |= widen(open.get(at));
      }
      changed |= open.size() > before;
    }
    open.clear();
  }

  private boolean widen(Summary summary) {
    boolean changed = false;
    for (Rule rule : summary.of.rules) {
      List<Term> head = rule.head().terms();
      Map<String, Role> known = new HashMap<>();
      learn(head.get(summary.column), summary.role, known);
      if (!spread(rule.body(), known)) {
        continue;
      }
      Role[] before = summary.roles;
      Role[] roles = new Role[head.size()];
      for (int column = 0; column < roles.length; column++) {
        Role role = roleOf(head.get(column), known);
        role = column == summary.column ? stronger(summary.role, role) : role;
        roles[column] = before == null ? role : before[column].or(role);
      }
      changed |= !Arrays.equals(before, roles);
      summary.roles = roles;
    }
    return changed;
  }
}
