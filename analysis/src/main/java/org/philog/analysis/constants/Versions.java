package org.philog.analysis.constants;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Facts;
import org.philog.analysis.Row;
import org.philog.analysis.RowWriter;
import org.philog.ir.Argument;
import org.philog.ir.Block;
import org.philog.ir.Call;
import org.philog.ir.DominatorTree;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.Phi;
import org.philog.ir.Value;

/**
 * Finds the version of a value that each use reads: that of the nearest narrowing which dominates
 * it (the "e-SSA" form of Bodík, Gupta and Sarkar, 2000). Rules say what is narrowed and how. They
 * would need a row for each pair of a use and a narrowing above it to find the nearest one.
 */
final class Versions {
  static final List<String> NEEDS = List.of("narrowing");

  /** A value as one narrowing leaves it. It gets a name, and rows, once something reads it. */
  private static final class Version {
    final Row narrowing;
    final Value value;
    final @Nullable Version previous;
    final @Nullable Version bound;
    @Nullable String name;

    Version(Row narrowing, @Nullable Version previous, @Nullable Version bound) {
      this.narrowing = narrowing;
      this.value = narrowing.value(2);
      this.previous = previous;
      this.bound = bound;
    }
  }

  /** Operand or entry {@code index} of {@code user} reads a version. */
  private record Read(Instruction user, int index, Version version) {}

  /** By the instruction that tests and then by the block that it leads to. */
  private final Map<Instruction, Map<Block, List<Row>>> narrowings = new HashMap<>();

  private final List<Version> named = new ArrayList<>();
  private final List<Read> reads = new ArrayList<>();
  private final Map<String, Integer> timesNamed = new HashMap<>();

  Versions(Facts facts) {
    Set<Function> functions = new LinkedHashSet<>();
    for (Row row : facts.relation("narrowing")) {
      Instruction at = row.instruction(0);
      functions.add(at.function());
      Map<Block, List<Row>> byTarget = narrowings.get(at);
      if (byTarget == null) {
        byTarget = new LinkedHashMap<>(4);
        narrowings.put(at, byTarget);
      }
      listAt(byTarget, row.block(1)).add(row);
    }
    for (Function function : functions) {
      new Walk(function).run();
    }
  }

  private static <T> List<T> listAt(Map<Block, List<T>> lists, Block block) {
    List<T> list = lists.get(block);
    if (list == null) {
      list = new ArrayList<>(2);
      lists.put(block, list);
    }
    return list;
  }

  /** An entry of a phi. */
  private record Entry(Phi phi, int index) {}

  /** Walks one function's dominator tree, with the latest version of each value. */
  private final class Walk {
    private final Function function;
    private final int argumentCount;
    private final @Nullable Version[] latest;
    private final List<Version> inForce = new ArrayList<>();
    private final Map<Block, List<Entry>> entriesFrom = new HashMap<>();

    Walk(Function function) {
      this.function = function;
      argumentCount = function.arguments().size();
      latest = new Version[argumentCount + function.instructionCount()];
    }

    void run() {
      DominatorTree tree = DominatorTree.of(function);
      List<Block> order = tree.preorder();
      // By index: how many reachable blocks lead to a block, and the last of them that was seen.
      int[] ways = new int[function.blocks().size()];
      Block[] seenFrom = new Block[ways.length];
      for (Block block : order) {
        for (Block next : block.successors()) {
          ways[next.index()] += seenFrom[next.index()] == block ? 0 : 1;
          seenFrom[next.index()] = block;
        }
        noteEntries(block);
      }
      int[] inForceAtDepth = new int[order.size() + 1];
      for (Block block : order) {
        int depth = tree.depth(block);
        restore(inForceAtDepth[depth]);
        if (ways[block.index()] == 1) {
          narrow(seenFrom[block.index()].terminator(), block);
        }
        visit(block);
        inForceAtDepth[depth + 1] = inForce.size();
      }
    }

    private void noteEntries(Block block) {
      for (Instruction at = block.first(); at instanceof Phi phi; at = at.next()) {
        for (int i = 0; i < phi.incomingCount(); i++) {
          if (slot(phi.incomingValue(i)) >= 0) {
            listAt(entriesFrom, phi.incomingBlock(i)).add(new Entry(phi, i));
          }
        }
      }
    }

    private void visit(Block block) {
      for (Instruction at = block.firstNonPhi(); at != null; at = at.next()) {
        for (int i = 0; i < at.operandCount() && !inForce.isEmpty(); i++) {
          read(at, i);
        }
        if (at instanceof Call && !at.isTerminator()) {
          narrow(at, block);
        }
      }
      // The entries for one successor lie side by side.
      int mark = inForce.size();
      Block target = null;
      for (Entry entry : entriesFrom.getOrDefault(block, List.of())) {
        if (entry.phi.block() != target) {
          target = entry.phi.block();
          restore(mark);
          narrow(block.terminator(), target);
        }
        read(entry.phi, entry.index);
      }
      restore(mark);
    }

    private void read(Instruction user, int index) {
      Version version = latest(user.operand(index));
      if (version != null) {
        reads.add(new Read(user, index, version));
        name(version);
      }
    }

    private void narrow(Instruction at, Block to) {
      Map<Block, List<Row>> byTarget = narrowings.get(at);
      List<Row> rows = byTarget == null ? null : byTarget.get(to);
      if (rows == null) {
        return;
      }
      if (rows.size() > 1) {
        rows.sort(new InTextOrder());
      }
      for (Row row : rows) {
        Version version = new Version(row, latest(row.value(2)), latest(row.value(5)));
        latest[slot(version.value)] = version;
        inForce.add(version);
      }
    }

    private void restore(int size) {
      while (inForce.size() > size) {
        Version version = inForce.remove(inForce.size() - 1);
        latest[slot(version.value)] = version.previous;
      }
    }

    private @Nullable Version latest(Value value) {
      int slot = slot(value);
      return slot < 0 ? null : latest[slot];
    }

    private int slot(Value value) {
      if (value instanceof Instruction instruction) {
        return argumentCount + instruction.ordinal();
      }
      return value instanceof Argument argument ? argument.index() : -1;
    }
  }

  /**
   * The order of narrowings can show in the bounds, so it must not depend on how symbols happen to
   * be numbered. An inequality goes last, as it only trims what the others leave.
   */
  private static final class InTextOrder implements Comparator<Row> {
    @Override
    public int compare(Row one, Row other) {
      int order = Boolean.compare(one.text(4).equals("ne"), other.text(4).equals("ne"));
      for (int column = 2; order == 0 && column <= 5; column++) {
        if (one.symbol(column) != other.symbol(column)) {
          order = one.text(column).compareTo(other.text(column));
        }
      }
      return order;
    }
  }

  /** Names a version, and those that it is made from. */
  private void name(Version read) {
    if (read.name != null) {
      return;
    }
    int first = named.size();
    add(read);
    for (int i = first; i < named.size(); i++) {
      add(named.get(i).previous);
      add(named.get(i).bound);
    }
  }

  private void add(@Nullable Version version) {
    if (version == null || version.name != null) {
      return;
    }
    Instruction at = version.narrowing.instruction(0);
    String place = version.narrowing.block(1).reference();
    String name =
        version.value.identifier()
            + (at.isTerminator() ? " in " + place : " after " + place + "#" + at.index());
    int times = timesNamed.getOrDefault(name, 0) + 1;
    timesNamed.put(name, times);
    version.name = times == 1 ? name : name + " (" + times + ")";
    named.add(version);
  }

  void write(String relation, RowWriter out) {
    if (relation.equals("value_version")) {
      for (Version version : named) {
        write(version, out);
      }
      return;
    }
    boolean ofPhis = relation.equals("narrowed_entry");
    for (Read read : reads) {
      String name = requireNonNull(read.version.name);
      if (read.user instanceof Phi phi && ofPhis) {
        out.put(phi).put(phi.incomingBlock(read.index)).put(name).end();
      } else if (!(read.user instanceof Phi) && !ofPhis) {
        out.put(read.user).put(read.index).put(read.version.value).put(name);
        out.put(read.user.block()).end();
      }
    }
  }

  private static void write(Version version, RowWriter out) {
    Row row = version.narrowing;
    out.put(version.value).put(requireNonNull(version.name));
    put(version.previous, row, 2, out);
    out.put(row.value(3)).put(row.text(4));
    put(version.bound, row, 5, out);
    out.end();
  }

  /** Writes a version or, where there is none, the value in a column. */
  private static void put(@Nullable Version version, Row row, int column, RowWriter out) {
    if (version == null) {
      out.put(row.value(column));
    } else {
      out.put(requireNonNull(version.name));
    }
  }
}
