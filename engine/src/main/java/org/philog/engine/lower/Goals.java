package org.philog.engine.lower;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.philog.engine.check.Namespace;
import org.philog.engine.check.Types;
import org.philog.engine.check.Variables;
import org.philog.engine.core.Location;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Declaration;
import org.philog.engine.schema.Type;
import org.philog.engine.source.Diagnostics;
import org.philog.engine.syntax.Condition;
import org.philog.engine.syntax.Expr;
import org.philog.engine.syntax.Statement;

/** Makes a relation of a goal: its columns are the variables outside aggregates, by first use. */
final class Goals {
  private Goals() {}

  static Definition define(
      List<List<Condition>> alternatives, Namespace namespace, Lowerer lowerer) {
    Location location = alternatives.get(0).get(0).location();
    List<Expr> variables = columns(alternatives);
    Condition.Atom head = new Condition.Atom(Lowerer.GOAL, variables, false, location);
    List<Draft> drafts = new ArrayList<>();
    List<Column> columns = new ArrayList<>();
    for (List<Condition> body : alternatives) {
      ClauseLowering lowering =
          ClauseLowering.of(new Statement.Clause(head, null, body), namespace.top(), true, lowerer);
      if (lowering == null) {
        continue;
      }
      Draft draft = lowering.draft(Lowerer.GOAL);
      drafts.add(draft);
      for (int at = 0; at < variables.size(); at++) {
        Expr.Variable variable = (Expr.Variable) variables.get(at);
        Type type = lowering.headType(at);
        if (type == Types.UNKNOWN) {
          namespace
              .diagnostics()
              .error(
                  variable.location(),
                  "nothing says which type this record has; write as([...], Type)");
        }
        if (at == columns.size()) {
          columns.add(new Column(variable.name(), type));
        } else if (Terms.variables(draft.body()).contains(variable.name())) {
          columns.set(
              at, widened(columns.get(at), type, variable.location(), namespace.diagnostics()));
        }
      }
    }
    return Definition.plain(new Declaration(Lowerer.GOAL, columns, "", Set.of(), location), drafts);
  }

  private static Column widened(
      Column column, Type other, Location location, Diagnostics diagnostics) {
    Type type = column.type();
    if (type.root() != other.root()) {
      diagnostics.error(
          location,
          column.name() + " has type " + type + " in one alternative and " + other + " in another");
    }
    return other.isSubtypeOf(type)
        ? column
        : new Column(column.name(), type.isSubtypeOf(other) ? other : type.root());
  }

  private static List<Expr> columns(List<List<Condition>> alternatives) {
    Map<String, Location> outside = new LinkedHashMap<>();
    Map<String, Long> firstUses = new HashMap<>();
    for (List<Condition> body : alternatives) {
      Variables.collect(body, false, outside);
      Map<String, Location> uses = new HashMap<>();
      Variables.collect(body, true, uses);
      for (Map.Entry<String, Location> use : uses.entrySet()) {
        long place = (long) use.getValue().line() << 32 | use.getValue().column();
        firstUses.put(use.getKey(), Math.min(place, firstUses.getOrDefault(use.getKey(), place)));
      }
    }
    List<Expr> columns = new ArrayList<>();
    List<Long> places = new ArrayList<>();
    for (Map.Entry<String, Location> variable : outside.entrySet()) {
      long place = requireNonNull(firstUses.get(variable.getKey()));
      int at = places.size();
      while (at > 0 && places.get(at - 1) > place) {
        at--;
      }
      places.add(at, place);
      columns.add(at, new Expr.Variable(variable.getKey(), variable.getValue()));
    }
    return columns;
  }
}
