package org.philog.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.philog.engine.demand.Partition;
import org.philog.engine.demand.Role;
import org.philog.engine.demand.SlicedSource;
import org.philog.engine.eval.Database;
import org.philog.engine.eval.RowSink;
import org.philog.engine.schema.Declaration;
import org.philog.engine.value.SymbolTable;

/**
 * Random graphs as the parts of a partition, and a provider. Part {@code p1} has the nodes {@code
 * p1n0} and so on. Only {@code cross} joins nodes of different parts.
 */
final class RandomParts implements SlicedSource, Partition {
  static final int PARTS = 3;
  static final String DECLARATIONS =
      """
      .decl node, edge, uses, cross, needed, mirrored(a: symbol, b: symbol)
      .decl weight(a: symbol, n: number)
      .decl place(a: symbol, low: number, high: number)
      """;

  private static final int NODES = 5;
  private static final Map<String, List<Role>> ROLES =
      Map.of(
          "node", List.of(Role.MEMBER, Role.OWNER),
          "edge", List.of(Role.MEMBER, Role.MEMBER),
          "uses", List.of(Role.LINK, Role.MEMBER),
          "weight", List.of(Role.MEMBER, Role.NONE),
          "place", List.of(Role.MEMBER, Role.PLACE, Role.PLACE));

  private record Row(String relation, long owner, List<Long> values) {}

  private final SymbolTable symbols;
  private final List<Row> rows = new ArrayList<>();
  private final Map<Long, Long> owners = new HashMap<>();

  RandomParts(long seed, SymbolTable symbols) {
    this.symbols = symbols;
    Random random = new Random(seed);
    for (int part = 0; part < PARTS; part++) {
      long owner = symbols.intern("p" + part);
      owners.put(owner, owner);
      for (int at = 0; at < NODES; at++) {
        long node = node(part, at);
        long place = (long) part * NODES + at;
        owners.put(node, owner);
        rows.add(new Row("node", owner, List.of(node, owner)));
        rows.add(new Row("weight", owner, List.of(node, (long) random.nextInt(3))));
        rows.add(new Row("place", owner, List.of(node, place, place + random.nextInt(NODES - at))));
        for (int count = random.nextInt(4); count > 0; count--) {
          rows.add(new Row("edge", owner, List.of(node, node(part, random.nextInt(NODES)))));
        }
        long used =
            random.nextBoolean()
                ? node(part, random.nextInt(NODES))
                : symbols.intern("p" + random.nextInt(PARTS + 1));
        rows.add(new Row("uses", owner, List.of(used, node)));
        rows.add(
            new Row(
                "cross", owner, List.of(node, node(random.nextInt(PARTS), random.nextInt(NODES)))));
      }
    }
  }

  private long node(int part, int at) {
    return symbols.intern("p" + part + "n" + at);
  }

  @Override
  public List<String> gives() {
    return List.of("node", "edge", "uses", "cross", "weight", "place", "mirrored");
  }

  @Override
  public List<String> needs(String relation) {
    return relation.equals("mirrored") ? List.of("needed") : List.of();
  }

  @Override
  public void fill(String relation, Database database, RowSink sink) {
    if (relation.equals("mirrored")) {
      database.rows("needed").forEach(row -> sink.add(row[1], row[0]));
    }
    fillSlice(relation, owners.keySet(), database, sink);
  }

  @Override
  public List<Role> roles(Declaration relation) {
    return ROLES.getOrDefault(relation.name(), List.of());
  }

  @Override
  public void fillSlice(String relation, Set<Long> parts, Database database, RowSink sink) {
    for (Row row : rows) {
      if (row.relation.equals(relation) && parts.contains(row.owner)) {
        sink.add(row.values.stream().mapToLong(Long::longValue).toArray());
      }
    }
  }

  @Override
  public long ownerOf(long symbol) {
    return owners.getOrDefault(symbol, -1L);
  }

  @Override
  public void members(Set<Long> parts, RowSink sink) {
    fillSlice("node", parts, Programs.database(), row -> sink.add(row[0]));
  }

  @Override
  public boolean isWorthSlicing(Set<Long> parts) {
    return parts.size() < PARTS;
  }

  @Override
  public void sliced(Set<Long> parts) {}
}
