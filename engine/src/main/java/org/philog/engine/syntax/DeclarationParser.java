package org.philog.engine.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.philog.engine.schema.Type;
import org.philog.engine.syntax.Statement.Field;
import org.philog.engine.syntax.Statement.Name;
import org.philog.engine.syntax.Statement.Variant;
import org.philog.engine.syntax.Token.Sort;

/** Reads the declarations of relations, types and functors, each after its directive. */
final class DeclarationParser {
  private final Cursor in;

  DeclarationParser(Cursor in) {
    this.in = in;
  }

  void relations(String doc, Set<String> marks, List<Statement> into) {
    List<Name> names = new ArrayList<>();
    do {
      names.add(in.name("a relation's name"));
    } while (in.accept(","));
    if (in.sees("=") && in.peek(1).is("debug_delta")) {
      in.next();
      in.next();
      in.expect("(");
      Name watched = in.qualifiedName("a relation's name");
      in.expect(")");
      Set<String> qualifiers = qualifiers();
      for (Name name : names) {
        into.add(new Statement.DeltaDecl(name.text(), watched, qualifiers, name.location()));
      }
      return;
    }
    List<Field> columns = fields("(", ")");
    Set<String> qualifiers = qualifiers();
    List<List<Name>> keys = in.accept("choice-domain") ? choiceKeys() : List.of();
    for (Name name : names) {
      into.add(
          new Statement.RelationDecl(
              name.text(), columns, qualifiers, keys, doc, marks, name.location()));
      for (String action : List.of("input", "output", "printsize")) {
        if (qualifiers.contains(action)) {
          into.add(new Statement.Directive(action, name.text(), Map.of(), name.location()));
        }
      }
    }
  }

  private Set<String> qualifiers() {
    Set<String> qualifiers = new HashSet<>();
    Map<String, String> byGroup = new HashMap<>();
    for (String group = group(in.peek()); group != null; group = group(in.peek())) {
      Token qualifier = in.next();
      String earlier = byGroup.put(group, qualifier.text());
      if (earlier != null) {
        throw new SyntaxError(qualifier.location(), "this relation is already marked " + earlier);
      }
      qualifiers.add(qualifier.text());
    }
    return qualifiers;
  }

  /** A relation takes at most one qualifier of each group. */
  private static @Nullable String group(Token token) {
    return switch (token.sort() == Sort.KEYWORD ? token.text() : "") {
      case "brie", "btree", "btree_delete", "eqrel" -> "storage";
      case "inline",
          "no_inline",
          "magic",
          "no_magic",
          "overridable",
          "input",
          "output",
          "printsize" ->
          token.text();
      default -> null;
    };
  }

  private List<List<Name>> choiceKeys() {
    List<List<Name>> keys = new ArrayList<>();
    do {
      List<Name> key = new ArrayList<>();
      boolean several = in.accept("(");
      do {
        key.add(in.name("a column's name"));
      } while (several && in.continuesUntil(")"));
      keys.add(key);
    } while (in.accept(","));
    return keys;
  }

  /** {@code base} is what a type without a definition narrows, in the old syntax. */
  Statement type(String base) {
    Name name = in.name("a type's name");
    List<Name> parts = new ArrayList<>();
    List<Variant> variants = new ArrayList<>();
    Type.Shape shape = Type.Shape.SUBTYPE;
    if (in.accept("<:")) {
      parts.add(in.qualifiedName("a type"));
    } else if (!in.accept("=")) {
      parts.add(new Name(base, name.location()));
    } else if (in.sees("[")) {
      shape = Type.Shape.RECORD;
      variants.add(new Variant(name, fields("[", "]")));
    } else if (in.sees("@") || in.peek(1).is("{")) {
      shape = Type.Shape.ALGEBRAIC;
      do {
        in.annotations("@");
        variants.add(new Variant(in.name("a branch's name"), fields("{", "}")));
      } while (in.accept("|"));
    } else {
      shape = Type.Shape.UNION;
      do {
        parts.add(in.qualifiedName("a type"));
      } while (in.accept("|"));
    }
    return new Statement.TypeDecl(name.text(), shape, parts, variants, name.location());
  }

  Statement functor() {
    Name name = in.name("a functor's name");
    List<Name> parameters = new ArrayList<>();
    in.expect("(");
    if (!in.accept(")")) {
      do {
        in.annotations("@");
        if (in.peek(1).is(":")) {
          in.name("a parameter's name");
          in.next();
        }
        parameters.add(in.qualifiedName("a type"));
      } while (in.continuesUntil(")"));
    }
    in.expect(":");
    Name result = in.qualifiedName("a type");
    return new Statement.FunctorDecl(
        name.text(), parameters, result, in.accept("stateful"), name.location());
  }

  private List<Field> fields(String opener, String closer) {
    List<Field> fields = new ArrayList<>();
    in.expect(opener);
    in.annotations("@!");
    if (!in.accept(closer)) {
      do {
        in.annotations("@");
        Name name = in.name("a name");
        in.expect(":");
        Name type = in.qualifiedName("a type");
        boolean lattice = in.accept("<");
        if (lattice) {
          in.expect(">");
        }
        fields.add(new Field(name, type, lattice));
      } while (in.continuesUntil(closer));
    }
    return fields;
  }
}
