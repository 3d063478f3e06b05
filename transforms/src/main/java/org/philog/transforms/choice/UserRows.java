package org.philog.transforms.choice;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.philog.analysis.Analysis;
import org.philog.analysis.Analyzer;
import org.philog.analysis.Row;
import org.philog.analysis.Table;
import org.philog.engine.core.Kind;
import org.philog.engine.schema.Column;
import org.philog.engine.schema.Names;
import org.philog.ir.IrModule;

/** The rows that a user's rules output for a module, as it is whenever they are asked for. */
final class UserRows implements Supplier<List<RelationRow>> {
  private final Analyzer rules;
  private final IrModule module;

  UserRows(Analyzer rules, IrModule module) {
    this.rules = rules;
    this.module = module;
  }

  @Override
  public List<RelationRow> get() {
    Analysis analysis = rules.analyze(module);
    analysis.derive(rules.outputs());
    List<RelationRow> rows = new ArrayList<>();
    for (String output : rules.outputs()) {
      Table table = analysis.relation(output);
      for (Row row : table) {
        List<Object> values = new ArrayList<>();
        for (Column column : rules.program().relation(output).columns()) {
          values.add(value(row, values.size(), table, column));
        }
        rows.add(new RelationRow(Names.shortName(output), values));
      }
    }
    return rows;
  }

  private static Object value(Row row, int index, Table table, Column column) {
    if (!table.isNumeric(index)) {
      return row.text(index);
    }
    return column.type().kind() == Kind.FLOAT
        ? (Object) row.real(index)
        : (Object) row.number(index);
  }
}
