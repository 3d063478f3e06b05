package org.philog.extractor;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.philog.engine.eval.Database;
import org.philog.engine.eval.RowSink;
import org.philog.engine.eval.RowSource;
import org.philog.engine.schema.Names;
import org.philog.ir.Function;
import org.philog.ir.IrModule;

/** The source of all base relations for one module, as it is when the extractor is made. */
public final class Extractor implements RowSource {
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
  };

  private static final Map<String, Topic> TOPIC_OF_RELATION = new LinkedHashMap<>();

  static {
    for (Topic topic : TOPICS) {
      for (String relation : topic.gives()) {
        TOPIC_OF_RELATION.put(Names.LIBRARY + relation, topic);
      }
    }
  }

  private final Scope scope;
  private final Symbols symbols;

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
}
