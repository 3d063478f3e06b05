package org.philog.engine;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.engine.check.Category;
import org.philog.engine.check.DeclaredRelation;
import org.philog.engine.check.Namespace;
import org.philog.engine.check.SymbolIndex;
import org.philog.engine.lower.Lowerer;
import org.philog.engine.schema.Declaration;
import org.philog.engine.schema.Names;
import org.philog.engine.source.Diagnostic;
import org.philog.engine.source.Diagnostics;
import org.philog.engine.syntax.Statement;

/**
 * Rule files under the {@code philog.} namespace. A relation is parsed, checked and lowered when
 * something first reaches it, and then kept. Safe for several threads.
 */
public final class Library {
  /** Gives the bytes of one of the library's files. */
  public interface Reader {
    byte[] read(String path) throws IOException;
  }

  private final Diagnostics diagnostics = new Diagnostics(null);
  private final LibraryIndex index;
  private final Namespace namespace;
  private final Lowerer lowerer;

  /** Reads nothing yet. Files are searched in order, so the most used come first. */
  public Library(List<String> paths, Reader reader) {
    index = new LibraryIndex(paths, reader, diagnostics);
    namespace = Namespace.ofLibrary(diagnostics, new Loader());
    lowerer = new Lowerer(namespace, null, List.of());
  }

  /** The relation with this short or full name. */
  public synchronized @Nullable Declaration declaration(String name) {
    DeclaredRelation relation = namespace.find(Names.LIBRARY + Names.shortName(name));
    Declaration declaration = relation == null ? null : relation.declaration();
    diagnostics.stopOnErrors();
    return declaration;
  }

  /** Every relation, private ones too, in the order of the files. */
  public synchronized List<Declaration> declarations() {
    namespace.add(index.takeAll());
    List<Declaration> declarations = new ArrayList<>();
    for (DeclaredRelation relation : namespace.relations()) {
      declarations.add(relation.declaration());
    }
    diagnostics.stopOnErrors();
    declarations.sort(
        (first, second) ->
            Long.compare(index.rank(first.location()), index.rank(second.location())));
    return declarations;
  }

  /** Compiles all of the library, and fails with every error in it. */
  public synchronized void check() {
    compileAll();
    diagnostics.stopOnErrors();
  }

  /** Compiles all of the library, and gives its errors and then its warnings. */
  public synchronized List<Diagnostic> findings() {
    compileAll();
    List<Diagnostic> found = new ArrayList<>(diagnostics.errors());
    found.addAll(diagnostics.warnings(List.of()));
    return found;
  }

  private void compileAll() {
    List<Statement> statements = index.takeAll();
    boolean isRead = diagnostics.errorCount() == 0;
    namespace.add(statements);
    if (isRead) {
      index.checkLayout();
      lowerer.lowerAll();
    }
  }

  /** The names of all of the library. No program can use this library afterwards. */
  public synchronized SymbolIndex symbols() {
    namespace.add(index.takeAll());
    return SymbolIndex.of(namespace);
  }

  /** These parts may be used only under the library's lock. */
  Namespace namespace() {
    return namespace;
  }

  Lowerer lowerer() {
    return lowerer;
  }

  Diagnostics diagnostics() {
    return diagnostics;
  }

  private final class Loader implements Namespace.Loader {
    @Override
    public void load(Category category, String name) {
      namespace.add(index.take(category, name));
    }

    @Override
    public void loadAll() {
      namespace.add(index.takeAll());
    }
  }
}
