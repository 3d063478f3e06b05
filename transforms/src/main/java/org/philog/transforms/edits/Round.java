package org.philog.transforms.edits;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.philog.analysis.Analysis;
import org.philog.analysis.Facts;
import org.philog.analysis.Row;
import org.philog.ir.DominatorTree;
import org.philog.ir.Function;
import org.philog.ir.Instruction;
import org.philog.ir.Phi;
import org.philog.ir.Value;
import org.philog.transforms.PassContext;
import org.philog.transforms.terms.IllFormedTerm;
import org.philog.transforms.terms.TermReader;

/** What the editors share in one round. No edit changes the edges between blocks. */
final class Round {
  final PassContext context;

  /** Whether edits need only be valid IR. */
  final boolean isTrusted;

  private final Analysis analysis;
  private final TermReader terms;
  private final Map<Function, DominatorTree> dominators;
  private final Map<Value, Value> replacements = new HashMap<>();

  /** {@code dominators} are kept from round to round. */
  Round(
      PassContext context,
      Analysis analysis,
      boolean isTrusted,
      TermReader terms,
      Map<Function, DominatorTree> dominators) {
    this.context = context;
    this.analysis = analysis;
    this.isTrusted = isTrusted;
    this.terms = terms;
    this.dominators = dominators;
  }

  /**
   * The library's facts, beside the rows that the pass adds. They can be derived only while
   * judging.
   */
  Facts facts() {
    return analysis.library();
  }

  /**
   * From a relation whose last column is a reason: the first reason for each key of {@code width}
   * columns.
   */
  Map<List<Value>, String> obstacles(String relation, int width) {
    Map<List<Value>, String> reasons = new HashMap<>();
    for (Row row : isTrusted ? List.<Row>of() : facts().relation(relation)) {
      List<Value> key = new ArrayList<>();
      for (int column = 0; column < width; column++) {
        key.add(row.valueOrNull(column));
      }
      reasons.merge(key, row.text(width), (one, other) -> one.compareTo(other) < 0 ? one : other);
    }
    return reasons;
  }

  DominatorTree dominators(Instruction within) {
    DominatorTree tree = dominators.get(within.function());
    if (tree == null) {
      tree = DominatorTree.of(within.function());
      dominators.put(within.function(), tree);
    }
    return tree;
  }

  boolean isReachable(Instruction instruction) {
    return dominators(instruction).contains(instruction.block());
  }

  /** Sets the code of an edit's term, or refuses it. Says whether it is still open. */
  boolean readTerm(Edit edit) {
    try {
      edit.code = terms.read(edit.row.compound(1));
    } catch (IllFormedTerm fault) {
      edit.refuse("the term is ill-typed: " + fault.getMessage());
    }
    return edit.isOpen();
  }

  /**
   * Sets an edit's place: {@code at} or, if phis or a pad must come first, after those. Says
   * whether there is one.
   */
  boolean findPlace(Edit edit, Instruction at) {
    boolean leads = at instanceof Phi || at.opcode().isExceptionPad();
    edit.place = leads ? at.block().insertionPoint() : at;
    return edit.survives(edit.place == null ? "the block of a catchswitch can hold no code" : null);
  }

  void noteReplacement(Instruction original, Value replacement) {
    replacements.put(original, replacement);
  }

  /** What has taken a value's place in this round, or else the value. */
  Value current(Value value) {
    Value current = value;
    for (Value next = replacements.get(current); next != null; next = replacements.get(current)) {
      current = next;
    }
    // A long chain is then followed only once.
    if (current != value) {
      replacements.put(value, current);
    }
    return current;
  }
}
