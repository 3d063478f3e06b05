package org.philog.engine.syntax;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Location;
import org.philog.engine.schema.Type;

/** One item of a file or component, as it was written. */
public sealed interface Statement {
  Location location();

  /** A use of a name. */
  record Name(String text, Location location) {}

  /** {@code name: Type}, or {@code name: Type<>} for a lattice. */
  record Field(Name name, Name type, boolean lattice) {}

  /** {@code .decl}. Qualifiers are words such as {@code inline}; marks are annotations' names. */
  record RelationDecl(
      String name,
      List<Field> columns,
      Set<String> qualifiers,
      List<List<Name>> choiceKeys,
      String doc,
      Set<String> marks,
      Location location)
      implements Statement {}

  /** {@code .decl name = debug_delta(watched)}. */
  record DeltaDecl(String name, Name watched, Set<String> qualifiers, Location location)
      implements Statement {}

  /** A branch of an algebraic type, or the one nameless branch of a record. */
  record Variant(Name name, List<Field> fields) {}

  /** {@code .type}. A subtype has one part, and so has an alias, which is a union of one. */
  record TypeDecl(
      String name, Type.Shape shape, List<Name> parts, List<Variant> variants, Location location)
      implements Statement {}

  /** A fact, a rule with one head and no disjunction, or {@code head <= dominating :- body}. */
  record Clause(Condition.Atom head, Condition.@Nullable Atom dominating, List<Condition> body)
      implements Statement {
    @Override
    public Location location() {
      return head.location();
    }
  }

  /** {@code .input}, {@code .output}, {@code .printsize} or {@code .limitsize}, without the dot. */
  record Directive(String action, String relation, Map<String, String> options, Location location)
      implements Statement {}

  /** {@code Name<Argument, ...>}. */
  record ComponentUse(String name, List<String> arguments, Location location) {}

  /** {@code .comp}. The arguments of its signature are its parameters. */
  record Component(
      ComponentUse signature, List<ComponentUse> bases, List<Statement> body, Location location)
      implements Statement {}

  /** {@code .init}. */
  record Instance(String name, ComponentUse component, Location location) implements Statement {}

  /** {@code .override}. */
  record Overriding(String relation, Location location) implements Statement {}

  /** {@code .functor}. */
  record FunctorDecl(
      String name, List<Name> parameters, Name result, boolean stateful, Location location)
      implements Statement {}

  /** {@code .lattice}, with operators such as {@code Lub}. */
  record Lattice(String type, Map<String, Expr> operators, Location location)
      implements Statement {}

  /** {@code .pragma}. */
  record Pragma(String key, String value, Location location) implements Statement {}
}
