package org.philog.engine.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.philog.engine.core.Location;
import org.philog.engine.syntax.Condition;
import org.philog.engine.syntax.Expr;
import org.philog.engine.syntax.Expr.Form;
import org.philog.engine.syntax.Statement;

/**
 * Writes out {@code .decl d = debug_delta(r)}, which has each row of {@code r} with the iteration
 * that derived it. A row is new in the iteration after that one, and a rule that never fires puts
 * {@code d} in the stratum of {@code r}:
 *
 * <pre>
 * d(x, recursive_iteration_cnt() - 1) :- r(x).
 * r(x) :- d(x, _), false.
 * </pre>
 */
final class DeltaRelations {
  private DeltaRelations() {}

  static void declare(Statement.DeltaDecl delta, Scope scope) {
    Location at = delta.location();
    String watchedName = delta.watched().text();
    DeclaredRelation watched = scope.relation(watchedName, delta.watched().location());
    if (watched == null) {
      return;
    }
    List<Statement.Field> columns = new ArrayList<>();
    List<Expr> row = new ArrayList<>();
    for (Statement.Field field : watched.syntax().columns()) {
      String type = scope.namespace().types().named(field.type(), watched.scope()).name();
      columns.add(new Statement.Field(field.name(), new Statement.Name(type, at), false));
      row.add(new Expr.Variable("column" + row.size(), at));
    }
    columns.add(
        new Statement.Field(
            new Statement.Name("<iteration>", at), new Statement.Name("unsigned", at), false));
    Expr one = new Expr.Numeral("1", at);
    Expr now = new Expr.Compound(Form.FUNCTOR, Expr.ITERATION, List.of(), at);
    Condition.Atom original = new Condition.Atom(watchedName, row, false, at);
    Condition never = new Condition.Test("!=", List.of(one, one), at);
    Namespace namespace = scope.namespace();
    namespace.declare(
        new Statement.RelationDecl(
            delta.name(), columns, delta.qualifiers(), List.of(), "", Set.of(), at),
        scope);
    namespace.declare(
        new Statement.Clause(
            stamped(
                delta,
                row,
                new Expr.Compound(Form.FUNCTOR, "-", List.of(now, new Expr.Numeral("1", at)), at)),
            null,
            List.of(original)),
        scope);
    namespace.declare(
        new Statement.Clause(
            original, null, List.of(stamped(delta, row, new Expr.Wildcard(at)), never)),
        scope);
  }

  private static Condition.Atom stamped(Statement.DeltaDecl delta, List<Expr> row, Expr iteration) {
    List<Expr> arguments = new ArrayList<>(row);
    arguments.add(iteration);
    return new Condition.Atom(delta.name(), arguments, false, delta.location());
  }
}
