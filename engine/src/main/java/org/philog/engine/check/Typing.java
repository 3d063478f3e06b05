package org.philog.engine.check;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Location;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Declaration;
import org.philog.engine.schema.Type;
import org.philog.engine.source.Diagnostic;
import org.philog.engine.source.Diagnostics;
import org.philog.engine.source.Suggestions;
import org.philog.engine.syntax.Condition;
import org.philog.engine.syntax.Expr;
import org.philog.engine.syntax.Expr.Compound;
import org.philog.engine.syntax.Expr.Form;
import org.philog.engine.syntax.Statement;

/**
 * Infers the types in one clause, whose aggregates have been given their scopes.
 *
 * <p>A body's atom narrows its arguments to its columns' types. A head or a negated atom fixes only
 * their kinds, and a head then demands that they fit. A record learns its type from where it stands
 * and passes that on to its fields. Overloads that nothing decides are settled last.
 */
public final class Typing {
  private final Scope scope;
  private final Diagnostics diagnostics;
  private final Map<String, Slot> variables = new HashMap<>();
  private final IdentityHashMap<Expr, Slot> slots = new IdentityHashMap<>();
  private final IdentityHashMap<Expr, Type.Branch> branches = new IdentityHashMap<>();
  private final IdentityHashMap<Condition, DeclaredRelation> relations = new IdentityHashMap<>();
  private final List<Compound> untypedRecords = new ArrayList<>();
  private final List<Condition.Test> comparisons = new ArrayList<>();

  /** Pairs that only share a kind here, but a type in Soufflé. */
  private final List<List<Slot>> alike = new ArrayList<>();

  private boolean metUnknown;

  private Typing(Scope scope) {
    this.scope = scope;
    this.diagnostics = scope.namespace().diagnostics();
  }

  /** Null if the clause has errors, which are reported. A goal's head names no relation. */
  public static @Nullable Typing of(Statement.Clause clause, Scope scope, boolean isGoal) {
    Typing typing = new Typing(scope);
    int errors = typing.diagnostics.errorCount();
    Condition.Atom dominating = clause.dominating();
    if (dominating != null) {
      typing.atom(clause.head(), true);
      typing.atom(dominating, true);
    }
    typing.body(clause.body());
    boolean derives = dominating == null && !isGoal;
    if (derives) {
      typing.atom(clause.head(), false);
    }
    typing.records();
    if (derives && typing.diagnostics.errorCount() == errors && !typing.metUnknown) {
      typing.checkHead(clause.head());
    }
    return typing.diagnostics.errorCount() == errors && !typing.metUnknown ? typing : null;
  }

  /** {@link Types#UNKNOWN} for a record that no declaration gives a type. */
  public Type type(Expr expr) {
    Type type = slot(expr).settled();
    return type == null ? Types.UNKNOWN : type;
  }

  public Type.Branch branch(Compound branch) {
    return requireNonNull(branches.get(branch));
  }

  public DeclaredRelation relation(Condition.Atom atom) {
    return requireNonNull(relations.get(atom));
  }

  private void body(List<Condition> body) {
    for (Condition condition : body) {
      if (condition instanceof Condition.Atom atom && !atom.negated()) {
        atom(atom, true);
      }
    }
    // An aggregate comes before the test of its result, so that a mismatch is found at the test.
    for (Condition condition : body) {
      if (condition instanceof Condition.Test test && test.right() instanceof Expr.Aggregate) {
        test(test);
      }
    }
    for (Condition condition : body) {
      if (condition instanceof Condition.Test test && !(test.right() instanceof Expr.Aggregate)) {
        test(test);
      } else if (condition instanceof Condition.Atom atom && atom.negated()) {
        atom(atom, false);
      }
    }
  }

  private void atom(Condition.Atom atom, boolean narrows) {
    DeclaredRelation relation = scope.relation(atom.relation(), atom.location());
    if (relation == null) {
      return;
    }
    relations.put(atom, relation);
    Declaration declaration = relation.declaration();
    List<Column> columns = declaration.columns();
    if (atom.arguments().size() != columns.size()) {
      hasCount(atom.arguments(), columns.size(), declaration.signature(), atom.location());
      return;
    }
    for (int at = 0; at < columns.size(); at++) {
      Column column = columns.get(at);
      if (!fits(atom.arguments().get(at), column.type(), narrows)) {
        mismatch(
            atom.arguments().get(at),
            "column " + column.name() + " of " + atom.relation(),
            column.type());
      }
    }
  }

  private void test(Condition.Test test) {
    Slot left = slot(test.left());
    Slot right = slot(test.right());
    String operator = test.operator();
    if (!test.isEquality()) {
      alike.add(List.of(left, right));
    }
    if (operator.endsWith("match") || operator.endsWith("contains")) {
      restrict(test.left(), Slot.SYMBOL, operator);
      restrict(test.right(), Slot.SYMBOL, operator);
    } else if (!(test.isEquality() ? left.shareType(right) : left.shareKind(right))) {
      incomparable(test);
    } else if (!test.isEquality()) {
      comparisons.add(test);
    }
  }

  private void incomparable(Condition.Test test) {
    diagnostics.error(
        test.location(), "cannot compare " + slot(test.left()) + " with " + slot(test.right()));
  }

  private Slot slot(Expr expr) {
    Slot slot =
        expr instanceof Expr.Variable variable ? variables.get(variable.name()) : slots.get(expr);
    if (slot != null) {
      return slot;
    }
    slot = new Slot(expr instanceof Expr.Text ? Slot.SYMBOL : Slot.ANY);
    if (expr instanceof Expr.Variable variable) {
      variables.put(variable.name(), slot);
      return slot;
    }
    slots.put(expr, slot);
    if (expr instanceof Expr.Numeral numeral && !slot.restrict(Numerals.kinds(numeral.text()))) {
      diagnostics.error(expr.location(), numeral.text() + " is no number that fits in 64 bits");
    } else if (expr instanceof Compound compound) {
      compound(compound, slot);
    } else if (expr instanceof Expr.Aggregate aggregate) {
      aggregate(aggregate, slot);
    }
    return slot;
  }

  private void compound(Compound compound, Slot result) {
    Form form = compound.form();
    if (form == Form.FUNCTOR) {
      functor(compound, result);
    } else if (form == Form.USER_FUNCTOR) {
      call(compound.name(), compound.arguments(), compound);
    } else if (form == Form.CAST) {
      Type type =
          scope
              .namespace()
              .types()
              .named(new Statement.Name(compound.name(), compound.location()), scope);
      fits(compound, type, true);
      Expr value = compound.arguments().get(0);
      slot(value);
      boolean literal =
          value instanceof Compound inner
              && (inner.form() == Form.RECORD || inner.form() == Form.NIL);
      if (literal || value instanceof Expr.Numeral) {
        fits(value, type, false);
      }
    } else if (form == Form.BRANCH) {
      Type.Branch branch =
          scope.namespace().types().branch(compound.name(), compound.location(), scope);
      if (branch != null) {
        branches.put(compound, branch);
        result.narrow(branch.owner());
        fields(compound, branch.fields(), "$" + compound.name());
      }
    } else {
      result.restrict(Slot.COMPOUND);
      untypedRecords.add(compound);
      for (Expr field : compound.arguments()) {
        slot(field);
      }
    }
  }

  private void functor(Compound functor, Slot result) {
    Overloads overloads = Overloads.of(functor.name());
    List<Expr> operands = functor.arguments();
    if (!overloads.takes(operands.size())) {
      diagnostics.error(
          functor.location(), functor.name() + " cannot take " + operands.size() + " arguments");
      return;
    }
    result.restrict(overloads.result());
    for (int at = 0; at < operands.size(); at++) {
      Expr operand = operands.get(at);
      if (restrict(operand, overloads.operand(at), functor.name())
          && overloads.uniform()
          && !result.shareKind(slot(operand))) {
        diagnostics.error(
            functor.location(), functor.name() + " cannot mix " + result + " and " + slot(operand));
      }
    }
  }

  private void call(String name, List<Expr> arguments, Expr result) {
    Scoped<Statement.FunctorDecl> functor = scope.namespace().functors().get(name);
    if (functor == null) {
      diagnostics.add(
          Diagnostic.error(result.location(), "unknown functor @" + name)
              .suggesting(Suggestions.nearest(name, scope.namespace().functors().keySet())));
      return;
    }
    List<Type> signature = scope.namespace().signature(functor);
    Type returned = signature.remove(signature.size() - 1);
    fits(result, returned, returned.shape() != Type.Shape.PRIMITIVE);
    if (hasCount(arguments, signature.size(), "@" + name, result.location())) {
      for (int at = 0; at < arguments.size(); at++) {
        Slot parameter = new Slot(Slot.ANY);
        parameter.narrow(signature.get(at));
        alike.add(List.of(parameter, slot(arguments.get(at))));
        if (!fits(arguments.get(at), signature.get(at), false)) {
          mismatch(arguments.get(at), "parameter " + (at + 1) + " of @" + name, signature.get(at));
        }
      }
    }
  }

  private void aggregate(Expr.Aggregate aggregate, Slot result) {
    body(aggregate.body());
    String fold = aggregate.fold();
    Expr target = aggregate.target();
    if (aggregate.initial() != null) {
      call(fold, List.of(aggregate.initial(), target), aggregate);
    } else if (fold.equals("count") || fold.equals("mean")) {
      restrict(target, Slot.NUMERIC, fold);
      result.restrict(fold.equals("count") ? Slot.NUMBER : Slot.FLOAT);
    } else if (fold.equals("sum")) {
      restrict(target, Slot.NUMERIC, fold);
      result.shareKind(slot(target));
      alike.add(List.of(result, slot(target)));
    } else {
      restrict(target, Slot.PRIMITIVE, fold);
      result.shareType(slot(target));
    }
  }

  /** Passes the types of records on to their fields, which may be records too. */
  private void records() {
    for (boolean learned = true; learned; ) {
      learned = false;
      for (Iterator<Condition.Test> rest = comparisons.iterator(); rest.hasNext(); ) {
        Condition.Test test = rest.next();
        if (slot(test.left()).kinds() == Slot.COMPOUND) {
          rest.remove();
          learned = true;
          if (!slot(test.left()).shareType(slot(test.right()))) {
            incomparable(test);
          }
        }
      }
      for (int at = untypedRecords.size() - 1; at >= 0; at--) {
        Type type = slot(untypedRecords.get(at)).declared();
        if (type != null) {
          learned = true;
          record(untypedRecords.remove(at), type);
        }
      }
      learned = learned || pairUntypedRecords();
    }
  }

  /** Records that no declaration gives a type are compared field by field. */
  private boolean pairUntypedRecords() {
    for (int later = 1; later < untypedRecords.size(); later++) {
      Compound second = untypedRecords.get(later);
      for (int earlier = 0; earlier < later; earlier++) {
        Compound first = untypedRecords.get(earlier);
        if (first.form() == Form.RECORD
            && second.form() == Form.RECORD
            && slot(first).hasSameType(slot(second))) {
          untypedRecords.remove(later);
          boolean alike =
              hasCount(
                  second.arguments(), first.arguments().size(), "this record", second.location());
          for (int at = 0; alike && at < first.arguments().size(); at++) {
            test(Condition.Test.equality(first.arguments().get(at), second.arguments().get(at)));
          }
          return true;
        }
      }
    }
    return false;
  }

  private void record(Compound record, Type type) {
    if (type.shape() != Type.Shape.RECORD) {
      diagnostics.error(record.location(), "expected a branch of " + type + " but found a record");
    } else if (record.form() == Form.RECORD) {
      fields(record, type.fields(), "the record " + type);
    }
  }

  private void fields(Compound compound, List<Column> fields, String owner) {
    if (hasCount(compound.arguments(), fields.size(), owner, compound.location())) {
      for (int at = 0; at < fields.size(); at++) {
        Column field = fields.get(at);
        if (!fits(compound.arguments().get(at), field.type(), true)) {
          mismatch(
              compound.arguments().get(at), "field " + field.name() + " of " + owner, field.type());
        }
      }
    }
  }

  private void checkHead(Condition.Atom head) {

    for (int at = 0; at < head.arguments().size(); at++) {
      Column column = relation(head).declaration().columns().get(at);
      Slot slot = slot(head.arguments().get(at));
      Type type = slot.declared();
      if (type != null
          && !type.isSubtypeOf(column.type())
          && !isLegacy()
          && !narrowed(slot).isSubtypeOf(column.type())) {
        Expr argument = head.arguments().get(at);
        Diagnostic error =
            Diagnostic.error(
                argument.location(),
                "not every "
                    + type
                    + " fits column "
                    + column.name()
                    + " of "
                    + head.relation()
                    + ", which has type "
                    + column.type()
                    + "; if this one does, write as(..., "
                    + column.type()
                    + ")");
        diagnostics.add(
            argument instanceof Expr.Variable variable
                ? error.fixedBy(
                    "as(" + Variables.written(variable.name()) + ", " + column.type() + ")")
                : error);
      }
    }
  }

  private boolean isLegacy() {
    return !scope.libraryText() && scope.namespace().pragmas().containsKey("legacy");
  }

  /**
   * The type of a slot in Soufflé, which programs rely on. There both sides of any comparison have
   * one type, as have a sum and its target, and a functor's parameter narrows its argument.
   */
  private Type narrowed(Slot slot) {
    Type type = requireNonNull(slot.declared());
    List<Slot> reached = new ArrayList<>(List.of(slot));
    List<List<Slot>> unused = new ArrayList<>(alike);
    for (int at = 0; at < reached.size(); at++) {
      Type other = reached.get(at).declared();
      Type shared = other == null ? null : type.meet(other);
      type = shared == null ? type : shared;
      for (Iterator<List<Slot>> rest = unused.iterator(); rest.hasNext(); ) {
        List<Slot> pair = rest.next();
        if (pair.get(0).hasSameType(reached.get(at)) || pair.get(1).hasSameType(reached.get(at))) {
          reached.addAll(pair);
          rest.remove();
        }
      }
    }
    return type;
  }

  private boolean fits(Expr expr, Type type, boolean narrows) {
    Slot slot = slot(expr);
    metUnknown |= type == Types.UNKNOWN;
    return type == Types.UNKNOWN
        || ((narrows || type.isCompound()) ? slot.narrow(type) : slot.restrict(Slot.kindOf(type)));
  }

  private boolean restrict(Expr operand, int kinds, String user) {
    boolean possible = slot(operand).restrict(kinds);
    if (!possible) {
      diagnostics.error(
          operand.location(),
          user + " takes " + Slot.describe(kinds) + ", but " + describe(operand));
    }
    return possible;
  }

  private boolean hasCount(List<Expr> given, int wanted, String owner, Location location) {
    if (given.size() != wanted) {
      diagnostics.error(
          location,
          owner
              + " takes "
              + wanted
              + (wanted == 1 ? " argument" : " arguments")
              + ", not "
              + given.size());
    }
    return given.size() == wanted;
  }

  private void mismatch(Expr expr, String place, Type wanted) {
    diagnostics.error(expr.location(), place + " has type " + wanted + ", but " + describe(expr));
  }

  private String describe(Expr expr) {
    String name = expr instanceof Expr.Variable variable ? Variables.written(variable.name()) : "";
    if (expr instanceof Expr.Numeral numeral) {
      return numeral.text() + " can only be " + Slot.describe(slot(expr).kinds());
    }
    return (name.isEmpty() ? "this" : name) + " has type " + slot(expr);
  }
}
