package org.philog.engine.compile;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.LADD;
import static org.objectweb.asm.Opcodes.LALOAD;
import static org.objectweb.asm.Opcodes.LASTORE;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.LCONST_1;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LSTORE;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.philog.engine.core.Term;
import org.philog.engine.plan.Step;

/**
 * Writes steps as nested loops. Each method shows the Java that it stands for, where {@code
 * continue} goes on with the innermost open loop, or leaves the block if there is none.
 */
final class StepWriter implements Step.Visitor {
  private static final String VALUE_LIST = "org/philog/engine/store/ValueList";
  private static final String ALGEBRA = "org/philog/engine/store/SetAlgebra";
  private static final String FILTER = "org/philog/engine/store/RepeatFilter";
  private static final String CURSOR = "org/philog/engine/compile/RangeCursor";
  private static final String ROW_WRITER = "org/philog/engine/table/RowWriter";
  private static final String SET_WRITER = "org/philog/engine/table/SetWriter";

  private record OpenFold(Step.Fold step, Label done) {}

  private final Code code;
  private final TermWriter terms;
  private final MeterWriter meter;
  private final @Nullable Step sharedLoop;
  private final Deque<Loop> loops = new ArrayDeque<>();
  private final Deque<OpenFold> folds = new ArrayDeque<>();
  private Label next = new Label();

  StepWriter(Code code, @Nullable Step sharedLoop) {
    this.code = code;
    this.terms = new TermWriter(code);
    this.meter = new MeterWriter(code);
    this.sharedLoop = sharedLoop;
  }

  /** Writes steps that leave for {@code done} when they have no more bindings. */
  void block(List<Step> steps, Label done) {
    block(steps, done, null);
  }

  private void block(List<Step> steps, Label done, @Nullable Label onMatch) {
    Label outerNext = next;
    int outerLoops = loops.size();
    next = done;
    for (Step step : steps) {
      if (step.loops() && !loops.isEmpty()) {
        code.checkSignal();
      }
      meter.before(step);
      step.accept(this);
      meter.after(step);
    }
    if (onMatch != null) {
      code.jump(GOTO, onMatch);
    } else if (loops.size() == outerLoops) {
      code.jump(GOTO, done);
    }
    while (loops.size() > outerLoops) {
      loops.pop().close(code);
    }
    next = outerNext;
  }

  private void enter(Loop loop) {
    loops.push(loop);
    next = loop.next();
  }

  @Override
  public void visit(Step.Read step) {
    ReadWriter reader = new ReadWriter(code, terms, step.access());
    if (step.loops()) {
      enter(reader.open(step, step == sharedLoop, next));
    } else {
      reader.find(step, next);
    }
  }

  @Override
  public void visit(Step.ReadSetOrEmpty step) {
    new ReadWriter(code, terms, step.access()).readSetOrEmpty(step);
  }

  /** {@code for (at = 0, to = list.load(set); at < to; at++) value = list.values()[at];} */
  @Override
  public void visit(Step.Expand step) {
    int list = code.scratch("valueList", VALUE_LIST);
    code.load(list);
    loadSet(step.set());
    code.call(VALUE_LIST, "load", "(" + Code.SET + ")I");
    int to = code.keepInt();
    code.load(list);
    code.call(VALUE_LIST, "values", "()[J");
    int values = code.local();
    code.variable(ASTORE, values);
    code.pushInt(0);
    Loop loop = Loop.open(code, code.keepInt(), to, false, next);
    enter(loop);
    code.load(values);
    code.loadInt(loop.position());
    code.op(LALOAD);
    store(step.value());
  }

  /** {@code if (!set.contains(value)) continue;} */
  @Override
  public void visit(Step.Contains step) {
    loadSet(step.set());
    terms.push(step.value());
    code.call(Code.VALUE_SET, "contains", "(J)Z");
    code.jump(IFEQ, next);
  }

  /** {@code result = set.size();} */
  @Override
  public void visit(Step.Size step) {
    loadSet(step.set());
    code.call(Code.VALUE_SET, "size", "()J");
    store(step.result());
  }

  /** {@code result = algebra.operation(left, right); if (result.isEmpty()) continue;} */
  @Override
  public void visit(Step.Combine step) {
    code.load(code.scratch("setAlgebra", ALGEBRA));
    loadSet(step.left());
    loadSet(step.right());
    String method =
        switch (step.operation()) {
          case SUBTRACT -> "subtract";
          case INTERSECT -> "intersect";
          case INTERSECT_STORED -> "intersectStored";
        };
    code.call(ALGEBRA, method, "(" + Code.SET + Code.SET + ")" + Code.SET);
    code.variable(ASTORE, code.local(step.result()));
    skipIfEmpty(step.result());
  }

  /** {@code set.clear(); body; if (set.isEmpty()) continue;} */
  @Override
  public void visit(Step.Gather step) {
    code.load(code.scratch("valueSet", Code.VALUE_SET));
    code.op(DUP);
    code.variable(ASTORE, code.local(step.set()));
    code.call(Code.VALUE_SET, "clear", "()V");
    Label done = new Label();
    block(step.body(), done);
    code.mark(done);
    skipIfEmpty(step.set());
  }

  /** {@code set.add(added);} */
  @Override
  public void visit(Step.Collect step) {
    loadSet(step.set());
    code.variable(step.whole() ? ALOAD : LLOAD, code.local(step.added()));
    code.call(
        Code.VALUE_SET,
        step.whole() ? "addAll" : "add",
        step.whole() ? "(" + Code.SET + ")V" : "(J)V");
  }

  @Override
  public void visit(Step.Bind step) {
    terms.push(step.value());
    store(step.name());
  }

  @Override
  public void visit(Step.Filter step) {
    terms.test(step.comparator(), step.left(), step.right(), next);
  }

  /** {@code if (!pool.has(record)) continue; x = pool.field(record, 0); ...} */
  @Override
  public void visit(Step.Unpack step) {
    int pool = terms.recordPool(step.arity());
    code.load(pool);
    terms.push(step.record());
    code.call(TermWriter.RECORD_POOL, "has", "(J)Z");
    code.jump(IFEQ, next);
    for (Step.Output field : step.fields()) {
      code.load(pool);
      terms.push(step.record());
      code.pushInt(field.column());
      code.call(TermWriter.RECORD_POOL, "field", "(JI)J");
      store(field.name());
    }
  }

  /** {@code name = pool.find(fields); if (name == 0) continue;} */
  @Override
  public void visit(Step.FindRecord step) {
    code.load(terms.recordPool(step.fields().size()));
    terms.pushArray(step.fields());
    code.call(TermWriter.RECORD_POOL, "find", "([J)J");
    store(step.name());
    jumpIfZero(step.name(), next);
  }

  /** {@code for (cursor.start(from, to, step); cursor.advance(); ) name = cursor.value;} */
  @Override
  public void visit(Step.Range step) {
    int cursor = code.newObject(CURSOR);
    code.load(cursor);
    code.pushInt(step.kind().ordinal());
    terms.push(step.from());
    terms.push(step.to());
    if (step.step() != null) {
      terms.push(step.step());
    }
    code.call(CURSOR, "start", step.step() == null ? "(IJJ)V" : "(IJJJ)V");
    if (step == sharedLoop) {
      code.load(cursor);
      code.loadInt(Code.SHARE);
      code.loadInt(Code.SHARES);
      code.call(CURSOR, "takeShare", "(II)V");
    }
    Loop loop = Loop.endless(code);
    code.load(cursor);
    code.call(CURSOR, "advance", "()Z");
    code.jump(IFEQ, next);
    enter(loop);
    code.load(cursor);
    code.getField(CURSOR, "value", "J");
    store(step.name());
  }

  /** {@code body { goto matched; } continue; matched:}, or with the two ends swapped. */
  @Override
  public void visit(Step.Exists step) {
    Label passed = new Label();
    block(step.body(), step.negated() ? passed : next, step.negated() ? next : passed);
    code.mark(passed);
  }

  /** {@code total = initial; matches = 0; body; if (matches == 0 && no initial) continue;} */
  @Override
  public void visit(Step.Fold step) {
    terms.push(step.initial() == null ? new Term.Constant(0) : step.initial());
    store(step.total());
    code.op(LCONST_0);
    store(step.matches());
    Label done = new Label();
    folds.push(new OpenFold(step, done));
    block(step.body(), done);
    folds.pop();
    code.mark(done);
    if (step.initial() == null) {
      jumpIfZero(step.matches(), next);
    }
  }

  /** {@code total = matches == 0 && no initial ? first : next; matches++;} */
  @Override
  public void visit(Step.Accumulate step) {
    OpenFold open = folds.getFirst();
    Step.Fold fold = open.step;
    if (fold.initial() != null) {
      terms.push(step.next());
      store(fold.total());
      return;
    }
    Label first = new Label();
    Label stored = new Label();
    jumpIfZero(fold.matches(), first);
    terms.push(step.next());
    store(fold.total());
    code.jump(GOTO, stored);
    code.mark(first);
    terms.push(step.first());
    store(fold.total());
    code.mark(stored);
    code.variable(LLOAD, code.local(fold.matches()));
    code.op(LCONST_1);
    code.op(LADD);
    store(fold.matches());
    if (fold.firstOnly()) {
      code.jump(GOTO, open.done);
    }
  }

  /** {@code if (!filters[n].admits(names)) continue;} */
  @Override
  public void visit(Step.SkipRepeats step) {
    code.load(code.field(0, Code.KERNEL, "filters", "[L" + FILTER + ";"));
    code.pushInt(code.linkage.filter(step));
    code.op(AALOAD);
    List<Term> binding = new ArrayList<>();
    for (String name : step.names()) {
      binding.add(new Term.Variable(name));
    }
    terms.pushArray(binding);
    code.call(FILTER, "admits", "([J)Z");
    code.jump(IFEQ, next);
  }

  /** {@code at = writer.reserve(); buffer[at] = row[0]; ...}, once no functor can fail any more. */
  @Override
  public void visit(Step.Emit step) {
    List<Term> row = step.values();
    int[] values = new int[row.size()];
    for (int column = 0; column < values.length; column++) {
      if (row.get(column) instanceof Term.Variable variable) {
        values[column] = code.local(variable.name());
      } else {
        terms.push(row.get(column));
        values[column] = code.longLocal();
        code.variable(LSTORE, values[column]);
      }
    }
    int writer = code.getter(0, Code.KERNEL, "rowWriter", "L" + ROW_WRITER + ";");
    code.load(writer);
    code.call(ROW_WRITER, "reserve", "()I");
    int start = code.keepInt();
    for (int column = 0; column < values.length; column++) {
      code.load(code.getter(writer, ROW_WRITER, "buffer", "[J"));
      code.pushSum(start, column);
      code.variable(LLOAD, values[column]);
      code.op(LASTORE);
    }
  }

  /** {@code writer.select(key); writer.add(value);} */
  @Override
  public void visit(Step.EmitValue step) {
    select(step.key());
    terms.push(step.value());
    code.call(SET_WRITER, "add", "(J)V");
  }

  /** {@code writer.select(key); writer.addAll(set);} */
  @Override
  public void visit(Step.EmitSet step) {
    select(step.key());
    loadSet(step.set());
    code.call(SET_WRITER, "addAll", "(" + Code.SET + ")V");
  }

  /** Leaves the writer on the stack. */
  private void select(List<Term> key) {
    int writer = code.getter(0, Code.KERNEL, "setWriter", "L" + SET_WRITER + ";");
    terms.fill(code.getter(writer, SET_WRITER, "key", "[J"), key);
    code.load(writer);
    code.call(SET_WRITER, "select", "()V");
    code.load(writer);
  }

  private void loadSet(String name) {
    code.load(code.local(name));
  }

  private void store(String name) {
    code.variable(LSTORE, code.local(name));
  }

  private void skipIfEmpty(String set) {
    loadSet(set);
    code.call(Code.VALUE_SET, "isEmpty", "()Z");
    code.jump(IFNE, next);
  }

  private void jumpIfZero(String name, Label target) {
    code.variable(LLOAD, code.local(name));
    code.op(LCONST_0);
    code.op(LCMP);
    code.jump(IFEQ, target);
  }
}
