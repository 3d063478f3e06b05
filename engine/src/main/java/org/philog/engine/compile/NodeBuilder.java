package org.philog.engine.compile;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Comparator;
import org.philog.engine.core.Operator;
import org.philog.engine.core.Term;
import org.philog.engine.plan.Step;
import org.philog.engine.plan.Terms;
import org.philog.engine.store.SetAlgebra;
import org.philog.engine.store.ValueList;
import org.philog.engine.store.ValueSet;
import org.philog.engine.table.RowWriter;
import org.philog.engine.table.SetWriter;
import org.philog.engine.table.View;
import org.philog.engine.value.RecordPool;

/**
 * Turns steps into the nodes of one {@link Interpreter}. An expression becomes a node for each
 * functor.
 */
final class NodeBuilder implements Step.Visitor {
  /** The plan needs a class. */
  static final class Unsupported extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unsupported() {
      super(null, null, false, false);
    }
  }

  private final Interpreter kernel;
  private final Frame frame;
  private final Linkage linkage;
  private final @Nullable Step sharedLoop;
  private final Deque<Step.Fold> folds = new ArrayDeque<>(0);
  private List<Node> nodes = new ArrayList<>();

  NodeBuilder(Interpreter kernel, Linkage linkage, @Nullable Step sharedLoop) {
    this.kernel = kernel;
    this.frame = kernel.frame;
    this.linkage = linkage;
    this.sharedLoop = sharedLoop;
  }

  /** The first node of some steps. */
  Node chain(List<Step> steps, Node end) {
    List<Node> outer = nodes;
    Map<String, Integer> outerNames = frame.enter();
    nodes = new ArrayList<>();
    for (Step step : steps) {
      step.accept(this);
    }
    Node first = end;
    for (int at = nodes.size() - 1; at >= 0; at--) {
      nodes.get(at).next = first;
      first = nodes.get(at);
    }
    nodes = outer;
    frame.leave(outerNames);
    return first;
  }

  private void add(Node node) {
    nodes.add(node);
  }

  /** The slot that holds a term's value once the nodes so far have run. */
  private int slot(Term term) {
    if (term instanceof Term.Variable variable) {
      return frame.slot(variable.name());
    } else if (term instanceof Term.Constant || term instanceof Term.Text) {
      return frame.slot(Terms.valueOf(term, linkage.values.symbols()));
    } else if (term instanceof Term.Pack pack) {
      return pack(pack.fields());
    } else if (term instanceof Term.Operation operation && Arithmetic.knows(operation.operator())) {
      return compute(operation.operator(), slots(operation.operands()));
    }
    throw new Unsupported();
  }

  private int[] slots(List<Term> terms) {
    int[] slots = new int[terms.size()];
    for (int at = 0; at < slots.length; at++) {
      slots[at] = slot(terms.get(at));
    }
    return slots;
  }

  private int compute(Operator operator, int[] operands) {
    int left = operands[0];
    int right = operands[operands.length - 1];
    int result = frame.slot(0);
    add(
        new Node() {
          @Override
          boolean run() {
            long[] values = frame.values;
            values[result] = Arithmetic.apply(operator, values[left], values[right]);
            return next.run();
          }
        });
    return result;
  }

  private int pack(List<Term> terms) {
    RecordPool pool = linkage.values.records().pool(terms.size());
    int[] slots = slots(terms);
    long[] fields = new long[slots.length];
    int result = frame.slot(0);
    add(
        new Node() {
          @Override
          boolean run() {
            frame.values[result] = pool.pack(frame.gather(slots, fields));
            return next.run();
          }
        });
    return result;
  }

  @Override
  public void visit(Step.Read step) {
    int[] expected = new int[step.expected().size()];
    for (int at = 0; at < expected.length; at++) {
      expected[at] = slot(step.expected().get(at).value());
    }
    Step.Window window = step.window();
    ReadNode.Operands operands =
        new ReadNode.Operands(
            slots(step.key()),
            window.low() == null ? -1 : slot(window.low()),
            window.high() == null ? -1 : slot(window.high()),
            expected);
    View view = linkage.view(step.access());
    if (step == sharedLoop) {
      linkage.sharedView = view;
    }
    add(new ReadNode(step, operands, view, step == sharedLoop, linkage.counterPair(step), kernel));
  }

  @Override
  public void visit(Step.ReadSetOrEmpty step) {
    View view = linkage.view(step.access());
    int[] slots = slots(step.key());
    long[] key = new long[slots.length];
    int set = frame.slot(step.set());
    add(
        new Node() {
          @Override
          boolean run() {
            frame.sets[set] = view.setOrEmpty(view.keys.find(frame.gather(slots, key), 0));
            return next.run();
          }
        });
  }

  @Override
  public void visit(Step.Expand step) {
    ValueList list = new ValueList();
    int set = frame.slot(step.set());
    int value = frame.slot(step.value());
    int counter = linkage.counterPair(step);
    add(
        new Node() {
          @Override
          boolean run() {
            kernel.counts[counter]++;
            int count = list.load(frame.sets[set]);
            long[] members = list.values();
            for (int at = 0; at < count; at++) {
              frame.values[value] = members[at];
              kernel.count(counter + 1);
              if (next.run()) {
                return true;
              }
            }
            return false;
          }
        });
  }

  @Override
  public void visit(Step.Contains step) {
    int set = frame.slot(step.set());
    int value = slot(step.value());
    int counter = linkage.counterPair(step);
    add(
        new Node() {
          @Override
          boolean run() {
            kernel.counts[counter]++;
            if (!frame.sets[set].contains(frame.values[value])) {
              return false;
            }
            kernel.counts[counter + 1]++;
            return next.run();
          }
        });
  }

  @Override
  public void visit(Step.Size step) {
    int set = frame.slot(step.set());
    int result = frame.slot(step.result());
    add(
        new Node() {
          @Override
          boolean run() {
            frame.values[result] = frame.sets[set].size();
            return next.run();
          }
        });
  }

  @Override
  public void visit(Step.Combine step) {
    SetAlgebra algebra = new SetAlgebra();
    int left = frame.slot(step.left());
    int right = frame.slot(step.right());
    int result = frame.slot(step.result());
    boolean subtracts = step.operation() == Step.SetOperation.SUBTRACT;
    add(
        new Node() {
          @Override
          boolean run() {
            ValueSet[] sets = frame.sets;
            sets[result] =
                subtracts
                    ? algebra.subtract(sets[left], sets[right])
                    : algebra.intersect(sets[left], sets[right]);
            return !sets[result].isEmpty() && next.run();
          }
        });
  }

  @Override
  public void visit(Step.Gather step) {
    ValueSet gathered = new ValueSet();
    int set = frame.slot(step.set());
    frame.sets[set] = gathered;
    Node body = chain(step.body(), Node.END);
    add(
        new Node() {
          @Override
          boolean run() {
            gathered.clear();
            body.run();
            return !gathered.isEmpty() && next.run();
          }
        });
  }

  @Override
  public void visit(Step.Collect step) {
    int set = frame.slot(step.set());
    int added = frame.slot(step.added());
    boolean whole = step.whole();
    add(
        new Node() {
          @Override
          boolean run() {
            if (whole) {
              frame.sets[set].addAll(frame.sets[added]);
            } else {
              frame.sets[set].add(frame.values[added]);
            }
            return false;
          }
        });
  }

  @Override
  public void visit(Step.Bind step) {
    frame.alias(step.name(), slot(step.value()));
  }

  @Override
  public void visit(Step.Filter step) {
    Comparator comparator = step.comparator();
    if (!Arithmetic.knows(comparator)) {
      throw new Unsupported();
    }
    int left = slot(step.left());
    int right = slot(step.right());
    add(
        new Node() {
          @Override
          boolean run() {
            return Arithmetic.test(comparator, frame.values[left], frame.values[right])
                && next.run();
          }
        });
  }

  @Override
  public void visit(Step.Unpack step) {
    RecordPool pool = linkage.values.records().pool(step.arity());
    int record = slot(step.record());
    int[] columns = new int[step.fields().size()];
    int[] slots = new int[columns.length];
    for (int at = 0; at < columns.length; at++) {
      columns[at] = step.fields().get(at).column();
      slots[at] = frame.slot(step.fields().get(at).name());
    }
    add(
        new Node() {
          @Override
          boolean run() {
            long[] values = frame.values;
            if (!pool.has(values[record])) {
              return false;
            }
            for (int at = 0; at < slots.length; at++) {
              values[slots[at]] = pool.field(values[record], columns[at]);
            }
            return next.run();
          }
        });
  }

  @Override
  public void visit(Step.FindRecord step) {
    RecordPool pool = linkage.values.records().pool(step.fields().size());
    int[] slots = slots(step.fields());
    long[] fields = new long[slots.length];
    int record = frame.slot(step.name());
    add(
        new Node() {
          @Override
          boolean run() {
            frame.values[record] = pool.find(frame.gather(slots, fields));
            return frame.values[record] != 0 && next.run();
          }
        });
  }

  @Override
  public void visit(Step.Range step) {
    RangeCursor cursor = new RangeCursor();
    int kind = step.kind().ordinal();
    int from = slot(step.from());
    int to = slot(step.to());
    int stride = step.step() == null ? -1 : slot(step.step());
    int value = frame.slot(step.name());
    int counter = linkage.counterPair(step) + 1;
    boolean shared = step == sharedLoop;
    add(
        new Node() {
          @Override
          boolean run() {
            long[] values = frame.values;
            if (stride < 0) {
              cursor.start(kind, values[from], values[to]);
            } else {
              cursor.start(kind, values[from], values[to], values[stride]);
            }
            if (shared) {
              cursor.takeShare(kernel.share, kernel.shares);
            }
            while (cursor.advance()) {
              values[value] = cursor.value;
              kernel.count(counter);
              if (next.run()) {
                return true;
              }
            }
            return false;
          }
        });
  }

  @Override
  public void visit(Step.Exists step) {
    Node body = chain(step.body(), Node.MATCH);
    boolean negated = step.negated();
    add(
        new Node() {
          @Override
          boolean run() {
            return body.run() != negated && next.run();
          }
        });
  }

  @Override
  public void visit(Step.Fold step) {
    boolean needsMatch = step.initial() == null;
    int initial = step.initial() == null ? frame.slot(0) : slot(step.initial());
    int total = frame.slot(step.total());
    int matches = frame.slot(step.matches());
    folds.push(step);
    Node body = chain(step.body(), step.firstOnly() ? Node.MATCH : Node.END);
    folds.pop();
    add(
        new Node() {
          @Override
          boolean run() {
            long[] values = frame.values;
            values[total] = values[initial];
            values[matches] = 0;
            body.run();
            return (!needsMatch || values[matches] > 0) && next.run();
          }
        });
  }

  @Override
  public void visit(Step.Accumulate step) {
    Step.Fold fold = folds.getFirst();
    int total = frame.slot(fold.total());
    int matches = frame.slot(fold.matches());
    int later = slot(step.next());
    int first = fold.initial() == null ? slot(step.first()) : later;
    add(
        new Node() {
          @Override
          boolean run() {
            long[] values = frame.values;
            values[total] = values[values[matches]++ == 0 ? first : later];
            return next.run();
          }
        });
  }

  @Override
  public void visit(Step.SkipRepeats step) {
    int[] slots = new int[step.names().size()];
    for (int at = 0; at < slots.length; at++) {
      slots[at] = frame.slot(step.names().get(at));
    }
    long[] binding = new long[slots.length];
    int filter = linkage.filter(step);
    add(
        new Node() {
          @Override
          boolean run() {
            return kernel.filters[filter].admits(frame.gather(slots, binding)) && next.run();
          }
        });
  }

  @Override
  public void visit(Step.Emit step) {
    int[] slots = slots(step.values());
    add(
        new Node() {
          @Override
          boolean run() {
            RowWriter writer = kernel.rowWriter();
            int start = writer.reserve();
            long[] buffer = writer.buffer();
            long[] values = frame.values;
            for (int at = 0; at < slots.length; at++) {
              buffer[start + at] = values[slots[at]];
            }
            return false;
          }
        });
  }

  @Override
  public void visit(Step.EmitValue step) {
    int[] key = slots(step.key());
    int value = slot(step.value());
    add(
        new Node() {
          @Override
          boolean run() {
            select(key).add(frame.values[value]);
            return false;
          }
        });
  }

  @Override
  public void visit(Step.EmitSet step) {
    int[] key = slots(step.key());
    int set = frame.slot(step.set());
    add(
        new Node() {
          @Override
          boolean run() {
            select(key).addAll(frame.sets[set]);
            return false;
          }
        });
  }

  private SetWriter select(int[] key) {
    SetWriter writer = kernel.setWriter();
    frame.gather(key, writer.key());
    writer.select();
    return writer;
  }
}
