package org.philog.engine.check;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Declaration;
import org.philog.engine.schema.Names;
import org.philog.engine.schema.Type;
import org.philog.engine.syntax.Condition;
import org.philog.engine.syntax.Expr;
import org.philog.engine.syntax.Statement;

/** Finds the constants of one clause, each with the column that should be able to hold it. */
public final class ColumnConstants {
  private record Place(String owner, int index, Column column) {}

  private final Typing typing;
  private final String rule;
  private final List<ColumnConstant> found;

  private ColumnConstants(Typing typing, String rule, List<ColumnConstant> found) {
    this.typing = typing;
    this.rule = rule;
    this.found = found;
  }

  /** A goal's head names no relation. */
  public static void collect(
      Statement.Clause clause, Typing typing, boolean isGoal, List<ColumnConstant> into) {
    String rule = isGoal ? clause.head().relation() : typing.relation(clause.head()).name();
    ColumnConstants finder = new ColumnConstants(typing, rule, into);
    if (!isGoal) {
      finder.atom(clause.head(), clause.dominating() == null, new HashMap<>());
    }
    finder.body(clause.body(), new HashMap<>());
  }

  /** {@code bound} has the first column that gives each variable its value. */
  private void body(List<Condition> body, Map<String, Place> bound) {
    for (Condition condition : body) {
      if (condition instanceof Condition.Atom atom) {
        atom(atom, false, atom.negated() ? new HashMap<>() : bound);
      }
    }
    for (Condition condition : body) {
      if (!(condition instanceof Condition.Test test)) {
        continue;
      }
      if (test.right() instanceof Expr.Aggregate aggregate) {
        body(aggregate.body(), new HashMap<>());
      } else if (test.isEquality() || test.operator().equals("!=")) {
        compared(test.left(), test.right(), bound);
        compared(test.right(), test.left(), bound);
      }
    }
  }

  private void compared(Expr side, Expr other, Map<String, Place> bound) {
    Place place = side instanceof Expr.Variable variable ? bound.get(variable.name()) : null;
    if (place != null && !(other instanceof Expr.Variable)) {
      argument(other, place, false, new HashMap<>());
    }
  }

  private void atom(Condition.Atom atom, boolean isHead, Map<String, Place> bound) {
    Declaration relation = typing.relation(atom).declaration();
    arguments(atom.arguments(), relation.name(), relation.columns(), isHead, bound);
  }

  private void arguments(
      List<Expr> arguments,
      String owner,
      List<Column> columns,
      boolean isHead,
      Map<String, Place> bound) {
    for (int at = 0; at < Math.min(arguments.size(), columns.size()); at++) {
      argument(arguments.get(at), new Place(owner, at, columns.get(at)), isHead, bound);
    }
  }

  private void argument(Expr argument, Place place, boolean isHead, Map<String, Place> bound) {
    if (argument instanceof Expr.Variable variable) {
      bound.putIfAbsent(variable.name(), place);
    } else if (argument instanceof Expr.Text text) {
      add(text.text(), argument, place, isHead);
    } else if (argument instanceof Expr.Numeral numeral && place.owner.startsWith(Names.LIBRARY)) {
      add(numeral.text(), argument, place, isHead);
    } else if (argument instanceof Expr.Compound compound && compound.form() == Expr.Form.BRANCH) {
      Type.Branch branch = typing.branch(compound);
      arguments(compound.arguments(), "$" + branch.name(), branch.fields(), isHead, bound);
    } else if (argument instanceof Expr.Compound compound && compound.form() == Expr.Form.RECORD) {
      // Branches may stand in a list.
      for (Expr field : compound.arguments()) {
        if (field instanceof Expr.Compound) {
          argument(field, place, isHead, bound);
        }
      }
    }
  }

  private void add(String text, Expr argument, Place place, boolean isHead) {
    found.add(
        new ColumnConstant(
            place.owner, place.index, place.column, text, isHead, rule, argument.location()));
  }
}
