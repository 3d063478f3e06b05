package org.philog.engine.eval;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.philog.engine.compile.Kernel;
import org.philog.engine.compile.StopSignal;
import org.philog.engine.core.Kind;
import org.philog.engine.core.Literal;
import org.philog.engine.core.Location;
import org.philog.engine.core.Relation;
import org.philog.engine.core.Rule;
import org.philog.engine.core.Term;
import org.philog.engine.table.BatchSink;
import org.philog.engine.table.History;
import org.philog.engine.table.RowWriter;
import org.philog.engine.table.Table;

/**
 * A body that is matched against complete relations again and again, with some variables given. The
 * given values arrive as the delta of a table, so one compiled plan serves every question.
 */
public final class Inquiry {
  private static final String GIVEN = "#given";

  /** Unwinds a kernel that has found enough. */
  private static final class Enough extends RuntimeException {
    private static final long serialVersionUID = 1;

    Enough() {
      super(null, null, false, false);
    }
  }

  private final Location location;
  private final Table given;
  private final Collector collector;
  private final RuleRun run;
  private long questions;

  Inquiry(
      Context context,
      List<Term> inputs,
      List<Literal> body,
      List<Term> outputs,
      List<String> hindsight,
      Location location) {
    this.location = location;
    List<Term> columns = new ArrayList<>(inputs);
    // A serial number makes a repeated question a new row.
    columns.add(Term.ANY);
    given = new Table(relation(GIVEN, columns.size()), false, context.values);
    Map<String, Table> tables = new HashMap<>(context.tables);
    tables.put(GIVEN, given);
    for (String name : hindsight) {
      History history = context.histories.get(name);
      if (history != null) {
        tables.put(name, history.witnesses());
      }
    }
    List<Literal> literals = new ArrayList<>(List.of(new Literal.Atom(GIVEN, columns)));
    literals.addAll(body);
    // A table that loses rows is never planned to skip what an earlier question saw.
    collector =
        new Collector(new Table(relation("#matches", outputs.size()), true, context.values));
    run =
        new RuleRun(
            new Rule(new Literal.Atom("the explanation", outputs), literals, location),
            0,
            collector,
            context,
            tables);
  }

  private Relation relation(String name, int arity) {
    return Relation.plain(name, Collections.nCopies(arity, Kind.NUMBER), location);
  }

  /** The outputs of the matches, but no more than {@code most} of them. */
  public List<long[]> matches(long[] inputs, int most) {
    long[] row = Arrays.copyOf(inputs, inputs.length + 1);
    row[inputs.length] = questions++;
    given.sink(true).accept(row, 1, false);
    given.commit();
    collector.found = new ArrayList<>();
    collector.most = most;
    try {
      run.run();
    } catch (Enough enough) {
      return collector.found;
    } catch (StopSignal.Stopped stopped) {

      throw new EvaluationException(location, stopped.getMessage() + " while explaining this rule");
    }
    return collector.found;
  }

  private static final class Collector implements Output, BatchSink {
    private final Table table;
    private final RowWriter writer;
    private List<long[]> found = new ArrayList<>();
    private int most;

    Collector(Table table) {
      this.table = table;
      this.writer = new RowWriter(table.arity(), this);
    }

    @Override
    public Table table() {
      return table;
    }

    @Override
    public void connect(Kernel kernel, int worker, boolean shared) {
      kernel.start(writer);
    }

    @Override
    public boolean acceptsRepeats() {
      return false;
    }

    @Override
    public void flush() {
      writer.flush();
    }

    @Override
    public void accept(long[] batch, int count, boolean shared) {
      for (int row = 0; row < count; row++) {
        found.add(Arrays.copyOfRange(batch, row * table.arity(), (row + 1) * table.arity()));
        if (found.size() == most) {
          throw new Enough();
        }
      }
    }
  }
}
