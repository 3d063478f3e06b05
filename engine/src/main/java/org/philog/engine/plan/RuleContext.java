package org.philog.engine.plan;

import org.philog.engine.table.Table;

/** What all the bodies of one rule share while it is planned. */
final class RuleContext {
  final Variables names = new Variables();

  /** The table that the rule writes. */
  final Table head;

  /** Whether a functor that may fail must wait for every atom that could guard it. */
  final boolean cautious;

  /** Whether the plan runs for many rounds, over which the cost of an index is spread. */
  final boolean recursive;

  /** Whether a step needs the plan to run on one thread. */
  boolean serial;

  /** The most rows that an atom gives for each binding that reaches it, the delta aside. */
  double widestLoop;

  private int sets;

  RuleContext(Table head, boolean cautious, boolean recursive) {
    this.head = head;
    this.cautious = cautious;
    this.recursive = recursive;
  }

  /** A new name for a set of some variable's values. */
  String setName(String variable) {
    return "{" + variable + "}" + ++sets;
  }
}
