package org.philog.engine.souffle;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.philog.engine.core.Kind;
import org.philog.engine.eval.RowSink;
import org.philog.engine.io.FactFiles;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Declaration;
import org.philog.engine.schema.Type;
import org.philog.engine.value.ReservedSymbols;
import org.philog.engine.value.SymbolTable;
import org.philog.engine.value.Values;

/**
 * The outputs of a run that hold records. Inside a record Soufflé escapes a symbol's quotes but not
 * its backslashes, which cannot be read back. So it writes these with a number for each symbol, and
 * the text of those numbers to one more file.
 */
final class RecordOutputs implements ReservedSymbols {
  private static final String TEXTS = "symbols";

  private final Mirror mirror;
  private final Mirror numbered;
  private final Workspace workspace;
  private final Set<Type> walked = new HashSet<>();

  /** The database's number for each of Soufflé's, once they are read. */
  private final Map<String, Integer> numbers = new HashMap<>();

  RecordOutputs(Catalog catalog, Mirror mirror, Workspace workspace) {
    this.mirror = mirror;
    this.numbered = new Mirror(catalog, true);
    this.workspace = workspace;
  }

  boolean holdsRecords(String relation) {
    return mirror.relation(relation).columns().stream()
        .anyMatch(column -> column.type().kind() == Kind.RECORD);
  }

  /** The statements that write a relation. */
  List<String> output(String relation) {
    List<String> lines = new ArrayList<>();
    if (walked.isEmpty()) {
      lines.add(".decl " + TEXTS + "(n: number, s: symbol) .output " + TEXTS + Stage.FORMAT);
    }
    Declaration original = mirror.relation(relation);
    Declaration copy = numbered.relation(relation);
    List<String> casts = new ArrayList<>();
    for (Column column : copy.columns()) {
      casts.add("as(" + column.name() + ", " + numbered.spelling(column.type()) + ")");
    }
    String row = original.name() + "(" + names(original.columns()) + ")";
    lines.add(
        ".decl "
            + copy.name()
            + "("
            + numbered.list(copy.columns())
            + ") .output "
            + copy.name()
            + Stage.FORMAT);
    lines.add(copy.name() + "(" + String.join(", ", casts) + ") :- " + row + ".");
    Deque<Type> types = new ArrayDeque<>();
    collect(original.columns(), row, types, lines);
    while (!types.isEmpty()) {
      Type type = types.remove();
      String values = "in_" + type.name();
      lines.add(".decl " + values + "(v: " + type.name() + ")");
      collect(type.fields(), values + "([" + names(type.fields()) + "])", types, lines);
      for (Type.Branch branch : type.branches()) {
        collect(
            branch.fields(),
            values + "($" + branch.name() + "(" + names(branch.fields()) + "))",
            types,
            lines);
      }
    }
    return lines;
  }

  /** Adds rules that gather the symbols and records among the fields that an atom binds. */
  private void collect(List<Column> fields, String atom, Deque<Type> types, List<String> lines) {
    for (Column field : fields) {
      Type type = field.type();
      if (type == Type.SYMBOL) {
        lines.add(TEXTS + "(ord(" + field.name() + "), " + field.name() + ") :- " + atom + ".");
      } else if (type.kind() == Kind.RECORD) {
        lines.add("in_" + type.name() + "(" + field.name() + ") :- " + atom + ".");
        if (walked.add(type)) {
          types.add(type);
        }
      }
    }
  }

  private static String names(List<Column> columns) {
    return String.join(", ", columns.stream().map(Column::name).toList());
  }

  String typeDeclarations() {
    return numbered.typeDeclarations();
  }

  void read(String relation, Values values, RowSink sink) {
    Declaration copy = numbered.relation(relation);
    if (numbers.isEmpty()) {
      List<Column> columns = List.of(new Column("n", Type.NUMBER), new Column("s", Type.SYMBOL));
      FactFiles.read(
          workspace.file(TEXTS + ".csv"),
          new Declaration(TEXTS, columns, "", Set.of(), copy.location()),
          FactFiles.FROM_SOUFFLE,
          values,
          row -> numbers.put(Long.toString(row[0]), (int) row[1]));
    }
    FactFiles.read(
        workspace.file(copy.name() + ".csv"),
        copy,
        FactFiles.LOSSLESS,
        new Values(new SymbolTable(this), values.records()),
        sink);
  }

  /** To the reader a number is the text of a symbol, which this turns into the database's. */
  @Override
  public int resolve(String text) {
    return requireNonNull(numbers.get(text), text);
  }

  @Override
  public int count() {
    return Integer.MAX_VALUE;
  }

  @Override
  public String render(int symbol) {
    throw new UnsupportedOperationException("these symbols are only read");
  }
}
