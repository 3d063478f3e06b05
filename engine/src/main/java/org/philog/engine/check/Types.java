package org.philog.engine.check;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.philog.engine.core.Location;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Names;
import org.philog.engine.schema.Type;
import org.philog.engine.source.Diagnostics;
import org.philog.engine.syntax.Statement;
import org.philog.engine.syntax.Statement.Name;
import org.philog.engine.syntax.Statement.TypeDecl;

/** Turns declarations into types, each when it is first used. */
public final class Types {
  /** Stands for a type that has an error, so that its uses raise no more. */
  public static final Type UNKNOWN = Type.record("?");

  private static final int LONGEST_CHAIN = 500;

  private static final class Entry {
    final String name;
    final TypeDecl syntax;
    final Scope scope;
    @Nullable Type type;
    boolean started;

    Entry(TypeDecl syntax, Scope scope) {
      this.name = scope.prefix() + scope.argument(syntax.name());
      this.syntax = syntax;
      this.scope = scope;
    }
  }

  private final Diagnostics diagnostics;
  private final @Nullable Types library;
  private final Map<String, Entry> types = new LinkedHashMap<>();
  private final Map<String, Entry> branchOwners = new HashMap<>();

  /** Compound types that lack their fields, which may refer to a type that is being resolved. */
  private final Deque<Entry> unfilled = new ArrayDeque<>();

  private int depth;

  Types(Diagnostics diagnostics, @Nullable Types library) {
    this.diagnostics = diagnostics;
    this.library = library;
  }

  void declare(TypeDecl syntax, Scope scope) {
    Entry entry = new Entry(syntax, scope);
    Entry earlier = types.putIfAbsent(entry.name, entry);
    if (Type.primitive(syntax.name()) != null) {
      diagnostics.error(syntax.location(), syntax.name() + " is a built-in type");
    } else if (earlier != null) {
      diagnostics.error(
          syntax.location(), Namespace.repeated("type", entry.name, earlier.syntax.location()));
    } else if (syntax.shape() == Type.Shape.ALGEBRAIC) {
      for (Statement.Variant variant : syntax.variants()) {
        Name name = variant.name();
        Entry owner = branchOwners.putIfAbsent(scope.prefix() + scope.argument(name.text()), entry);
        if (owner != null) {
          diagnostics.error(
              name.location(), Namespace.repeated("branch", name.text(), owner.syntax.location()));
        }
      }
    }
  }

  boolean declares(Category category, String name) {
    return names(category).contains(name);
  }

  Set<String> names(Category category) {
    return (category == Category.TYPE ? types : branchOwners).keySet();
  }

  void resolveAll() {
    for (Entry entry : new ArrayList<>(types.values())) {
      resolve(entry);
    }
  }

  /** The type that a name means in a scope. If there is none, that is reported. */
  public Type named(Name name, Scope scope) {
    Type primitive = Type.primitive(scope.argument(name.text()));
    if (primitive != null) {
      return primitive;
    }
    String full = scope.resolve(Category.TYPE, name.text());
    Scope parent = scope.parent();
    if (full == null
        && parent != null
        && scope.outerArgument(scope.argument(name.text())) != null) {
      return named(new Name(scope.argument(name.text()), name.location()), parent);
    }
    if (full == null) {
      diagnostics.add(scope.unknown(Category.TYPE, scope.argument(name.text()), name.location()));
      return UNKNOWN;
    }
    Types owner = types.containsKey(full) ? this : requireNonNull(library);
    return owner.resolve(requireNonNull(owner.types.get(full)));
  }

  /** The branch that a name means in a scope. If there is none, that is reported. */
  public Type.@Nullable Branch branch(String name, Location use, Scope scope) {
    String full = scope.resolve(Category.BRANCH, name);
    if (full == null) {
      diagnostics.add(scope.unknown(Category.BRANCH, name, use));
      return null;
    }
    Types owner = branchOwners.containsKey(full) ? this : requireNonNull(library);
    return owner
        .resolve(requireNonNull(owner.branchOwners.get(full)))
        .branch(Names.shortName(full));
  }

  List<Column> columns(List<Statement.Field> fields, Scope scope) {
    return columns(fields, scope, false);
  }

  /** Soufflé lets the fields of a branch share a name. */
  private List<Column> columns(List<Statement.Field> fields, Scope scope, boolean isBranch) {
    List<Column> columns = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (Statement.Field field : fields) {
      if (!names.add(field.name().text()) && !isBranch) {
        diagnostics.error(
            field.name().location(), "the name " + field.name().text() + " is used twice");
      }
      columns.add(new Column(field.name().text(), named(field.type(), scope)));
    }
    return List.copyOf(columns);
  }

  private Type resolve(Entry entry) {
    if (entry.type != null) {
      return entry.type;
    }
    if (entry.started || depth > LONGEST_CHAIN) {
      diagnostics.error(
          entry.syntax.location(),
          "the type "
              + entry.syntax.name()
              + " is defined "
              + (entry.started
                  ? "in terms of itself"
                  : "through more than " + LONGEST_CHAIN + " others"));
      return UNKNOWN;
    }
    entry.started = true;
    depth++;
    Type type = entry.syntax.variants().isEmpty() ? derived(entry) : compound(entry);
    entry.type = type;
    while (depth == 1 && !unfilled.isEmpty()) {
      fill(unfilled.remove());
    }
    depth--;
    return type;
  }

  private Type derived(Entry entry) {
    boolean isUnion = entry.syntax.shape() == Type.Shape.UNION;
    List<Type> parts = new ArrayList<>();
    for (Name name : entry.syntax.parts()) {
      Type part = named(name, entry.scope);
      // Soufflé has subtypes of algebraic types, though none of records. They serve as aliases.
      boolean isAlias =
          isUnion
              ? part.isCompound() && entry.syntax.parts().size() == 1
              : part.shape() == Type.Shape.ALGEBRAIC;
      if (part == UNKNOWN || isAlias) {
        return part;
      } else if (part.isCompound()) {
        diagnostics.error(
            name.location(),
            isUnion
                ? "a record or algebraic type such as " + part + " cannot be part of a union"
                : "a record such as " + part + " cannot have subtypes");
        return UNKNOWN;
      } else if (!parts.isEmpty() && part.root() != parts.get(0).root()) {
        diagnostics.error(
            name.location(), "a union cannot mix " + parts.get(0).root() + " and " + part.root());
        return UNKNOWN;
      }
      parts.add(part);
    }
    return isUnion ? Type.union(entry.name, parts) : Type.subtype(entry.name, parts.get(0));
  }

  private Type compound(Entry entry) {
    unfilled.add(entry);
    boolean enumeration = true;
    for (Statement.Variant variant : entry.syntax.variants()) {
      enumeration &= variant.fields().isEmpty();
    }
    return entry.syntax.shape() == Type.Shape.RECORD
        ? Type.record(entry.name)
        : Type.algebraic(entry.name, enumeration);
  }

  /** Tags follow the order of the branches' names, as in Soufflé, where {@code ord} shows it. */
  private void fill(Entry entry) {
    Type type = requireNonNull(entry.type);
    Map<String, List<Column>> variants = new TreeMap<>();
    for (Statement.Variant variant : entry.syntax.variants()) {
      variants.put(
          entry.scope.prefix() + entry.scope.argument(variant.name().text()),
          columns(variant.fields(), entry.scope, type.shape() == Type.Shape.ALGEBRAIC));
    }
    for (Map.Entry<String, List<Column>> variant : variants.entrySet()) {
      if (type.shape() == Type.Shape.ALGEBRAIC) {
        type.addBranch(variant.getKey(), variant.getValue());
      } else {
        type.addFields(variant.getValue());
      }
    }
  }

  /** The types and the branches that this namespace declares. */
  List<Symbol> symbols() {
    List<Symbol> symbols = new ArrayList<>();
    for (Entry entry : new ArrayList<>(types.values())) {
      symbols.add(new Symbol(Category.TYPE, entry.name, entry.syntax.location()));
      for (Statement.Variant variant :
          entry.syntax.shape() == Type.Shape.ALGEBRAIC
              ? entry.syntax.variants()
              : List.<Statement.Variant>of()) {
        String name = entry.scope.prefix() + entry.scope.argument(variant.name().text());
        symbols.add(
            new Symbol(
                Category.BRANCH,
                name,
                variant.name().location(),
                shown(variant.fields(), entry.scope),
                Set.of()));
      }
    }
    return symbols;
  }

  /** Columns in which a type that has an error, or is a parameter, keeps its written name. */
  List<Column> shown(List<Statement.Field> fields, Scope scope) {
    List<Column> columns = new ArrayList<>();
    for (Statement.Field field : fields) {
      Type type = named(field.type(), scope);
      columns.add(
          new Column(
              field.name().text(), type == UNKNOWN ? Type.record(field.type().text()) : type));
    }
    return columns;
  }
}
