package org.philog.engine.eval;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.philog.engine.compile.StopSignal;
import org.philog.engine.core.Relation;
import org.philog.engine.table.Dominance;
import org.philog.engine.table.Table;

/**
 * Derives one stratum semi-naively. The first round runs sources and rules over finished relations.
 * Each later one joins only what the last one added, until a round adds nothing.
 */
final class StratumRun {
  private final Stratum stratum;
  private final Context context;
  private final Database database;
  private final Set<String> names = new HashSet<>();
  private boolean roundsMatter;
  private List<RelationRun> relations = new ArrayList<>();

  StratumRun(Stratum stratum, Context context, Database database) {
    this.stratum = stratum;
    this.context = context;
    this.database = database;
  }

  void run() {
    boolean finished = false;
    try {
      open();
      iterate();
      for (RelationRun relation : relations) {
        relation.finish();
      }
      finished = true;
    } catch (StopSignal.Stopped stopped) {
      throw failure(String.valueOf(stopped.getMessage()));
    } catch (OutOfMemoryError exhausted) {
      EvaluationException failure = failure("out of memory");
      failure.initCause(exhausted);
      throw failure;
    } finally {
      publishIteration(0);
      context.writing = null;
      if (!finished) {
        database.forget(names);
      }
    }
  }

  /** Rules that read it have a size limit, which keeps their strata from running side by side. */
  private void publishIteration(long round) {
    if (roundsMatter) {
      context.values.iteration().set(round);
    }
  }

  private void open() {
    for (Definition definition : stratum.definitions()) {
      Relation relation = definition.relation;
      Dominance dominance = definition.dominance();
      names.add(relation.name());
      context.tables.put(
          relation.name(),
          dominance == null
              ? new Table(relation, !definition.subsumptions.isEmpty(), context.values)
              : new Table(relation, dominance));
    }
    roundsMatter = context.keepsHistory;
    for (Definition definition : stratum.definitions()) {
      roundsMatter |= definition.relation.sizeLimit() != Relation.NO_LIMIT;
    }
    Map<String, RelationRun> byName = new HashMap<>();
    for (Definition definition : stratum.definitions()) {
      RelationRun relation = new RelationRun(definition, names, roundsMatter, context);
      relations.add(relation);
      byName.put(definition.relation.name(), relation);
    }
    for (RelationRun relation : relations) {
      for (RuleRun rule : relation.recursiveRules()) {
        RelationRun read = Objects.requireNonNull(byName.get(rule.deltaAtom().relation()));
        if (read != relation) {
          read.readers.add(rule.rule());
        }
      }
    }
  }

  private void iterate() {
    context.round = 0;

    for (RelationRun relation : relations) {
      relation.runFirstRound(database);
    }

    Agenda agenda = new Agenda(relations, context.values.symbols());
    Rounds rounds = new Rounds(stratum.definitions(), context);
    BitSet changing = new BitSet();
    changing.set(0, relations.size());
    for (long round = 1; commit(changing, agenda); round++) {
      context.signal.check();
      context.round = round;
      publishIteration(round);
      List<Agenda.Task> tasks = agenda.takeDue();
      for (Agenda.Task task : tasks) {
        changing.set(task.relation());
      }
      rounds.run(tasks);
    }
  }

  /**
   * Ends a round, and says whether another is due.
   *
   * @param changing the relations that have a delta or pending rows
   */
  private boolean commit(BitSet changing, Agenda agenda) {
    context.clock++;
    for (int at = changing.nextSetBit(0); at >= 0; at = changing.nextSetBit(at + 1)) {
      Table table = relations.get(at).table;
      table.commit(context.team, context.keepsHistory || agenda.isFollowed(table));
    }
    boolean grew = false;
    boolean limitIsReached = false;
    for (int at = changing.nextSetBit(0); at >= 0; at = changing.nextSetBit(at + 1)) {
      RelationRun relation = relations.get(at);
      relation.settle();
      limitIsReached |= relation.table.liveSize() >= relation.table.relation().sizeLimit();
      if (relation.table.deltaSize() > 0) {
        grew = true;
        agenda.wake(relation.table);
      } else if (!relation.isSubsumedByOthers()) {
        changing.clear(at);
      }
    }
    return grew && !limitIsReached;
  }

  /** Blames the largest relation. It lets go of the rows first, since the heap may be full. */
  private EvaluationException failure(String cause) {
    Relation largest = stratum.definitions().get(0).relation;
    long most = 0;
    for (int at = 0; at < relations.size(); at++) {
      long rows = Math.max(relations.get(at).table.size(), relations.get(at).table.storedRows());
      if (rows > most) {
        most = rows;
        largest = relations.get(at).table.relation();
      }
    }
    relations = List.of();
    context.histories.keySet().removeAll(names);
    context.writing = null;
    for (int at = 0; at < stratum.definitions().size(); at++) {
      context.tables.remove(stratum.definitions().get(at).relation.name());
    }
    return new EvaluationException(
        largest.location(),
        cause + " while " + largest.name() + " was growing, at " + most + " rows");
  }
}
