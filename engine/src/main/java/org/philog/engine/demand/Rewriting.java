package org.philog.engine.demand;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Kind;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Program;
import org.philog.engine.core.Relation;
import org.philog.engine.core.Rule;
import org.philog.engine.core.Subsumption;
import org.philog.engine.eval.Database;
import org.philog.engine.eval.RowSource;
import org.philog.engine.lower.Terms;

/** A program that is being written from another: its relations whole, and copies of their parts. */
final class Rewriting {
  final Map<String, Clauses> original;
  final Program program = new Program(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());

  /** The sources of new relations. */
  final List<RowSource> sources = new ArrayList<>();

  final Map<String, Temporary> temporaries = new LinkedHashMap<>();

  private final Database database;
  private final Set<String> whole = new HashSet<>();
  private final List<Clauses> unwritten = new ArrayList<>();
  private int written;

  Rewriting(Map<String, Clauses> original, Collection<String> wanted, Database database) {
    this.original = original;
    this.database = database;
    for (String name : wanted) {
      keepWhole(name);
    }
  }

  Clauses clauses(String name) {
    return requireNonNull(original.get(name), name);
  }

  /** Whether all of a relation is there anyway, so that a part of it would be spare work. */
  boolean isWhole(String name) {
    return whole.contains(name) || database.isComplete(name);
  }

  /** Whether a relation can have no copy beside what is whole. */
  boolean rulesOutCopy(Clauses clauses) {
    for (Clauses member : clauses.needsOwnStratum ? clauses.component : List.of(clauses)) {
      if (isWhole(member.name())) {
        return true;
      }
    }
    return false;
  }

  void keepWhole(String name) {
    if (whole.add(name)) {
      program.relations().add(clauses(name).relation);
      if (!database.isComplete(name)) {
        unwritten.add(clauses(name));
      }
    }
  }

  void keepWhole(List<Literal> body) {
    Map<String, Boolean> reads = new LinkedHashMap<>();
    Terms.addRelations(body, false, reads);
    for (String name : reads.keySet()) {
      keepWhole(name);
    }
  }

  /** A whole relation whose rules the caller must now add. All else about it has been added. */
  @Nullable Clauses nextWhole() {
    if (written == unwritten.size()) {
      return null;
    }
    Clauses clauses = unwritten.get(written++);
    for (RowSource source : clauses.sources) {
      for (String needed : source.needs(clauses.name())) {
        keepWhole(needed);
      }
    }
    addSubsumptions(clauses, clauses.name());
    return clauses;
  }

  void keep(Rule rule) {
    program.rules().add(rule);
    keepWhole(rule.body());
  }

  /** Declares a relation like another, with its subsumptions and so far no rules. */
  void declareCopy(Clauses of, String name) {
    Relation like = of.relation;
    List<Integer> columns = new ArrayList<>();
    while (columns.size() < like.arity()) {
      columns.add(columns.size());
    }
    temporaries.put(name, new Temporary(like.name(), columns));
    program
        .relations()
        .add(
            new Relation(
                name,
                like.columns(),
                false,
                List.of(),
                like.latticeColumns(),
                Relation.NO_LIMIT,
                like.location()));
    addSubsumptions(of, name);
  }

  /** Declares a plain relation with some columns of another. */
  void declareColumns(Clauses of, String name, List<Integer> columns) {
    List<Kind> kinds = new ArrayList<>();
    for (int column : columns) {
      kinds.add(of.relation.columns().get(column));
    }
    temporaries.put(name, new Temporary(of.name(), columns));
    program.relations().add(Relation.plain(name, kinds, of.relation.location()));
  }

  private void addSubsumptions(Clauses of, String name) {
    for (Subsumption each : of.subsumptions) {
      program
          .subsumptions()
          .add(
              new Subsumption(
                  new Literal.Atom(name, each.dominated().terms()),
                  new Literal.Atom(name, each.dominating().terms()),
                  each.body(),
                  each.location()));
      keepWhole(each.body());
    }
  }
}
