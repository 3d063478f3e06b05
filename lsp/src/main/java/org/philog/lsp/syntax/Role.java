package org.philog.lsp.syntax;

/** What a name's place in its statement says that it is. */
public enum Role {
  RELATION,
  TYPE,
  BRANCH,
  COMPONENT,
  INSTANCE,
  FUNCTOR,
  MACRO,
  /** Between angle brackets: a parameter where a component is declared, and else its argument. */
  ARGUMENT,
  /** Known only in its statement: a variable, a column, or a macro's parameter. */
  LOCAL,
  /** No name. */
  NONE
}
