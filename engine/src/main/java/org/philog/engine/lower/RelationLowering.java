package org.philog.engine.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.philog.engine.check.DeclaredRelation;
import org.philog.engine.core.ExternalFunction;
import org.philog.engine.core.Relation;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Declaration;
import org.philog.engine.schema.Type;
import org.philog.engine.source.Diagnostic;
import org.philog.engine.source.Diagnostics;
import org.philog.engine.source.Suggestions;
import org.philog.engine.syntax.Statement;

/** Checks what a declaration says beyond its columns, and lowers it. */
final class RelationLowering {
  private RelationLowering() {}

  static Definition define(
      DeclaredRelation declared, List<Draft> drafts, long sizeLimit, Lowerer lowerer) {
    Declaration declaration = declared.declaration();
    List<Column> columns = declaration.columns();
    Diagnostics diagnostics = lowerer.diagnostics();
    boolean equivalence = declared.has("eqrel");
    if (equivalence
        && (columns.size() != 2 || !areSame(columns.get(0).type(), columns.get(1).type()))) {
      diagnostics.error(
          declaration.location(), "an eqrel relation must have two columns of one type");
    }
    Relation relation =
        new Relation(
            declaration.name(),
            Definition.kinds(declaration),
            equivalence,
            choiceKeys(declared, diagnostics),
            latticeColumns(declared, lowerer),
            sizeLimit,
            declaration.location());
    boolean plainSet =
        !equivalence && relation.choiceKeys().isEmpty() && relation.latticeColumns().isEmpty();
    boolean expandable = plainSet && sizeLimit == Relation.NO_LIMIT && isMeantToExpand(declared);
    for (Draft draft : drafts) {
      if (draft.dominating() != null
          && (columns.isEmpty() || equivalence || !relation.latticeColumns().isEmpty())) {
        diagnostics.error(
            draft.location(), "subsumption needs a relation with columns, and no eqrel or lattice");
      }
      expandable = expandable && draft.dominating() == null && !Terms.counts(draft);
    }
    return new Definition(declaration, relation, drafts, expandable);
  }

  private static boolean areSame(Type first, Type second) {
    return first.isSubtypeOf(second) && second.isSubtypeOf(first);
  }

  private static boolean isMeantToExpand(DeclaredRelation declared) {
    Declaration declaration = declared.declaration();
    if (declaration.isProvided() || declaration.isExtensible()) {
      return false;
    }
    String excluded = declared.scope().namespace().pragmas().getOrDefault("inline-exclude", "");
    return declaration.isView()
        || (declared.has("inline")
            && !declared.has("no_inline")
            && !List.of(excluded.split(",")).contains(declared.name()));
  }

  private static List<List<Integer>> choiceKeys(
      DeclaredRelation declared, Diagnostics diagnostics) {
    List<String> names = new ArrayList<>();
    for (Column column : declared.declaration().columns()) {
      names.add(column.name());
    }
    List<List<Integer>> keys = new ArrayList<>();
    for (List<Statement.Name> written : declared.syntax().choiceKeys()) {
      Set<Integer> key = new TreeSet<>();
      for (Statement.Name name : written) {
        if (!names.contains(name.text())) {
          diagnostics.add(
              Diagnostic.error(name.location(), "unknown column " + name.text())
                  .suggesting(Suggestions.nearest(name.text(), names)));
        }
        key.add(names.indexOf(name.text()));
      }
      keys.add(List.copyOf(key));
    }
    return keys;
  }

  private static List<Relation.LatticeColumn> latticeColumns(
      DeclaredRelation declared, Lowerer lowerer) {
    List<Relation.LatticeColumn> columns = new ArrayList<>();
    List<Statement.Field> fields = declared.syntax().columns();
    for (int at = 0; at < fields.size(); at++) {
      Statement.Name type = fields.get(at).type();
      if (fields.get(at).lattice()) {
        ExternalFunction join =
            lowerer.lattices().join(declared.declaration().columns().get(at).type());
        if (join == null) {
          lowerer
              .diagnostics()
              .error(type.location(), "no .lattice is declared for " + type.text());
        } else {
          columns.add(new Relation.LatticeColumn(at, join));
        }
      }
    }
    return columns;
  }
}
