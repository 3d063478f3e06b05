package org.philog.engine.compile;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.IFLT;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IF_ICMPGE;
import static org.objectweb.asm.Opcodes.IMUL;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.IUSHR;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LALOAD;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.LSTORE;
import static org.objectweb.asm.Opcodes.LUSHR;

import java.util.List;
import org.objectweb.asm.Label;
import org.philog.engine.core.Term;
import org.philog.engine.plan.Step;
import org.philog.engine.store.RowStore;
import org.philog.engine.table.Access;
import org.philog.engine.table.Version;
import org.philog.engine.table.View;

/** Writes the code that reads one table, through the fields of its {@link View}. */
final class ReadWriter {
  private static final String VIEW = "org/philog/engine/table/View";
  private static final String ROW_STORE = "org/philog/engine/store/RowStore";
  private static final String ROW_INDEX = "org/philog/engine/store/RowIndex";

  private final Code code;
  private final TermWriter terms;
  private final Access access;
  private final View view;
  private final int viewLocal;

  ReadWriter(Code code, TermWriter terms, Access access) {
    this.code = code;
    this.terms = terms;
    this.access = access;
    this.view = code.linkage.view(access);
    this.viewLocal = code.input(view, VIEW);
  }

  /** {@code set = view.setOrEmpty(keys.find(key));} */
  void readSetOrEmpty(Step.ReadSetOrEmpty step) {
    code.load(viewLocal);
    findKey(step.key());
    code.call(VIEW, "setOrEmpty", "(I)" + Code.SET);
    code.variable(ASTORE, code.local(step.set()));
  }

  /** {@code row = keys.find(key); if (row < 0) goto missing; ...} */
  void find(Step.Read step, Label missing) {
    int row = findKey(step.key(), missing);
    bind(step, row, missing);
  }

  /** Opens a loop over a scan or a run of an index. The caller closes it. */
  Loop open(Step.Read step, boolean shared, Label done) {
    int from;
    int to;
    if (access.method() == Access.Method.SCAN) {
      code.loadInt(field("from", "I"));
      from = code.keepInt();
      code.loadInt(field("to", "I"));
      to = code.keepInt();
    } else {
      pushRun(step.key());
      code.op(DUP2);
      code.op(L2I);
      to = code.keepInt();
      code.pushInt(Integer.SIZE);
      code.op(LUSHR);
      code.op(L2I);
      from = code.keepInt();
      narrow(step.window(), from, to);
    }
    if (shared) {
      code.linkage.sharedView = view;
      takeShare(from, to);
    }
    Loop loop = Loop.open(code, from, to, step.window().descending(), done);
    int row = loop.position();
    if (access.method() == Access.Method.INDEX
        || (access.readsSets() && access.version() == Version.DELTA)) {
      code.load(field(access.method() == Access.Method.INDEX ? "rows" : "groups", "[I"));
      code.loadInt(row);
      code.op(IALOAD);
      row = code.keepInt();
    }
    bind(step, row, loop.next());
    return loop;
  }

  private int field(String name, String type) {
    return code.field(viewLocal, VIEW, name, type);
  }

  private void findKey(List<Term> key) {
    if (key.isEmpty()) {
      // Entry 0, if there is one.
      code.pushSum(field("to", "I"), -1);
      return;
    }
    code.load(field("keys", "L" + ROW_STORE + ";"));
    if (key.size() == 1) {
      terms.push(key.get(0));
      code.call(ROW_STORE, "find", "(J)I");
    } else {
      terms.pushArray(key);
      code.pushInt(0);
      code.call(ROW_STORE, "find", "([JI)I");
    }
  }

  private int findKey(List<Term> key, Label missing) {
    findKey(key);
    int found = code.keepInt();
    code.loadInt(found);
    code.jump(IFLT, missing);
    return found;
  }

  /** {@code index.run(key)} */
  private void pushRun(List<Term> key) {
    code.load(field("index", "L" + ROW_INDEX + ";"));
    if (key.size() == 1) {
      terms.push(key.get(0));
    } else {
      terms.pushArray(key);
    }
    code.call(ROW_INDEX, "run", key.size() == 1 ? "(J)J" : "([J)J");
  }

  /** {@code from = index.firstAtLeast(from, to, low); to = index.firstAbove(from, to, high);} */
  private void narrow(Step.Window window, int from, int to) {
    if (window.low() != null) {
      search("firstAtLeast", from, to, window.low());
      code.variable(ISTORE, from);
    }
    if (window.high() != null) {
      search("firstAbove", from, to, window.high());
      code.variable(ISTORE, to);
    }
  }

  private void search(String method, int from, int to, Term limit) {
    code.load(field("index", "L" + ROW_INDEX + ";"));
    code.loadInt(from);
    code.loadInt(to);
    terms.push(limit);
    code.call(ROW_INDEX, method, "(IIJ)I");
  }

  private void takeShare(int from, int to) {
    for (int side = 0; side < 2; side++) {
      code.loadInt(from);
      code.loadInt(to);
      code.pushSum(Code.SHARE, side);
      code.loadInt(Code.SHARES);
      code.callStatic(Code.KERNEL, "shareStart", "(IIII)I");
    }
    code.variable(ISTORE, to);
    code.variable(ISTORE, from);
  }

  private void bind(Step.Read step, int row, Label skip) {
    skipUnseen(row, skip);
    if (!step.outputs().isEmpty() || !step.expected().isEmpty()) {
      bindColumns(step, row, skip);
    }
    if (step.set() != null) {
      code.load(field("sets", "[" + Code.SET));
      code.loadInt(row);
      code.op(AALOAD);
      code.variable(ASTORE, code.local(step.set()));
    }
  }

  /** {@code if (row >= to || dead.get(row)) goto skip;} where the table may have such rows. */
  private void skipUnseen(int row, Label skip) {
    if (access.mayMeetNewerRows()) {
      code.loadInt(row);
      code.loadInt(field("to", "I"));
      code.jump(IF_ICMPGE, skip);
    }
    if (access.table().isMortal()) {
      code.load(field("dead", "Ljava/util/BitSet;"));
      code.loadInt(row);
      code.call("java/util/BitSet", "get", "(I)Z");
      code.jump(IFNE, skip);
    }
  }

  /**
   * {@code page = pages[row >>> BITS]; start = (row & MASK) * width; x = page[start + place]; ...}
   */
  private void bindColumns(Step.Read step, int row, Label skip) {
    code.load(field("pages", "[[J"));
    code.loadInt(row);
    code.pushInt(RowStore.PAGE_BITS);
    code.op(IUSHR);
    code.op(AALOAD);
    int page = code.local();
    code.variable(ASTORE, page);
    code.loadInt(row);
    code.pushInt(RowStore.PAGE_MASK);
    code.op(IAND);
    code.pushInt(access.width());
    code.op(IMUL);
    int start = code.keepInt();
    for (Step.Expected expected : step.expected()) {
      pushColumn(page, start, expected.column());
      terms.push(expected.value());
      code.op(LCMP);
      code.jump(IFNE, skip);
    }
    for (Step.Output output : step.outputs()) {
      pushColumn(page, start, output.column());
      code.variable(LSTORE, code.local(output.name()));
    }
  }

  private void pushColumn(int page, int start, int column) {
    code.load(page);
    code.pushSum(start, access.place(column));
    code.op(LALOAD);
  }
}
