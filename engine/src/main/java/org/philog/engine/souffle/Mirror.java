package org.philog.engine.souffle;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Declaration;
import org.philog.engine.schema.Type;

/**
 * Relations and types as Soufflé gets them: under names that are plain words, and with subtypes
 * widened to primitives, as the program has been checked. Values keep their encoding.
 */
final class Mirror {
  private final Catalog catalog;
  private final Map<String, Declaration> relations = new HashMap<>();
  private final Map<Type, Type> types = new LinkedHashMap<>();
  private final Deque<Type> unfilled = new ArrayDeque<>();

  private final boolean numbersSymbols;

  /** With {@code numbersSymbols}, Soufflé is told that each symbol is a number. */
  Mirror(Catalog catalog, boolean numbersSymbols) {
    this.catalog = catalog;
    this.numbersSymbols = numbersSymbols;
  }

  Declaration relation(String name) {
    Declaration mirrored = relations.get(name);
    if (mirrored == null) {
      Declaration original = catalog.relation(name);
      String word =
          (numbersSymbols ? "n" : "r")
              + relations.size()
              + "_"
              + original.shortName().replaceAll("\\W", "_");
      mirrored =
          new Declaration(word, columns(original.columns()), "", Set.of(), original.location());
      relations.put(name, mirrored);
      fill();
    }
    return mirrored;
  }

  /**
   * The name of a relation that has each record of a column, followed by its fields. On first use
   * its declaration and rule are added to {@code statements}.
   */
  String fieldsOf(String relation, int column, StringBuilder statements) {
    Declaration whole = relation(relation);
    String name = "fields" + column + "_" + whole.name();
    // No relation of a program has a name like this.
    String key = "(" + name + ")";
    if (!relations.containsKey(key)) {
      Type type = whole.columns().get(column).type();
      List<Column> columns = new ArrayList<>(List.of(new Column("v", type)));
      columns.addAll(type.fields());
      relations.put(key, new Declaration(name, columns, "", Set.of(), whole.location()));
      List<String> row = new ArrayList<>(Collections.nCopies(whole.columns().size(), "_"));
      row.set(column, "v");
      String fields = String.join(", ", type.fields().stream().map(Column::name).toList());
      statements.append(
          " .decl %1$s(%2$s) %1$s(v, %3$s) :- %4$s(%5$s), v = [%3$s]."
              .formatted(name, list(columns), fields, whole.name(), String.join(", ", row)));
    }
    return key;
  }

  static boolean isFields(String relation) {
    return relation.startsWith("(fields");
  }

  Type.Branch branch(String name) {
    Type.Branch original = catalog.branch(name);
    Type owner = type(original.owner());
    fill();
    return owner.branches().get(original.tag());
  }

  /** The declarations of the types that were met, one on each line. */
  String typeDeclarations() {
    StringBuilder text = new StringBuilder();
    for (Type type : types.values()) {
      List<String> branches =
          type.branches().stream()
              .map(branch -> branch.name() + " {" + list(branch.fields()) + "}")
              .toList();
      text.append(".type ").append(type.name()).append(" = ");
      text.append(
              branches.isEmpty() ? "[" + list(type.fields()) + "]" : String.join(" | ", branches))
          .append('\n');
    }
    return text.toString();
  }

  String list(List<Column> columns) {
    return String.join(
        ", ",
        columns.stream().map(column -> column.name() + ": " + spelling(column.type())).toList());
  }

  String spelling(Type type) {
    return numbersSymbols && type == Type.SYMBOL ? "number" : type.name();
  }

  private List<Column> columns(List<Column> originals) {
    List<Column> columns = new ArrayList<>();
    for (Column original : originals) {
      columns.add(new Column("c" + columns.size(), type(original.type())));
    }
    return columns;
  }

  private Type type(Type original) {
    if (original.isCompound() && !types.containsKey(original)) {
      String name = (numbersSymbols ? "N" : "T") + types.size();
      types.put(
          original,
          original.shape() == Type.Shape.RECORD
              ? Type.record(name)
              : Type.algebraic(name, original.isEnumeration()));
      unfilled.add(original);
    }
    return types.getOrDefault(original, original.root());
  }

  private void fill() {
    while (!unfilled.isEmpty()) {
      Type original = unfilled.remove();
      Type type = type(original);
      type.addFields(columns(original.fields()));
      for (Type.Branch branch : original.branches()) {
        // Soufflé orders branches by name, so all tags have as many digits.
        type.addBranch(type.name() + "_" + (1_000_000 + branch.tag()), columns(branch.fields()));
      }
    }
  }
}
