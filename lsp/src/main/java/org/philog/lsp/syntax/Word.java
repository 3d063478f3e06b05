package org.philog.lsp.syntax;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.philog.engine.syntax.Token;
import org.philog.engine.syntax.Token.Sort;

/** A token with its offsets, and what the scanner found out about it. */
public final class Word {
  private final Token token;
  private final int start;
  private final int end;

  @Nullable Statement statement;
  @Nullable Call call;
  Role role = Role.NONE;
  boolean declares;

  /** The name before the dot before this one. */
  @Nullable Word qualifier;

  Word(Token token, int start, int end) {
    this.token = token;
    this.start = start;
    this.end = end;
  }

  /** As written; for a string, its value. */
  public String text() {
    return token.text();
  }

  public Sort sort() {
    return token.sort();
  }

  public boolean is(String spelling) {
    return token.is(spelling);
  }

  public boolean isName() {
    return token.sort() == Sort.NAME;
  }

  boolean startsLine() {
    return token.startsLine();
  }

  boolean touchesPrevious() {
    return !token.afterSpace();
  }

  int column() {
    return token.location().column();
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  public Statement statement() {
    return Objects.requireNonNull(statement);
  }

  /** The innermost bracket that is open just after this word. */
  public @Nullable Call call() {
    return call;
  }

  public Role role() {
    return role;
  }

  public boolean declares() {
    return declares;
  }

  /** Where the dotted name starts that ends with this word. */
  public int pathStart() {
    Word first = this;
    while (first.qualifier != null) {
      first = first.qualifier;
    }
    return first.start;
  }

  /** The dotted name that ends with this word. */
  public String path() {
    return qualifier == null ? text() : appendPath(new StringBuilder()).toString();
  }

  private StringBuilder appendPath(StringBuilder path) {
    return (qualifier == null ? path : qualifier.appendPath(path).append('.')).append(text());
  }
}
