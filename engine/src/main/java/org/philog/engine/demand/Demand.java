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
import org.philog.engine.core.Program;
import org.philog.engine.core.Relation;
import org.philog.engine.core.Rule;
import org.philog.engine.eval.Database;
import org.philog.engine.eval.RowSource;
import org.philog.engine.schema.Declarations;
import org.philog.engine.schema.Names;

/**
 * A program that gives the wanted relations the same rows as another, and derives less on the way.
 * A relation that keeps its name is whole. The others are temporary, and hold only what was asked.
 */
public final class Demand {
  private static final String MAGIC = "the magic-set transform";

  private final Collection<String> wanted;
  private final Database database;
  private final DemandSettings settings;
  private final List<RowSource> sources;
  private final Map<String, Temporary> temporaries = new LinkedHashMap<>();
  private Program program;
  private Map<String, Clauses> clauses = Map.of();

  public Demand(
      Program program,
      List<? extends RowSource> sources,
      Collection<String> wanted,
      DemandSettings settings,
      Database database) {
    this.program = program;
    this.sources = new ArrayList<>(sources);
    this.wanted = wanted;
    this.settings = settings;
    this.database = database;
  }

  /** Applies the magic sets that the program asks for, if any. */
  public Demand asAsked() {
    if (!settings.asked().isEmpty() && index()) {
      adopt(magicSets(Set.of()), MAGIC);
    }
    return this;
  }

  /** Applies those, or else what pays. It may derive some relations to find out. */
  public Demand whereItPays(Declarations declarations) {
    if (!settings.asked().isEmpty()) {
      return asAsked();
    } else if (!hasOwnRule() || !index()) {
      return this;
    }
    boolean libraryDependsOnOrder = false;
    for (Clauses each : clauses.values()) {
      // Demand changes the order of evaluation, which such a program can see.
      if (!each.relation.choiceKeys().isEmpty() || (each.effects & Effects.ORDERED) != 0) {
        if (!each.isLibrary()) {
          return this;
        }
        libraryDependsOnOrder = true;
      }
    }
    Partition partition = partition();
    boolean pays = partition == null || partition.isWorthSlicing(Set.of());
    Set<Long> sliced = partition != null && pays ? applySlices(partition, declarations) : Set.of();
    Set<String> keptWhole = new HashSet<>(temporaries.keySet());
    for (Clauses each : clauses.values()) {
      if (each.isLibrary() && (!pays || libraryDependsOnOrder)) {
        keptWhole.add(each.name());
      }
    }
    tryMagicSets(keptWhole);
    if (partition != null && !temporaries.isEmpty()) {
      partition.sliced(sliced);
    }
    return this;
  }

  public Program program() {
    return program;
  }

  public List<RowSource> sources() {
    return sources;
  }

  /** By name. A database must forget them before it answers another question. */
  public Map<String, Temporary> temporaries() {
    return temporaries;
  }

  /** The library alone starts no demand, and asking for its relations should cost nothing more. */
  private boolean hasOwnRule() {
    for (Relation relation : program.relations()) {
      if (!relation.name().startsWith(Names.LIBRARY)) {
        return !settings.excluded().contains("*");
      }
    }
    return false;
  }

  /** False if sources form a cycle, which is for the evaluator to report. */
  private boolean index() {
    clauses = Clauses.of(program, sources);
    for (Clauses reader : clauses.values()) {
      for (Map.Entry<String, Boolean> read : reader.reads.entrySet()) {
        if (read.getValue() && reader.isRecursiveWith(requireNonNull(clauses.get(read.getKey())))) {
          return false;
        }
      }
    }
    return true;
  }

  private @Nullable Partition partition() {
    for (RowSource source : sources) {
      if (source instanceof Partition partition) {
        return partition;
      }
    }
    return null;
  }

  /** Gives the owners of the parts that are evaluated. */
  private Set<Long> applySlices(Partition partition, Declarations declarations) {
    Locality locality = new Locality(clauses, declarations);
    Seeds seeds = new Seeds(partition, locality, database);
    for (Clauses each : clauses.values()) {
      for (Rule rule :
          each.isLibrary() || database.isComplete(each.name()) ? List.<Rule>of() : each.rules) {
        seeds.addConstants(rule);
        if (wanted.contains(each.name())) {
          seeds.addPicked(rule, program, sources);
        }
      }
    }
    if (seeds.isEmpty() || !partition.isWorthSlicing(seeds.owners)) {
      return Set.of();
    }
    adopt(
        new Slices(clauses, locality, seeds, partition, settings).rewrite(wanted, database),
        "slicing");
    return seeds.owners;
  }

  private @Nullable Rewriting magicSets(Set<String> keptWhole) {
    return MagicSets.rewrite(
        clauses, sources, wanted, database, new MagicPolicy(settings, keptWhole));
  }

  /** Applies magic sets, but for the relations whose demand proves to spread too far. */
  private void tryMagicSets(Set<String> keptWhole) {
    for (Rewriting tried = magicSets(keptWhole); tried != null; tried = magicSets(keptWhole)) {
      // Known from here on, so that they are forgotten even if the trial fails.
      temporaries.putAll(tried.temporaries);
      Map<String, Clauses> checked = ProgramCheck.check(tried.program, sources, MAGIC);
      List<Clauses> outgrown = Trial.outgrown(tried.program, checked, sources, database);
      if (outgrown.isEmpty()) {
        program = tried.program;
        return;
      }
      for (Clauses each : outgrown) {
        Temporary temporary = tried.temporaries.get(each.name());
        keptWhole.add(temporary == null ? each.name() : temporary.original());
        database.forget(List.of(each.name()));
      }
      database.forget(tried.temporaries.keySet());
      temporaries.keySet().removeAll(tried.temporaries.keySet());
    }
  }

  private void adopt(@Nullable Rewriting rewriting, String transform) {
    if (rewriting != null) {
      program = rewriting.program;
      sources.addAll(rewriting.sources);
      temporaries.putAll(rewriting.temporaries);
      clauses = ProgramCheck.check(program, sources, transform);
    }
  }
}
