package org.philog.lsp.syntax;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A rule, a declaration or a line for the preprocessor, finished or not. */
public final class Statement {
  private final String keyword;
  private final @Nullable Statement parent;
  final List<Word> words = new ArrayList<>();
  final List<Statement> children = new ArrayList<>();
  int end;

  /** The component path of its children. */
  private String inside = "";

  Statement(String keyword, @Nullable Statement parent) {
    this.keyword = keyword;
    this.parent = parent;
  }

  /** Such as {@code .decl} or {@code #define}. Empty for a rule or a fact. */
  public String keyword() {
    return keyword;
  }

  public boolean isRule() {
    return keyword.isEmpty();
  }

  /** The component or the macro that it stands in. */
  public @Nullable Statement parent() {
    return parent;
  }

  /** Its own words, without those of its children. */
  public List<Word> words() {
    return words;
  }

  public List<Statement> children() {
    return children;
  }

  public int start() {
    return words.get(0).start();
  }

  public int end() {
    return end;
  }

  /** The first name that it declares, or else a rule's first relation. */
  public @Nullable Word subject() {
    return words.stream()
        .filter(word -> isRule() ? word.role == Role.RELATION : word.declares)
        .findFirst()
        .orElse(null);
  }

  /** The {@code :-} of a rule. */
  public @Nullable Word arrow() {
    return words.stream().filter(word -> word.is(":-")).findFirst().orElse(null);
  }

  /** The components around it in its file, as {@code Outer.Inner}. */
  public String component() {
    return parent == null ? "" : parent.inside;
  }

  /** Notes that its words are complete, so that children may follow. */
  void open() {
    Word name = keyword.equals(".comp") ? subject() : null;
    String outer = component();
    inside = name == null ? outer : outer.isEmpty() ? name.text() : outer + "." + name.text();
  }

  /** The {@code #define} that it is part of. */
  public @Nullable Statement macro() {
    return keyword.equals("#define") ? this : parent == null ? null : parent.macro();
  }

  /** The parameter with this name of a component or macro that this is, or stands in. */
  public @Nullable Word parameter(String name) {
    for (Statement around = this; around != null; around = around.parent) {
      boolean hasParameters = around.keyword.equals(".comp") || around.keyword.equals("#define");
      for (Word word : hasParameters ? around.words : List.<Word>of()) {
        if (word.declares && word.role == Role.ARGUMENT && word.text().equals(name)) {
          return word;
        }
      }
    }
    return null;
  }
}
