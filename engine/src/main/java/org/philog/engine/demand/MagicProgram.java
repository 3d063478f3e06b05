package org.philog.engine.demand;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Rule;

/** One attempt at the magic-set transform: the program so far, its copies and their uses. */
final class MagicProgram {
  /** An atom in a rule for {@code head} that reads a copy, and the body that gives its demand. */
  record Use(
      Literal.Atom atom,
      String head,
      MagicCopy copy,
      boolean mustBeComplete,
      List<Literal> support) {}

  final Rewriting out;
  final MagicPolicy policy;
  final MagicLimits limits;
  final List<MagicCopy> copies = new ArrayList<>();
  final List<Use> uses = new ArrayList<>();

  private final Map<String, List<MagicCopy>> copiesInContext = new HashMap<>();
  private boolean narrowed;

  MagicProgram(Rewriting out, MagicPolicy policy, MagicLimits limits) {
    this.out = out;
    this.policy = policy;
    this.limits = limits;
  }

  /** Writes all that the wanted relations reach. False if that takes more than so many rules. */
  boolean write(long mostRules) {
    for (int next = 0; out.program.rules().size() <= mostRules; ) {
      Clauses clauses = out.nextWhole();
      if (clauses != null) {
        writeWhole(clauses);
      } else if (next < copies.size()) {
        writeCopy(copies.get(next++));
      } else {
        return true;
      }
    }
    return false;
  }

  private void writeWhole(Clauses clauses) {
    for (Rule rule : clauses.rules) {
      if (rule.body().isEmpty() || !policy.startsDemand(clauses)) {
        out.keep(rule);
      } else {
        out.program.rules().add(new MagicRule(rule, clauses, null, this).write());
      }
    }
  }

  private void writeCopy(MagicCopy copy) {
    for (Rule rule : copy.of().rules) {
      out.program.rules().add(new MagicRule(rule, copy.of(), copy, this).write());
    }
    if (!copy.of().sources.isEmpty()) {
      Literal.Atom given = GivenRows.atom(copy.of(), out);
      Literal.Atom head = new Literal.Atom(copy.name(), given.terms());
      out.program
          .rules()
          .add(
              new Rule(head, List.of(copy.demandFor(given), given), copy.of().relation.location()));
    }
  }

  boolean mayCopy(Clauses clauses) {
    return !limits.whole.contains(clauses.name())
        && !out.isWhole(clauses.name())
        && policy.mayCopy(clauses);
  }

  /** The copy for these columns or, where a relation has too many, for some of them or none. */
  @Nullable MagicCopy copy(Clauses of, int context, List<Integer> columns) {
    String key = of.name() + " " + context;
    Set<Integer> only = limits.onlyColumns.get(key);
    if (only != null) {
      narrowed |= only.retainAll(columns);
      columns.retainAll(only);
    }
    if (columns.isEmpty()) {
      return null;
    }
    copiesInContext.putIfAbsent(key, new ArrayList<>());
    List<MagicCopy> known = requireNonNull(copiesInContext.get(key));
    Set<Integer> shared = new HashSet<>(columns);
    for (MagicCopy copy : known) {
      if (copy.bound().equals(columns)) {
        return copy;
      }
      shared.retainAll(copy.bound());
    }
    if (only == null && known.size() == policy.mostCopies(of)) {
      limits.onlyColumns.put(key, shared);
      narrowed = true;
      return copy(of, context, columns);
    }
    MagicCopy copy = new MagicCopy(of, context, columns);
    known.add(copy);
    copies.add(copy);
    out.declareCopy(of, copy.name());
    out.declareColumns(of, copy.demand(), columns);
    return copy;
  }

  /** Gives up copies of what proved to be needed whole, and says whether any copy must go. */
  boolean dropSpareCopies() {
    boolean dropped = narrowed;
    for (MagicCopy copy : copies) {
      dropped |= out.rulesOutCopy(copy.of()) && limits.whole.add(copy.of().name());
    }
    return dropped;
  }
}
