package org.philog.lsp.features;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.SymbolKind;
import org.philog.lsp.program.SourceFile;
import org.philog.lsp.syntax.Role;
import org.philog.lsp.syntax.Statement;
import org.philog.lsp.syntax.Word;

/** Lists what a file declares, and its rules. It needs no check, so it is quick on any text. */
public final class Outlines {
  /** Readers of JSON refuse much deeper nesting. */
  private static final int DEEPEST = 30;

  private Outlines() {}

  public static List<DocumentSymbol> of(SourceFile file) {
    return of(file, file.syntax().statements(), 0);
  }

  private static List<DocumentSymbol> of(SourceFile file, List<Statement> statements, int depth) {
    List<DocumentSymbol> symbols = new ArrayList<>();
    for (Statement statement : statements) {
      Word head = statement.isRule() ? statement.subject() : null;
      DocumentSymbol last = symbols.isEmpty() ? null : symbols.get(symbols.size() - 1);
      if (head == null) {
        declarations(file, statement, depth, symbols);
      } else if (last != null
          && last.getKind() == SymbolKind.Function
          && last.getName().equals(head.path())) {
        // Rules belong to the declaration or the rules just above them.
        last.getRange().setEnd(file.text().position(statement.end()));
      } else {
        symbols.add(symbol(file, statement, head, SymbolKind.Function, "rules"));
      }
    }
    return symbols;
  }

  private static void declarations(
      SourceFile file, Statement statement, int depth, List<DocumentSymbol> into) {
    for (Word word : statement.words()) {
      switch (word.declares() ? word.role() : Role.NONE) {
        case RELATION ->
            into.add(symbol(file, statement, word, SymbolKind.Function, columns(file, statement)));
        case FUNCTOR ->
            into.add(symbol(file, statement, word, SymbolKind.Operator, columns(file, statement)));
        case TYPE -> into.add(symbol(file, statement, word, SymbolKind.Struct, "type"));
        case INSTANCE -> into.add(symbol(file, statement, word, SymbolKind.Object, "instance"));
        case MACRO -> into.add(symbol(file, statement, word, SymbolKind.Constant, "macro"));
        case BRANCH ->
            into.get(into.size() - 1)
                .getChildren()
                .add(
                    new DocumentSymbol(
                        word.text(), SymbolKind.EnumMember, file.range(word), file.range(word)));
        case COMPONENT -> {
          into.add(symbol(file, statement, word, SymbolKind.Module, "component"));
          into.get(into.size() - 1)
              .setChildren(depth < DEEPEST ? of(file, statement.children(), depth + 1) : List.of());
        }
        default -> {}
      }
    }
  }

  private static String columns(SourceFile file, Statement declaration) {
    int from =
        declaration.words().stream()
            .filter(word -> word.is("("))
            .mapToInt(Word::start)
            .findFirst()
            .orElse(declaration.end());
    return file.text()
        .content()
        .substring(from, Math.min(declaration.end(), from + 200))
        .replaceAll("\\s+", " ");
  }

  private static DocumentSymbol symbol(
      SourceFile file, Statement statement, Word name, SymbolKind kind, String detail) {
    return new DocumentSymbol(
        name.path(),
        kind,
        file.text().range(statement.start(), statement.end()),
        file.range(name),
        detail,
        new ArrayList<>());
  }
}
