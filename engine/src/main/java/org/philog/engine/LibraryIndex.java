package org.philog.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.philog.engine.check.Category;
import org.philog.engine.core.Location;
import org.philog.engine.source.Diagnostics;
import org.philog.engine.source.ProgramException;
import org.philog.engine.syntax.Parser;
import org.philog.engine.syntax.Statement;

/**
 * Finds the library's statements by name without parsing the others.
 *
 * <p>A statement starts in column 0, so its first words say what it declares or defines. Files are
 * searched in order, a subfolder at a time, until the name is declared.
 */
final class LibraryIndex {
  /** Neighbouring statements about one name, with the comments and marks above them. */
  private static final class Slice {
    final String file;
    final byte[] utf8;
    final int from;
    final int line;
    int to;
    boolean parsed;

    Slice(String file, byte[] utf8, int from, int line) {
      this.file = file;
      this.utf8 = utf8;
      this.from = from;
      this.line = line;
      this.to = utf8.length;
    }
  }

  private final List<String> paths;
  private final Library.Reader reader;
  private final Diagnostics diagnostics;
  private final List<Slice> inOrder = new ArrayList<>();
  private final Map<String, List<Slice>> slices = new HashMap<>();

  /** The file or subfolder in which each name is declared. */
  private final Map<String, String> homes = new HashMap<>();

  private int filesRead;

  LibraryIndex(List<String> paths, Library.Reader reader, Diagnostics diagnostics) {
    this.paths = List.copyOf(paths);
    this.reader = reader;
    this.diagnostics = diagnostics;
  }

  /** The statements about a name that no earlier call gave. */
  List<Statement> take(Category category, String name) {
    String key = key(category, name);
    while (!homes.containsKey(key) && filesRead < paths.size()) {
      readGroup();
    }
    return parse(slices.getOrDefault(key, List.of()));
  }

  List<Statement> takeAll() {
    while (filesRead < paths.size()) {
      readGroup();
    }
    return parse(inOrder);
  }

  /** Orders places by file, then by line. */
  long rank(Location location) {
    return (long) paths.indexOf(location.file()) << 32 | location.line();
  }

  /** Reports statements that loading by name would miss. */
  void checkLayout() {
    for (Map.Entry<String, List<Slice>> entry : slices.entrySet()) {
      String name = entry.getKey().substring(1);
      for (Slice slice : entry.getValue()) {
        for (Statement statement : parse(slice)) {
          String subject = subject(statement);
          if (!entry.getKey().equals(key(Category.BRANCH, name))
              && !subject.equals(name)
              && !subject.startsWith(name + ".")) {
            diagnostics.error(
                statement.location(),
                "in the library a statement declares or defines one name, and starts in column 0");
          } else if (!group(slice.file)
              .equals(homes.getOrDefault(entry.getKey(), group(slice.file)))) {
            diagnostics.error(
                statement.location(),
                "the rules for " + name + " belong in " + homes.get(entry.getKey()));
          }
        }
      }
    }
  }

  private static String subject(Statement statement) {
    if (statement instanceof Statement.Clause clause) {
      return clause.head().relation();
    } else if (statement instanceof Statement.RelationDecl relation) {
      return relation.name();
    } else if (statement instanceof Statement.TypeDecl type) {
      return type.name();
    } else if (statement instanceof Statement.Component component) {
      return component.signature().name();
    }
    return statement instanceof Statement.Instance instance ? instance.name() : "";
  }

  private List<Statement> parse(List<Slice> wanted) {
    List<Statement> statements = new ArrayList<>();
    for (Slice slice : wanted) {
      if (!slice.parsed) {
        slice.parsed = true;
        statements.addAll(parse(slice));
      }
    }
    return statements;
  }

  private List<Statement> parse(Slice slice) {
    return Parser.slice(slice.file, slice.utf8, slice.from, slice.to, slice.line, diagnostics);
  }

  private void readGroup() {
    String group = group(paths.get(filesRead));
    while (filesRead < paths.size() && group(paths.get(filesRead)).equals(group)) {
      String path = paths.get(filesRead++);
      try {
        byte[] utf8 = reader.read(path);
        diagnostics.addSource(path, utf8);
        index(path, utf8);
      } catch (IOException e) {
        throw ProgramException.of(path, "read", e);
      }
    }
  }

  private static String group(String path) {
    int slash = path.lastIndexOf('/');
    return slash < 0 ? path : path.substring(0, slash + 1);
  }

  private void index(String file, byte[] utf8) {
    Slice slice = null;
    String current = "";
    int lead = -1;
    int leadLine = 0;
    for (int at = 0, line = 1; at < utf8.length; at = lineEnd(utf8, at) + 1, line++) {
      if (utf8[at] != '/' && utf8[at] != '@' && utf8[at] != '.' && !Character.isLetter(utf8[at])) {
        lead = utf8[at] == '\n' || utf8[at] == '\r' ? lead : -1;
        continue;
      }
      if (lead < 0) {
        lead = at;
        leadLine = line;
      }
      String key = utf8[at] == '/' ? "" : key(file, utf8, at);
      if (!key.isEmpty() && !key.equals(current)) {
        if (slice != null) {
          slice.to = lead;
          indexBranches(slice, current);
        }
        slice = new Slice(file, utf8, lead, leadLine);
        current = key;
        inOrder.add(slice);
        add(key, slice);
      }
      lead = key.isEmpty() ? lead : -1;
    }
    if (slice != null) {
      indexBranches(slice, current);
    }
  }

  /** What the statement on this line is about; empty if the line holds only marks. */
  private String key(String file, byte[] utf8, int lineStart) {
    int at = lineStart;
    while (at < utf8.length && (utf8[at] == '@' || utf8[at] == ' ')) {
      int last = utf8[at] == '@' ? ']' : ' ';
      while (at < utf8.length && utf8[at++] != last) {}
    }
    if (at == utf8.length || utf8[at] != '.') {
      String head = word(utf8, at);
      return head.isEmpty() ? "" : key(Category.RELATION, head);
    }
    String directive = word(utf8, at + 1);
    at += directive.length() + 1;
    while (at < utf8.length && utf8[at] == ' ') {
      at++;
    }
    Category category =
        directive.equals("type")
            ? Category.TYPE
            : directive.equals("comp") ? Category.COMPONENT : Category.RELATION;
    String key = key(category, word(utf8, at));
    homes.putIfAbsent(key, group(file));
    return key;
  }

  private void indexBranches(Slice slice, String key) {
    if (!key.startsWith(key(Category.TYPE, ""))) {
      return;
    }
    for (int at = slice.from; at < slice.to; at++) {
      if (slice.utf8[at] == '{') {
        for (Statement statement : parse(slice)) {
          for (Statement.Variant variant :
              statement instanceof Statement.TypeDecl type
                  ? type.variants()
                  : List.<Statement.Variant>of()) {
            add(key(Category.BRANCH, variant.name().text()), slice);
            homes.putIfAbsent(key(Category.BRANCH, variant.name().text()), group(slice.file));
          }
        }
        return;
      }
    }
  }

  private void add(String key, Slice slice) {
    List<Slice> known = slices.get(key);
    if (known == null) {
      known = new ArrayList<>();
      slices.put(key, known);
    }
    known.add(slice);
  }

  private static String key(Category category, String name) {
    return category.name().substring(0, 1).concat(name);
  }

  private static String word(byte[] utf8, int from) {
    int to = from;
    while (to < utf8.length && (utf8[to] == '_' || Character.isLetterOrDigit(utf8[to]))) {
      to++;
    }
    return new String(utf8, from, to - from, UTF_8);
  }

  private static int lineEnd(byte[] utf8, int from) {
    int at = from;
    while (at < utf8.length && utf8[at] != '\n') {
      at++;
    }
    return at;
  }
}
