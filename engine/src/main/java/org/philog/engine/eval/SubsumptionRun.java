package org.philog.engine.eval;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.philog.engine.compile.Kernel;
import org.philog.engine.core.Comparator;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Operator;
import org.philog.engine.core.Rule;
import org.philog.engine.core.Subsumption;
import org.philog.engine.core.Term;
import org.philog.engine.table.BatchSink;
import org.philog.engine.table.RowWriter;
import org.philog.engine.table.Table;

/**
 * Runs a subsumption as a rule that emits the rows to remove. New rows that are dominated go first,
 * so of two rows that dominate each other the older stays.
 */
final class SubsumptionRun implements Output, BatchSink {
  private final Table table;
  private final RuleRun newIsDominated;
  private final List<RuleRun> oldIsDominated = new ArrayList<>();
  private final List<RowWriter> writers = new ArrayList<>();

  SubsumptionRun(Subsumption subsumption, Set<String> growing, Context context) {
    table = context.table(subsumption.dominated().relation());
    List<Literal> conditions = new ArrayList<>(subsumption.body());
    Literal.Atom lower = named(subsumption.dominated(), "#lower", conditions);
    Literal.Atom upper = named(subsumption.dominating(), "#upper", conditions);
    List<Literal> body =
        new ArrayList<>(List.of(lower, upper, differ(lower.terms(), upper.terms())));
    body.addAll(conditions);
    Rule rule = new Rule(lower, body, subsumption.location());
    newIsDominated = new RuleRun(rule, 0, this, context);
    for (int at = 1; at < body.size(); at++) {
      if (body.get(at) instanceof Literal.Atom atom && growing.contains(atom.relation())) {
        oldIsDominated.add(new RuleRun(rule, at, this, context));
      }
    }
  }

  /** The atom with a variable in every column, so that its row can be emitted and compared. */
  private static Literal.Atom named(Literal.Atom atom, String prefix, List<Literal> conditions) {
    List<Term> terms = new ArrayList<>();
    for (Term term : atom.terms()) {
      if (term instanceof Term.Variable) {
        terms.add(term);
      } else {
        Term name = new Term.Variable(prefix + terms.size());
        conditions.add(new Literal.Comparison(Comparator.EQUAL, name, term));
        terms.add(name);
      }
    }
    return new Literal.Atom(atom.relation(), terms);
  }

  /** A row never dominates itself, so some bit of the two must differ. */
  private static Literal differ(List<Term> left, List<Term> right) {
    Term bits = new Term.Constant(0);
    for (int column = 0; column < left.size(); column++) {
      Term changed =
          new Term.Operation(Operator.BIT_XOR, List.of(left.get(column), right.get(column)));
      bits = new Term.Operation(Operator.BIT_OR, List.of(bits, changed));
    }
    return new Literal.Comparison(Comparator.NOT_EQUAL, bits, new Term.Constant(0));
  }

  /** Whether its body has an atom of a growing relation. */
  boolean followsItsBody() {
    return oldIsDominated.size() > 1;
  }

  /** Applies the subsumptions of a table to its delta. */
  static void apply(List<SubsumptionRun> runs, Table table) {
    for (SubsumptionRun run : runs) {
      run.newIsDominated.run();
    }
    table.removeCondemned();
    for (SubsumptionRun run : runs) {
      for (RuleRun rule : run.oldIsDominated) {
        rule.run();
      }
    }
    table.removeCondemned();
  }

  @Override
  public Table table() {
    return table;
  }

  @Override
  public void connect(Kernel kernel, int worker, boolean shared) {
    while (writers.size() <= worker) {
      writers.add(new RowWriter(table.arity(), this));
    }
    kernel.start(writers.get(worker));
  }

  @Override
  public void flush() {
    for (RowWriter writer : writers) {
      writer.flush();
    }
  }

  @Override
  public synchronized void accept(long[] batch, int count, boolean shared) {
    table.condemn(batch, count);
  }
}
