package org.philog.engine.demand;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Rule;
import org.philog.engine.core.Term;
import org.philog.engine.eval.Database;
import org.philog.engine.eval.RowSink;
import org.philog.engine.eval.RowSource;

/**
 * Derives a relation only for the parts that a rule is about. Where {@link Locality} shows that a
 * column of an atom lies in the slice, the atom reads a copy whose rules test for that, and so on
 * down to the sources, which give only the slice.
 *
 * <p>Unlike magic sets this needs no binding to flow through a rule, so it also serves rules that
 * take a best row or join by ranges, and it adds no cycle.
 */
final class Slices {
  private static final String MEMBERS = "members of the slice";
  private static final String OWNERS = "owners of the slice";

  /** The rows of a relation whose one column has a role in the slice. */
  private record Copy(Clauses of, String name, int column, Role role) {}

  private final Map<String, Clauses> original;
  private final Locality locality;
  private final Seeds seeds;
  private final Partition partition;
  private final DemandSettings settings;

  /** The relations that an earlier attempt needed whole. */
  private final Set<String> whole = new HashSet<>();

  Slices(
      Map<String, Clauses> original,
      Locality locality,
      Seeds seeds,
      Partition partition,
      DemandSettings settings) {
    this.original = original;
    this.locality = locality;
    this.seeds = seeds;
    this.partition = partition;
    this.settings = settings;
  }

  /** Null if no relation is sliced. */
  @Nullable Rewriting rewrite(Collection<String> wanted, Database database) {
    while (true) {
      Attempt attempt = new Attempt(new Rewriting(original, wanted, database));
      attempt.write();
      if (!attempt.dropSpareCopies()) {
        return attempt.copies.isEmpty() ? null : attempt.out;
      }
    }
  }

  private final class Attempt implements RowSource {
    final Rewriting out;
    final List<Copy> copies = new ArrayList<>();

    /** The relations that this fills from their sources, by the name of the slice. */
    private final Map<String, Clauses> given = new LinkedHashMap<>();

    Attempt(Rewriting out) {
      this.out = out;
      out.sources.add(this);
    }

    void write() {
      int next = 0;
      for (Clauses clauses = out.nextWhole();
          clauses != null || next < copies.size();
          clauses = out.nextWhole()) {
        if (clauses == null) {
          write(copies.get(next++));
          continue;
        }
        for (Rule rule : clauses.rules) {
          Map<String, Role> known = seeds.of(rule);
          // A stratum whose order matters is left as it is, with all that it reads.
          if (known.isEmpty() || clauses.needsOwnStratum) {
            out.keep(rule);
          } else {
            out.program
                .rules()
                .add(new Rule(rule.head(), body(rule.body(), known), rule.location()));
          }
        }
      }
    }

    private void write(Copy copy) {
      for (Rule rule : copy.of.rules) {
        Term term = rule.head().terms().get(copy.column);
        List<Literal> body = new ArrayList<>();
        if (!rule.body().isEmpty()) {
          Map<String, Role> known = seeds.of(rule);
          Locality.learn(term, copy.role, known);
          body.addAll(body(rule.body(), known));
          body.add(guard(copy, term));
        }
        out.program
            .rules()
            .add(new Rule(new Literal.Atom(copy.name, rule.head().terms()), body, rule.location()));
      }
    }

    private Literal.Atom guard(Copy copy, Term term) {
      String name = copy.role == Role.MEMBER ? MEMBERS : OWNERS;
      if (!out.temporaries.containsKey(name)) {
        out.declareColumns(copy.of, name, List.of(copy.column));
      }
      return new Literal.Atom(name, List.of(term));
    }

    private List<Literal> body(List<Literal> body, Map<String, Role> known) {
      locality.spread(body, known);
      List<Literal> sliced = new ArrayList<>();
      for (Literal literal : body) {
        if (literal instanceof Literal.Atom atom) {
          sliced.add(read(atom, known));
        } else if (literal instanceof Literal.Negation negation) {
          sliced.add(new Literal.Negation(read(negation.atom(), known)));
        } else if (literal instanceof Literal.Aggregate aggregate) {
          sliced.add(
              new Literal.Aggregate(
                  aggregate.result(),
                  aggregate.fold(),
                  aggregate.target(),
                  body(aggregate.body(), new HashMap<>(known)),
                  aggregate.outer()));
        } else {
          sliced.add(literal);
        }
      }
      return sliced;
    }

    private Literal.Atom read(Literal.Atom atom, Map<String, Role> known) {
      Clauses read = out.clauses(atom.relation());
      String name = read.name();
      String slice = null;
      if (!whole.contains(name) && !out.isWhole(name) && !settings.isExcluded(name)) {
        Role[] roles = locality.columns(atom, known);
        slice =
            Locality.followsFromRules(read) ? derivedSlice(read, roles) : givenSlice(read, roles);
      }
      if (slice == null) {
        out.keepWhole(name);
        return atom;
      }
      return new Literal.Atom(slice, atom.terms());
    }

    private @Nullable String givenSlice(Clauses read, Role[] roles) {
      List<Role> stated = locality.declaredRoles(read);
      for (int column = 0; column < stated.size(); column++) {
        if (Locality.tiesRow(stated.get(column), roles[column])) {
          String name = read.name() + "[slice]";
          if (given.put(name, read) == null) {
            declare(new Copy(read, name, column, roles[column]));
            for (String needed : needs(name)) {
              out.keepWhole(needed);
            }
          }
          return name;
        }
      }
      return null;
    }

    private @Nullable String derivedSlice(Clauses read, Role[] roles) {
      // A user's rule that fails for a row outside the slice must still stop the run.
      if (!read.isDivisible()
          || read.reads.isEmpty()
          || (!read.isLibrary() && (read.effects & Effects.FAILS) != 0)) {
        return null;
      }
      for (Role role : List.of(Role.MEMBER, Role.OWNER)) {
        for (int column = 0; column < roles.length; column++) {
          if (roles[column] == role && read.mayBeAskedAbout(column)) {
            String name =
                read.name()
                    + "[slice by "
                    + role.name().toLowerCase(Locale.ROOT)
                    + " "
                    + column
                    + "]";
            if (!out.temporaries.containsKey(name)) {
              declare(new Copy(read, name, column, role));
            }
            return name;
          }
        }
      }
      return null;
    }

    private void declare(Copy copy) {
      copies.add(copy);
      out.declareCopy(copy.of, copy.name);
    }

    /** Gives up slices of what proved to be needed whole, and says whether there were any. */
    boolean dropSpareCopies() {
      Set<String> copied = new HashSet<>();
      boolean dropped = false;
      for (Copy copy : copies) {
        boolean splitsStratum = !copied.add(copy.of.name()) && copy.of.needsOwnStratum;
        dropped |= (splitsStratum || out.rulesOutCopy(copy.of)) && whole.add(copy.of.name());
      }
      return dropped;
    }

    @Override
    public List<String> gives() {
      List<String> names = new ArrayList<>(given.keySet());
      names.add(MEMBERS);
      names.add(OWNERS);
      return names;
    }

    @Override
    public List<String> needs(String relation) {
      Clauses of = given.get(relation);
      return of == null ? List.of() : of.sources.get(0).needs(of.name());
    }

    @Override
    public void fill(String relation, Database database, RowSink sink) {
      Clauses of = given.get(relation);
      if (of != null) {
        ((SlicedSource) of.sources.get(0)).fillSlice(of.name(), seeds.owners, database, sink);
      } else if (relation.equals(MEMBERS)) {
        partition.members(seeds.owners, sink);
      } else {
        for (long owner : seeds.owners) {
          sink.add(owner);
        }
      }
    }
  }
}
