package org.philog.engine.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.philog.engine.table.Table;
import org.philog.engine.value.SymbolTable;

/** What all the bodies of one rule share while it is planned. */
final class RuleContext {
  final Variables names = new Variables();
  final Map<String, Table> tables;
  final SymbolTable symbols;
  final Feedback feedback;

  /** Throws if the run has been stopped. */
  final Runnable checkLimits;

  /** The table that the rule writes. */
  final Table head;

  /** Whether a functor that may fail must wait for every atom that could guard it. */
  final boolean cautious;

  /** Whether the plan runs for many rounds, over which the cost of an index is spread. */
  final boolean recursive;

  /** By number, which is the same in each plan of the rule. */
  final List<Goal.Atom> atoms = new ArrayList<>();

  final List<Assumption> assumptions = new ArrayList<>();

  /** Whether a step needs the plan to run on one thread. */
  boolean serial;

  /** The most rows that an atom gives for each binding that reaches it, the delta aside. */
  double widestLoop;

  /** The most bindings that any step is expected to see. */
  double mostBindings;

  private int sets;

  RuleContext(Catalog catalog, Feedback feedback, Table head, boolean cautious, boolean recursive) {
    this.tables = catalog.tables();
    this.symbols = catalog.symbols();
    this.checkLimits = catalog.checkLimits();
    this.feedback = feedback;
    this.head = head;
    this.cautious = cautious;
    this.recursive = recursive;
  }

  /** A new name for a set of some variable's values. */
  String setName(String variable) {
    return "{" + variable + "}" + ++sets;
  }
}
