package org.philog.engine.check;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Declaration;
import org.philog.engine.syntax.Statement;

/** A relation's declaration, whose types are resolved on first use, and the clauses for it. */
public final class DeclaredRelation {
  private final Statement.RelationDecl syntax;
  private final Scope scope;
  private final String name;
  private final List<Scoped<Statement.Clause>> clauses = new ArrayList<>();
  private @Nullable Declaration declaration;

  DeclaredRelation(Statement.RelationDecl syntax, Scope scope) {
    this.syntax = syntax;
    this.scope = scope;
    this.name = scope.prefix() + syntax.name();
  }

  /** The full name. */
  public String name() {
    return name;
  }

  public Statement.RelationDecl syntax() {
    return syntax;
  }

  public Scope scope() {
    return scope;
  }

  public List<Scoped<Statement.Clause>> clauses() {
    return clauses;
  }

  public boolean has(String qualifier) {
    return syntax.qualifiers().contains(qualifier);
  }

  public Declaration declaration() {
    if (declaration == null) {
      List<Column> columns = scope.namespace().types().columns(syntax.columns(), scope);
      declaration = new Declaration(name, columns, syntax.doc(), syntax.marks(), syntax.location());
    }
    return declaration;
  }
}
