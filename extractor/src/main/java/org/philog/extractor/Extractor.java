package org.philog.extractor;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.engine.demand.Partition;
import org.philog.engine.demand.Role;
import org.philog.engine.demand.SlicedSource;
import org.philog.engine.eval.Database;
import org.philog.engine.eval.RowSink;
import org.philog.engine.schema.Declaration;
import org.philog.engine.schema.Names;
import org.philog.ir.Argument;
import org.philog.ir.Block;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.IrModule;
import org.philog.ir.Value;

/** The source of all base relations for one module, as it is when the extractor is made. */
public final class Extractor implements SlicedSource, Partition {
  private static final Topic[] TOPICS = {
    new EntityFacts(),
    new GraphFacts(),
    new InstructionFacts(),
    new CallFacts(),
    new AttributeFacts(),
    new MemoryFacts(),
    new AddressFacts(),
    new GlobalFacts(),
    new ConstantFacts(),
    new TypeFacts(),
    new SourceFacts(),
    new SourceFrames(),
    new ValueFacts(),
    new UseFacts(),
    new OperationFacts(),
    new MetadataFacts(),
  };

  private static final Map<String, Topic> TOPIC_OF_RELATION = new LinkedHashMap<>();

  static {
    for (Topic topic : TOPICS) {
      for (String relation : topic.gives()) {
        TOPIC_OF_RELATION.put(Names.LIBRARY + relation, topic);
      }
    }
  }

  /** A module with fewer instructions is analysed whole in less time than slicing it takes. */
  private static final int FEWEST_SLICED = 2000;

  /** A question's own plans cost about as much as evaluating one part in so many of a module. */
  private static final int QUESTIONS_PER_MODULE = 8;

  private final Scope scope;
  private final Symbols symbols;
  private @Nullable Scope lastSlice;

  /** What the questions so far have cost, counted in instructions. */
  private long spentOnSlices;

  /** Of the module's function bodies, only those of {@code functions} are looked at. */
  public Extractor(IrModule module, List<Function> functions) {
    scope = new Scope(module, functions);
    symbols = new Symbols(scope);
  }

  public Symbols symbols() {
    return symbols;
  }

  /** The full names of the base relations. */
  public static List<String> relations() {
    return new ArrayList<>(TOPIC_OF_RELATION.keySet());
  }

  @Override
  public List<String> gives() {
    return relations();
  }

  @Override
  public List<String> needs(String relation) {
    return List.of();
  }

  @Override
  public void fill(String relation, Database database, RowSink sink) {
    Objects.requireNonNull(TOPIC_OF_RELATION.get(relation), relation)
        .extract(Names.shortName(relation), scope, new Output(symbols, sink));
  }

  @Override
  public List<Role> roles(Declaration relation) {
    return FunctionRoles.isPerFunction(relation.shortName())
        ? FunctionRoles.of(relation)
        : List.of();
  }

  @Override
  public void fillSlice(String relation, Set<Long> owners, Database database, RowSink sink) {
    List<Function> functions = functions(owners);
    if (lastSlice == null || !lastSlice.functions.equals(functions)) {
      lastSlice = scope.narrowedTo(functions);
    }
    Objects.requireNonNull(TOPIC_OF_RELATION.get(relation), relation)
        .extract(Names.shortName(relation), lastSlice, new Output(symbols, sink));
  }

  /** The analysed functions among those that these symbols name. */
  public List<Function> functions(Set<Long> owners) {
    List<Function> functions = new ArrayList<>();
    for (long owner : owners) {
      if (symbols.value(owner) instanceof Function function && scope.hasBody(function)) {
        functions.add(function);
      }
    }
    return functions;
  }

  @Override
  public long ownerOf(long symbol) {
    if (symbol < 0 || symbol >= symbols.entities().count()) {
      return -1;
    }
    Value value = symbols.entities().entity((int) symbol);
    Function function = value instanceof Function own ? own : value.enclosingFunction();
    return function == null ? -1 : symbols.of(function);
  }

  @Override
  public void members(Set<Long> owners, RowSink sink) {
    for (Function function : functions(owners)) {
      for (Argument argument : function.arguments()) {
        sink.add(symbols.of(argument));
      }
      for (Block block : function.blocks()) {
        sink.add(symbols.of(block));
        for (Instruction instruction : block) {
          sink.add(symbols.of(instruction));
        }
      }
    }
  }

  @Override
  public boolean isWorthSlicing(Set<Long> owners) {
    long whole = Function.instructionsIn(scope.functions);
    return whole >= FEWEST_SLICED
        && spentOnSlices < whole
        && 3 * Function.instructionsIn(functions(owners)) <= whole;
  }

  @Override
  public void sliced(Set<Long> owners) {
    spentOnSlices +=
        Function.instructionsIn(functions(owners))
            + Function.instructionsIn(scope.functions) / QUESTIONS_PER_MODULE;
  }
}
